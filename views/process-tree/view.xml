<?xml version="1.0" encoding="UTF-8"?>
<view id="process-tree" title="Process tree">
  <description>Who forked whom, and each process's way through fork, exec, exit and wait.</description>
  <match priority="5" filter='$name matches "^(sched:)?sched_process_(fork|exec|exit)$" or ($name == "syscall_exit_wait4" and ret > 0)'/>
  <template href="template.svg"/>
  <transform href="transform.xsl"/>
  <model name="threads"/>
  <latest name="zombies" key="$tid" max="64" filter='$name == "sched_process_exit"'>
    <until filter='$name == "syscall_exit_wait4"' key="ret"/>
    <until filter='$name == "sched_process_free"' key="tid"/>
  </latest>
  <history name="reaping" before="1" after="1" filter='$name == "syscall_exit_wait4" or $name == "sched_process_free"'/>
</view>
