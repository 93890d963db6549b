<?xml version="1.0" encoding="UTF-8"?>
<view id="pipe-ring" title="Inside a pipe">
  <description>The ring of pages in a pipe, and who sleeps at either end, before and after each read and write.</description>
  <match priority="10" filter='$name == "pipe_*" and slots present and rd_wait present'/>
  <template href="template.svg"/>
  <transform href="transform.xsl"/>
</view>
