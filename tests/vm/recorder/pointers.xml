<probes name="pointers">
  <function name="workload:workload_item">
    <entry>
      <field name="value" from="item->next->value"/>
      <field name="name" from="item->next->name"/>
    </entry>
  </function>
</probes>
