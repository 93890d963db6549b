<?xml version="1.0" encoding="UTF-8"?>
<view id="call" title="Call">
  <description>A function or system call: who made it, its arguments, its result and how long it took.</description>
  <match priority="-10" filter='$site matches "^(syscall-(entry|exit)|function-(entry|return))$"'/>
  <template href="template.svg"/>
  <transform href="transform.xsl"/>
  <model name="calls"/>
  <history name="switches" same="$tid" key="prev_tid" before="1" after="1" filter='$name == "sched_switch"'/>
  <history name="reread" same="$tid" before="1" after="1" filter='$name == "*_reread" or $name == "syscall_reread_*"'/>
</view>
