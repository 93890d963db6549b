<?xml version="1.0" encoding="UTF-8"?>
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:td="urn:tracedeck:view"
                xmlns:math="http://exslt.org/math" xmlns:str="http://exslt.org/strings"
                xmlns:func="http://exslt.org/functions" xmlns:ring="urn:tracedeck:pipe-ring" extension-element-prefixes="func">
  <xsl:import href="tracedeck:library"/>

  <xsl:variable name="slots" select="$event/field[@name = 'slots']/item"/>
  <xsl:variable name="bytes" select="sum($slots/field[@name = 'len'])"/>
  <xsl:variable name="size" select="td:field('size', $event)"/>
  <xsl:variable name="reads" select="starts-with($event/@name, 'pipe_read')"/>
  <!-- The drawing has room for the usual 16 slots. Of a larger ring it shows the first 16 from the tail. -->
  <xsl:variable name="places" select="td:choose($size &gt; 16, 16, number($size))"/>
  <xsl:variable name="tail" select="td:field('tail', $event) mod $places"/>
  <xsl:variable name="head" select="($tail + count($slots)) mod $places"/>
  <xsl:variable name="turn" select="6.283185 div $places"/>

  <!-- What the place that is being drawn holds, if anything. -->
  <func:function name="ring:slot">
    <xsl:variable name="place" select="count(td:item()/preceding-sibling::*)"/>
    <func:result select="$slots[($place - $tail + $places) mod $places + 1]"/>
  </func:function>

  <xsl:template match="id('slot')">
    <td:draw repeat="str:tokenize(str:padding($places, 'x'), '')" key="position()"
             move-x="round(138 * math:sin($turn * (position() - 1)))" move-y="round(-138 * math:cos($turn * (position() - 1)))"/>
  </xsl:template>
  <xsl:template match="id('page')"><td:draw class="{td:choose(ring:slot(), 'td-blue', '')}"/></xsl:template>
  <xsl:template match="id('length')"><td:draw item="ring:slot()" text="td:field('len')"/></xsl:template>

  <!-- An empty ring and a full one have both at one slot. -->
  <xsl:template match="id('head')">
    <td:draw hide="count($slots) &gt; $places" move-x="round(86 * math:sin($turn * $head))"
             move-y="round(-88 * math:cos($turn * $head)) - 8 * ($head = $tail)"/>
  </xsl:template>
  <xsl:template match="id('tail')">
    <td:draw move-x="round(86 * math:sin($turn * $tail))" move-y="round(-88 * math:cos($turn * $tail)) + 8 * ($head = $tail)"/>
  </xsl:template>

  <xsl:template match="id('write-box')"><td:draw highlight="not($reads)"/></xsl:template>
  <xsl:template match="id('read-box')"><td:draw highlight="$reads"/></xsl:template>

  <xsl:template match="id('caption')">
    <xsl:variable name="ret" select="td:field('ret')"/>
    <xsl:variable name="sentence">
      <xsl:choose>
        <xsl:when test="$ret &lt; 0">{{$comm}} gets {{ret | errno}}: {{ret | errno-text}}</xsl:when>
        <xsl:when test="$ret = 0 and $reads">{{$comm}} gets 0: the end of the input</xsl:when>
        <xsl:when test="$ret and $reads">{{$comm}} has read {{ret}} bytes</xsl:when>
        <xsl:when test="$ret">{{$comm}} has written {{ret}} bytes</xsl:when>
        <xsl:when test="$reads and not($slots)">{{$comm}} asks an empty pipe for {{count}} bytes</xsl:when>
        <xsl:when test="$reads">{{$comm}} asks for {{count}} bytes</xsl:when>
        <xsl:when test="count($slots) = $size">{{$comm}} brings {{count}} bytes to a full pipe</xsl:when>
        <xsl:otherwise>{{$comm}} brings {{count}} bytes</xsl:otherwise>
      </xsl:choose>
    </xsl:variable>
    <td:draw text="td:fill($sentence)"/>
  </xsl:template>
</xsl:stylesheet>
