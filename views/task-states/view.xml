<?xml version="1.0" encoding="UTF-8"?>
<view id="task-states" title="Task states">
  <description>The scheduler's state machine, with each thread in its state and each CPU's run queue.</description>
  <match priority="-1" filter='$name matches "^(sched:)?sched_(switch|waking|wakeup|wakeup_new|migrate_task|process_fork)$"'/>
  <template href="template.svg"/>
  <transform href="transform.xsl"/>
  <model name="threads"/>
  <model name="cpus"/>
</view>
