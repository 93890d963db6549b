<?xml version="1.0" encoding="UTF-8"?>
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:td="urn:tracedeck:view"
                xmlns="http://www.w3.org/2000/svg">
  <!-- The library fills the drawing's placeholders and obeys its labels. -->
  <xsl:import href="tracedeck:library"/>

  <!-- For anything more, take an element of the drawing over by its id:

  <xsl:template match="id('since-last')">
    <td:draw text="td:duration(td:subtract($event/@time, $previous/event/@time))" link="$previous/event/@rank"/>
  </xsl:template>
  -->
</xsl:stylesheet>
