<?xml version="1.0" encoding="UTF-8"?>
<!-- What <xsl:import href="tracedeck:library"/> brings in. docs/views.md describes it. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:td="urn:tracedeck:view"
                xmlns:exsl="http://exslt.org/common" xmlns:math="http://exslt.org/math"
                xmlns:set="http://exslt.org/sets" xmlns:str="http://exslt.org/strings">
  <xsl:param name="data"/>
  <xsl:variable name="event" select="$data/event"/>
  <xsl:variable name="previous" select="$data/previous"/>

  <!-- Whatever a view's own templates do not match is drawn as it is, with its placeholders filled. -->
  <xsl:template match="*"><td:draw/></xsl:template>
  <xsl:template match="text()"><xsl:value-of select="td:fill(.)"/></xsl:template>
</xsl:stylesheet>
