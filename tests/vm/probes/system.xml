<probes name="system">
  <include probes="files"/>

  <syscall name="getppid">
    <entry>
      <list name="mappings" from="$current->mm" max="1000">
        <field name="start" from="$item->vm_start"/>
        <field name="end" from="$item->vm_end"/>
        <field name="path" from="$item->vm_file" as="path"/>
      </list>
      <field name="folder" from="$current->fs->pwd" as="path"/>
      <field name="tail" from="$current->fs->pwd" as="path" max="3"/>
      <list name="threads" from="$current->signal->thread_head" type="struct task_struct" member="thread_node"
            value="$item->pid"/>
      <user-caller/>
    </entry>
  </syscall>

  <tracepoint name="task_rename"/>
  <tracepoint name="signal_d*r" if="sig == 10"><parameters/><stack/></tracepoint>
  <function name="vfs_getattr*"><entry><field name="path" as="path"/></entry></function>
  <function name="9p:v9fs_file_open" channel="rare"/>
  <function name="no_such_function" optional="true"/>
  <timer event="tick" period="10ms" system-wide="true"><field name="ip" from="$ip" as="symbol"/></timer>
  <start event="began"><field name="jiffies"/></start>
  <start event="alike">
    <field name="_x" from="1"/>
    <field name="x" from="2"/>
    <list name="buf" count="1" value="3"/>
    <field name="buf_length" from="4"/>
    <field name="_event" from="5"/>
    <field name="event" from="6"/>
  </start>
  <start event="marked"><field name="nothing" from="*(int *)0"/></start>
  <end event="ended"><field name="jiffies"/></end>
  <end event="kernel_thread" each="thread" system-wide="true" if="$task->comm == 'kthreadd'">
    <field name="tid" from="$task->pid"/>
  </end>
</probes>
