<?xml version="1.0" encoding="UTF-8"?>
<dictionary>
  <event name="sched_switch">
    <description>The CPU stops running one thread and starts another.</description>
    <field name="prev_comm" type="char [16]"/>
    <field name="prev_tid" type="pid_t"/>
    <field name="prev_state" type="s64">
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
    <field name="next_comm" type="char [16]"/>
    <field name="next_tid" type="pid_t"/>
  </event>
  <event name="sched_waking">
    <description>The running thread or interrupt begins to wake a thread.</description>
    <field name="comm" type="char [16]"/>
    <field name="tid" type="pid_t"/>
  </event>
  <event name="sched_wakeup">
    <description>A thread that was woken is on a run queue.</description>
    <field name="comm" type="char [16]"/>
    <field name="tid" type="pid_t"/>
  </event>
  <event name="sched_wakeup_new">
    <description>A new thread joins a run queue for the first time.</description>
    <field name="comm" type="char [16]"/>
    <field name="tid" type="pid_t"/>
  </event>
  <event name="sched_migrate_task">
    <description>A thread moves to another CPU&apos;s run queue.</description>
    <field name="comm" type="char [16]"/>
    <field name="tid" type="pid_t"/>
    <field name="dest_cpu" type="int"/>
  </event>
  <event name="sched_pi_setprio">
    <description>A thread that holds a lock inherits the priority of one that waits for it, or gives it back.</description>
    <field name="comm" type="char [16]"/>
    <field name="tid" type="pid_t"/>
  </event>
  <event name="ring_write_entry">
    <field name="file" type="struct file *" base="16"/>
    <field name="from" type="const char *" base="16"/>
    <field name="count" type="size_t"/>
    <field name="position" type="loff_t *" base="16"/>
  </event>
  <event name="ring_write_return">
    <field name="ret" type="ssize_t" as="errno"/>
  </event>
  <event name="ring_read_entry">
    <field name="file" type="struct file *" base="16"/>
    <field name="to" type="char *" base="16"/>
    <field name="count" type="size_t"/>
    <field name="position" type="loff_t *" base="16"/>
  </event>
  <event name="ring_read_return">
    <field name="ret" type="ssize_t" as="errno"/>
  </event>
</dictionary>
