<probes name="files">
  <description>Opening, sharing, reading, writing and closing files, with the descriptor table after each change.</description>

  <group name="table">
    <field name="table" from="$current->files">
      <description>The descriptor table. Threads share one.</description>
    </field>
    <list name="fds" from="$current->files->fdt->fd" count="$current->files->fdt->max_fds" max="64">
      <field name="fd" from="$index"/>
      <field name="file" from="$item">
        <description>The open file, which dup and fork share.</description>
      </field>
      <field name="cloexec" from="$current->files->fdt->close_on_exec[$index / 64] >> $index % 64 &amp; 1" type="bool"/>
      <field name="pos" from="$item->f_pos"/>
      <field name="flags" from="$item->f_flags" base="16" labels="open-flags"/>
      <field name="refs" from="$item->f_count" optional="true"/>
      <field name="refs" from="$item->f_ref + 1" optional="true"/>
      <field name="inode" from="$item->f_inode"/>
      <field name="path" from="$item" as="path" max="255"/>
    </list>
  </group>

  <group name="file">
    <field name="file"/>
    <field name="path" from="file" as="path"/>
  </group>

  <function name="do_sys_openat2">
    <description>Opens a file by name.</description>
    <entry>
      <field name="dfd" labels="directory-descriptor"/>
      <field name="filename" as="user-string"/>
      <field name="flags" from="how->flags" base="16" labels="open-flags"/>
      <field name="mode" from="how->mode" base="8"/>
    </entry>
    <return><result/><use group="table"/></return>
  </function>

  <function name="fd_install">
    <description>Puts an open file into a slot of the descriptor table.</description>
    <entry><field name="fd"/><use group="file"/></entry>
    <return><use group="table"/></return>
  </function>

  <function name="do_dup2">
    <description>Makes a descriptor refer to an open file, and closes what it referred to before.</description>
    <entry><field name="fd"/><use group="file"/></entry>
    <return><result/><use group="table"/></return>
  </function>

  <function name="do_pipe2">
    <description>Makes a pipe: two open files on one inode.</description>
    <entry><field name="flags" base="16" labels="descriptor-flags"/></entry>
    <return><result/><use group="table"/></return>
  </function>

  <!-- Which of these two the close system call uses depends on the kernel's version. -->
  <function name="close_fd" optional="true">
    <description>Frees a descriptor.</description>
    <entry><field name="fd"/></entry>
    <return><result/><use group="table"/></return>
  </function>

  <function name="file_close_fd" optional="true">
    <description>Frees a descriptor, and returns its open file.</description>
    <entry><field name="fd"/></entry>
    <return><result/><use group="table"/></return>
  </function>

  <function name="do_close_on_exec">
    <description>Closes the descriptors that a new program must not inherit.</description>
    <entry/>
    <return><use group="table"/></return>
  </function>

  <function name="dup_fd">
    <description>Copies a descriptor table for a new process. Both tables then refer to the same open files.</description>
    <entry><field name="oldf"/></entry>
    <return><result/><use group="table"/></return>
  </function>

  <function name="__fput">
    <description>Frees an open file that nothing refers to any more.</description>
    <entry><use group="file"/></entry>
  </function>

  <function name="vfs_read">
    <description>Reads from an open file.</description>
    <entry><use group="file"/><field name="count"/><field name="pos" from="pos ? *pos : 0"/></entry>
    <return><result/></return>
  </function>

  <function name="vfs_write">
    <description>Writes to an open file.</description>
    <entry><use group="file"/><field name="count"/><field name="pos" from="pos ? *pos : 0"/></entry>
    <return><result/></return>
  </function>
</probes>
