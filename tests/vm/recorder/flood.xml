<probes name="flood">
  <tracepoint name="workload:workload_flood">
    <field name="number"/>
  </tracepoint>
</probes>
