<?xml version="1.0" encoding="UTF-8"?>
<view id="call" title="Call">
  <description>A function or system call: who made it, its arguments, its result and how long it took.</description>
  <match priority="-10" filter='$name matches "^(compat_)?syscall_(entry|exit)_" or ($ctx.caller present and $name matches "_(entry|return)$")'/>
  <template href="template.svg"/>
  <transform href="transform.xsl"/>
  <history name="calls" same="$tid" before="40" after="40" filter='$name == "*syscall_*" or $ctx.caller present'/>
  <history name="paused" same="$tid" key="prev_tid" before="1" after="1" filter='$name == "sched_switch"'/>
</view>
