<?xml version="1.0" encoding="UTF-8"?>
<view id="ring" title="Ring">
  <match filter='$name == "ring_put" or $name == "ring_take"'/>
  <template href="template.svg"/>
  <transform href="transform.xsl"/>
  <latest name="ends" key="$name" filter='text present'/>
</view>
