<probes name="process">
  <description>Fork, exec, exit and signals, and the threads that exist when the recording starts.</description>

  <group name="task">
    <field name="comm" from="p->comm"/>
    <field name="tid" from="p->pid"/>
    <field name="prio" from="p->prio - 100" type="s32"/>
  </group>

  <!-- The kernel's own signals have 0 or 1 in place of a pointer to their details. -->
  <group name="signal">
    <field name="sig" labels="signals"/>
    <field name="errno" from="(u64)info > 1 ? info->si_errno : 0" type="s32"/>
    <field name="code" from="(u64)info > 1 ? info->si_code : (u64)info * 128" type="s32"/>
  </group>

  <start event="lttng_statedump_start" system-wide="true">
    <description>The list of existing threads begins.</description>
  </start>

  <start event="lttng_statedump_process_state" each="thread" system-wide="true">
    <description>A thread that exists when the recording starts.</description>
    <field name="tid" from="$task->pid"/>
    <field name="pid" from="$task->tgid"/>
    <field name="ppid" from="$task->real_parent->tgid"/>
    <field name="name" from="$task->comm"/>
    <field name="type" from="!$task->mm" type="s32">
      <enum value="0" label="user thread"/>
      <enum value="1" label="kernel thread"/>
    </field>
    <field name="mode" from="5" type="s32"><enum value="5" label="unknown"/></field>
    <field name="submode" from="0" type="s32"><enum value="0" label="none"/></field>
    <field name="status" type="s32"
           from="$task->exit_state == 32 ? 4 : $task->exit_state ? 7 : $task->__state &amp; 3 ? 5 : $task->__state ? 0 : 2">
      <enum value="0" label="other"/>
      <enum value="2" label="runnable"/>
      <enum value="4" label="zombie"/>
      <enum value="5" label="waiting"/>
      <enum value="7" label="dead"/>
    </field>
    <field name="cpu" from="$task->thread_info.cpu"/>
    <field name="file_table_address" from="$task->files"/>
  </start>

  <start event="lttng_statedump_end" system-wide="true">
    <description>The list of existing threads is complete.</description>
  </start>

  <tracepoint name="sched_process_fork">
    <description>A thread creates a process, or another thread of its own process.</description>
    <field name="parent_comm" from="parent->comm"/>
    <field name="parent_tid" from="parent->pid"/>
    <field name="parent_pid" from="parent->tgid"/>
    <field name="parent_ns_inum" from="parent->thread_pid->numbers[parent->thread_pid->level].ns->ns.inum"/>
    <field name="child_comm" from="child->comm"/>
    <field name="child_tid" from="child->pid"/>
    <list name="vtids" from="child->thread_pid->numbers" count="child->thread_pid->level + 1" value="$item->nr">
      <description>The child's id in each of its PID namespaces, outermost first.</description>
    </list>
    <field name="child_pid" from="child->tgid"/>
    <field name="child_ns_inum" from="child->thread_pid->numbers[child->thread_pid->level].ns->ns.inum"/>
  </tracepoint>

  <tracepoint name="sched_process_exec">
    <description>A process has replaced its program with another.</description>
    <field name="filename" from="bprm->filename"/>
    <field name="tid" from="p->pid"/>
    <field name="old_tid" from="old_pid"/>
  </tracepoint>

  <tracepoint name="sched_process_wait">
    <description>A process begins to wait for a child.</description>
    <field name="comm" from="$current->comm"/>
    <field name="tid" from="pid ? pid->numbers[0].nr : 0" type="s32">
      <description>The child, or 0 for any.</description>
    </field>
    <field name="prio" from="$current->prio - 100" type="s32"/>
  </tracepoint>

  <tracepoint name="sched_process_exit">
    <description>A thread ends. It stays a zombie until it has been waited for.</description>
    <use group="task"/>
  </tracepoint>

  <tracepoint name="sched_process_free">
    <description>The kernel frees the last of a thread that has ended.</description>
    <use group="task"/>
  </tracepoint>

  <tracepoint name="signal_generate">
    <description>A signal is sent.</description>
    <use group="signal"/>
    <field name="comm" from="task->comm"/>
    <field name="pid" from="task->pid"/>
    <field name="group"/>
    <field name="result">
      <enum value="0" label="delivered"/>
      <enum value="1" label="ignored"/>
      <enum value="2" label="already pending"/>
      <enum value="3" label="queue full"/>
      <enum value="4" label="delivered without its details"/>
    </field>
  </tracepoint>

  <tracepoint name="signal_deliver">
    <description>A thread takes a signal on its way back to user space.</description>
    <use group="signal"/>
    <field name="sa_handler" from="ka->sa.sa_handler" as="address"/>
    <field name="sa_flags" from="ka->sa.sa_flags" base="16"/>
  </tracepoint>
</probes>
