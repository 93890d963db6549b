<probes name="open-files">
  <function name="do_sys_openat2">
    <description>Opens a file by name.</description>
    <entry>
      <field name="filename" from="filename" as="user-string"/>
      <field name="flags" from="how->flags" base="16"/>
    </entry>
    <return>
      <field name="ret" from="$return"/>
      <list name="fds" from="$current->files->fdt->fd" count="$current->files->fdt->max_fds" max="64">
        <field name="fd" from="$index"/>
        <field name="pos" from="$item->f_pos"/>
      </list>
    </return>
  </function>
  <tracepoint name="sched_switch" system-wide="true">
    <field name="next_prio" from="next->prio - 100" type="s32"/>
  </tracepoint>
</probes>
