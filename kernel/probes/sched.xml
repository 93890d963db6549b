<probes name="sched">
  <description>Context switches, wake-ups, migrations and priority inheritance, on every CPU.</description>

  <!-- The kernel counts priorities from 0 to 139. Less 100, real-time ones are negative and nice 0 is 20. -->
  <group name="task">
    <field name="comm" from="p->comm"/>
    <field name="tid" from="p->pid"/>
    <field name="prio" from="p->prio - 100" type="s32"/>
  </group>
  <group name="target">
    <field name="target_cpu" from="p->thread_info.cpu" type="s32"/>
  </group>

  <tracepoint name="sched_switch" system-wide="true">
    <description>The CPU stops running one thread and starts another.</description>
    <field name="prev_comm" from="prev->comm"/>
    <field name="prev_tid" from="prev->pid"/>
    <field name="prev_prio" from="prev->prio - 100" type="s32"/>
    <!-- The one bit that /proc would report. 0x402 is an idle wait; 0x9000 is frozen or waiting for an RT lock. -->
    <field name="prev_state" type="s64"
           from="preempt ? 256
               : prev_state &lt; 3 ? prev_state
               : (prev_state &amp; 0x402) == 0x402 ? 128
               : prev_state &amp; 0x9000 ? 2
               : 1 &lt;&lt; fls((prev_state | prev->exit_state) &amp; 0x7f) >> 1">
      <description>Why the thread leaves the CPU.</description>
      <enum value="0" label="runnable"/>
      <enum value="1" label="sleeping"/>
      <enum value="2" label="uninterruptible"/>
      <enum value="4" label="stopped"/>
      <enum value="8" label="traced"/>
      <enum value="16" label="dead"/>
      <enum value="32" label="zombie"/>
      <enum value="64" label="parked"/>
      <enum value="128" label="idle"/>
      <enum value="256" label="preempted"/>
    </field>
    <field name="next_comm" from="next->comm"/>
    <field name="next_tid" from="next->pid"/>
    <field name="next_prio" from="next->prio - 100" type="s32"/>
  </tracepoint>

  <tracepoint name="sched_waking" system-wide="true">
    <description>The running thread or interrupt begins to wake a thread.</description>
    <use group="task"/>
    <use group="target"/>
  </tracepoint>

  <tracepoint name="sched_wakeup" system-wide="true">
    <description>A thread that was woken is on a run queue.</description>
    <use group="task"/>
    <use group="target"/>
  </tracepoint>

  <tracepoint name="sched_wakeup_new" system-wide="true">
    <description>A new thread joins a run queue for the first time.</description>
    <use group="task"/>
    <use group="target"/>
  </tracepoint>

  <tracepoint name="sched_migrate_task" system-wide="true">
    <description>A thread moves to another CPU's run queue.</description>
    <use group="task"/>
    <field name="orig_cpu" from="p->thread_info.cpu" type="s32"/>
    <field name="dest_cpu"/>
  </tracepoint>

  <tracepoint name="sched_pi_setprio" system-wide="true">
    <description>A thread that holds a lock inherits the priority of one that waits for it, or gives it back.</description>
    <field name="comm" from="tsk->comm"/>
    <field name="tid" from="tsk->pid"/>
    <field name="oldprio" from="tsk->prio - 100" type="s32"/>
    <field name="newprio" type="s32"
           from="(pi_task and pi_task->prio &lt; tsk->normal_prio ? pi_task->prio : tsk->normal_prio) - 100"/>
  </tracepoint>
</probes>
