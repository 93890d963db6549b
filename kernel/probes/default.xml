<probes name="default">
  <description>What record takes when no probes are named: sched, syscalls, irq and process.</description>
  <include probes="process"/>
  <include probes="sched"/>
  <include probes="irq"/>
  <include probes="syscalls"/>
</probes>
