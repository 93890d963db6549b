<probes name="points">
  <include probes="flood.xml"/>
  <start event="at_start"/>
  <end event="at_end">
    <field name="unreadable" from="*(long *)8"/>
  </end>
  <timer event="tick" period="10ms"/>
  <!-- Past the call to the function tracer, so that a breakpoint is used. -->
  <at event="inside" place="workload:workload_step+5"/>
</probes>
