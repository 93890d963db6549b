<?xml version="1.0" encoding="UTF-8"?>
<view id="address-space" title="Address space">
  <description>A process's mappings beside its parent's or child's, and the frames behind their pages. Record with --probes address-space.</description>
  <match priority="10" filter='$name == "*space_*" and space present and owner present'/>
  <template href="template.svg"/>
  <transform href="transform.xsl"/>
  <history name="own" same="owner" before="2" filter="space present"/>
  <history name="parent" same="parent" key="owner" before="1" filter="space present"/>
  <history name="child" same="owner" key="parent" before="1" filter="space present"/>
  <history name="write" same="$pid" before="1" filter='$name == "space_fault_return" and flags &amp; 1'/>
</view>
