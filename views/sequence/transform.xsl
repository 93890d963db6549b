<?xml version="1.0" encoding="UTF-8"?>
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:td="urn:tracedeck:view"
                xmlns:exsl="http://exslt.org/common" xmlns:set="http://exslt.org/sets">
  <xsl:import href="tracedeck:library"/>
  <xsl:include href="calls.xsl"/>

  <!-- As many of the latest messages as seven lifelines allow. Callers stand left of their callees. -->
  <xsl:variable name="shown" select="$messages[count(set:distinct((. | following-sibling::*)/end/@name)) &lt;= 7]"/>
  <xsl:variable name="names" select="set:distinct($shown/end/@name)"/>
  <xsl:variable name="pitch" select="floor(520 div td:choose(count($names) > 1, count($names) - 1, 1))"/>
  <xsl:variable name="staggered" select="boolean($names[td:width(., 13) + 22 > $pitch])"/>
  <xsl:variable name="room" select="td:choose($pitch > 150 and not($staggered), $pitch, 148)"/>
  <xsl:variable name="line-list">
    <xsl:for-each select="$names">
      <xsl:sort select="../@depth" data-type="number"/>
      <line key="{translate(., ' ', '_')}" name="{.}" x="{$pitch * (position() - 1)}" y="{28 * ($staggered and position() mod 2 = 0)}"/>
    </xsl:for-each>
  </xsl:variable>
  <xsl:variable name="lines" select="exsl:node-set($line-list)/*"/>

  <xsl:template match="id('stack')">
    <xsl:variable name="path"><xsl:for-each select="$stack"> › <xsl:value-of select="@name"/></xsl:for-each></xsl:variable>
    <td:draw text="concat($actor, $path)"/>
  </xsl:template>

  <xsl:template match="id('lifeline')"><td:draw repeat="$lines" move-x="@x" d="M90 {58 + @y}V416"/></xsl:template>
  <xsl:template match="id('participant')">
    <td:draw repeat="$lines" move-x="@x" move-y="@y" td:fit="{$room}" td:cut="middle" class="{td:choose(@name = $actor, 'td-green', '')}"/>
  </xsl:template>
  <xsl:template match="id('head')">
    <xsl:variable name="text" select="td:width(td:item()/@name, 13)"/>
    <xsl:variable name="width" select="td:choose($text > $room, $room, $text) + 16"/>
    <td:draw x="{90 - $width div 2}" width="{$width}"/>
  </xsl:template>

  <xsl:template match="id('activation')">
    <xsl:for-each select="$calls[@line = $names][@end >= $shown[1]/@rank]">
      <xsl:sort select="@end" data-type="number" order="descending"/>
      <xsl:variable name="top" select="td:choose(@begin &lt; $shown[1]/@rank - 0.5, -0.7, count($shown[@rank &lt; current()/@begin]) - 0.4 * (@begin mod 1 > 0))"/>
      <xsl:variable name="bottom" select="td:choose(@end > $event/@rank + 1, count($shown) - 0.45, count($shown[@rank &lt; floor(current()/@end)]) + 0.4 * (@end mod 1 > 0))"/>
      <td:draw use="activation" key="td:choose(@begin > 0, @begin, concat(translate(@line, ' ', '_'), '-', count($calls[@line = current()/@line][@begin &lt; 0][@end > current()/@end])))" link="@link | @end[. &lt;= $event/@rank][. mod 1 = 0]"
               x="{85 + $lines[@name = current()/@line]/@x + 4 * count($calls[@line = current()/@line][@begin &lt;= current()/@begin and @end > current()/@end])}"
               y="{110 + 29 * $top}" height="{29 * ($bottom - $top)}"/>
    </xsl:for-each>
  </xsl:template>

  <xsl:template match="id('call')">
    <xsl:for-each select="$shown">
      <td:draw use="{@kind}" key="@rank" move-y="29 * (position() - 1 - (@kind = 'return'))" highlight="@rank = $event/@rank" link="@rank"/>
    </xsl:for-each>
  </xsl:template>
  <xsl:template match="id('return')"/>

  <xsl:template match="*[@id = 'call' or @id = 'return']/*">
    <xsl:variable name="message" select="td:item()"/>
    <xsl:variable name="caller" select="90 + $lines[@name = $message/end[1]/@name]/@x"/>
    <xsl:variable name="callee" select="90 + $lines[@name = $message/end[2]/@name]/@x"/>
    <xsl:variable name="way" select="td:choose($callee > $caller, 1, -1)"/>
    <xsl:variable name="is-self" select="$caller = $callee"/>
    <xsl:variable name="near" select="$caller + td:choose($is-self, 5, 5 * $way)"/>
    <xsl:variable name="far" select="$callee - 6 * $way + 4 * $is-self"/>
    <xsl:choose>
      <xsl:when test="@id = 'call-arrow'">
        <td:draw d="{td:choose($is-self, concat('M', $near, ' 100h30v10'), concat('M', $near, ' 110'))}H{$far}"/>
      </xsl:when>
      <xsl:when test="@id = 'call-head'"><td:draw d="M{$far - 8 * $way} 106l{8 * $way} 4l{-8 * $way} 4z"/></xsl:when>
      <xsl:when test="@id = 'return-arrow'"><td:draw d="M{$far} 139{td:choose($is-self, 'h25v8', '')}H{$near}"/></xsl:when>
      <xsl:when test="@id = 'return-head'">
        <td:draw d="M{$near} {139 + 8 * $is-self}m{td:choose($is-self or $way = 1, '8 -4l-8 4l8 4', '-8 -4l8 4l-8 4')}"/>
      </xsl:when>
      <xsl:otherwise>
        <xsl:variable name="start" select="td:choose($way = 1, $caller, $callee) + 16 + 28 * $is-self"/>
        <xsl:variable name="width" select="td:width($message/@label, 13, 'bold')"/>
        <xsl:variable name="latest" select="684 - td:choose($width > 300, 300, $width)"/>
        <xsl:variable name="x" select="td:choose($start > $latest, $latest, $start)"/>
        <td:draw x="{$x}" td:fit="{684.5 - $x}" class="{td:choose(starts-with($message/@label, '-E'), 'td-red', '')}"/>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>
</xsl:stylesheet>
