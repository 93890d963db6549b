<?xml version="1.0" encoding="UTF-8"?>
<view id="context-switch" title="Context switch">
  <description>A CPU passes from one thread to another: why the first leaves, and how long the second has waited.</description>
  <match filter='$name == "sched_switch" or $name == "sched:sched_switch"'/>
  <template href="template.svg"/>
  <transform href="transform.xsl"/>
  <model name="cpus"/>
  <history name="on-this-cpu" same="$cpu" before="6" filter='$name == "sched_switch" or $name == "sched:sched_switch"'/>
  <history name="last-call" same="prev_tid" key="$tid" before="1" filter='$site == "syscall-*" and $tid > 0'/>
  <history name="resumes" same="prev_tid" key="next_tid" before="0" after="1" filter='$name == "sched_switch" and next_tid > 0'/>
  <history name="left" same="next_tid" key="prev_tid" before="1" filter='$name == "sched_switch" and prev_tid > 0'/>
  <history name="woken" same="next_tid" key="tid" before="2" filter='$name matches "^sched_(waking|wakeup|wakeup_new)$" and tid > 0'/>
</view>
