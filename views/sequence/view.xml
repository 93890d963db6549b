<?xml version="1.0" encoding="UTF-8"?>
<view id="sequence" title="Sequence">
  <description>The latest calls and returns of one thread or interrupt, as a sequence diagram.</description>
  <match priority="-20" filter='($ctx.caller present and $name matches "_(entry|return)$") or $name matches "^(compat_)?syscall_(entry|exit)_|^lttng_ust_cyg_profile:"'/>
  <template href="template.svg"/>
  <transform href="transform.xsl"/>
  <model name="calls"/>
  <history name="ours" same="$tid $ctx.context" before="11"
           filter='($ctx.caller present and $name matches "_(entry|return)$") or $name matches "^(compat_)?syscall_(entry|exit)_"'/>
  <history name="lttng" same="$tid" before="11"
           filter='not ($ctx.context present) and $name matches "^(compat_)?syscall_(entry|exit)_|^lttng_ust_cyg_profile:"'/>
  <latest name="entered" key="$name" max="100" filter='$ctx.caller present and $name == "*_entry"'/>
</view>
