<probes name="open-files">
  <function name="do_sys_openat2">
    <description>Opens a file by name: takes a free descriptor, looks the name up, and joins the two.</description>
    <entry>
      <field name="filename" from="filename" as="user-string"/>
      <field name="flags" from="how->flags" base="16" labels="open-flags"/>
      <field name="mode" from="how->mode" base="8"/>
    </entry>
    <return>
      <field name="ret" from="$return" as="errno"/>
    </return>
  </function>
  <function name="do_filp_open">
    <description>Walks the path and makes an open file of what it finds.</description>
    <entry>
      <field name="pathname" from="pathname->name"/>
    </entry>
    <return>
      <field name="ret" from="$return"/>
    </return>
  </function>
  <function name="fd_install">
    <description>Puts an open file into a slot of the descriptor table.</description>
    <entry>
      <field name="fd"/>
      <field name="file"/>
      <field name="path" from="file" as="path"/>
    </entry>
    <return/>
  </function>
</probes>
