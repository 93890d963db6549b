<?xml version="1.0" encoding="UTF-8"?>
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:td="urn:tracedeck:view"
                xmlns:exsl="http://exslt.org/common" xmlns:math="http://exslt.org/math">
  <xsl:import href="tracedeck:library"/>

  <xsl:variable name="reports" select="$data/history[@name = 'reports']/event"/>
  <xsl:variable name="report" select="$reports[@rank &lt;= $event/@rank][last()]"/>
  <xsl:variable name="bytes" select="$report/field[@name = 'data']/item"/>
  <xsl:variable name="phase" select="string($data/latest[@name = 'phase']/event/@symbol)"/>
  <xsl:variable name="is-gone" select="$phase = 'usb_mouse_disconnect' or $phase = 'usb_mouse_close'"/>

  <!-- A mouse tells only how far it has moved. Its place is the sum of its reports. -->
  <xsl:template match="event" mode="add-up">
    <xsl:param name="x" select="0"/>
    <xsl:param name="y" select="0"/>
    <xsl:param name="held" select="0"/>
    <xsl:variable name="byte" select="field[@name = 'data']/item"/>
    <point key="{@rank}" rank="{@rank}" x="{$x + $byte[2]}" y="{$y + $byte[3]}" dx="{$byte[2]}" dy="{$byte[3]}"
           buttons="{$byte[1]}" pressed="{$byte[1] - td:and($byte[1], $held)}"/>
    <xsl:apply-templates select="following-sibling::event[1]" mode="add-up">
      <xsl:with-param name="x" select="$x + $byte[2]"/>
      <xsl:with-param name="y" select="$y + $byte[3]"/>
      <xsl:with-param name="held" select="$byte[1]"/>
    </xsl:apply-templates>
  </xsl:template>
  <xsl:variable name="point-list">
    <point key="start" x="0" y="0"/>
    <xsl:apply-templates select="$reports[1]" mode="add-up"/>
  </xsl:variable>
  <xsl:variable name="points" select="exsl:node-set($point-list)/point"/>
  <xsl:variable name="past" select="$points[not(@rank > $event/@rank)]"/>

  <!-- The pad is scaled to the reports to come as well, so that it keeps still from step to step. -->
  <xsl:variable name="width" select="math:max($points/@x) - math:min($points/@x) + 40"/>
  <xsl:variable name="height" select="math:max($points/@y) - math:min($points/@y) + 20"/>
  <xsl:variable name="scale" select="td:choose(380 div $width &lt; 220 div $height, 380 div $width, 220 div $height)"/>
  <xsl:variable name="x0" select="442 - $scale * (math:max($points/@x) + math:min($points/@x)) div 2"/>
  <xsl:variable name="y0" select="155 - $scale * (math:max($points/@y) + math:min($points/@y)) div 2"/>

  <xsl:template match="id('stroke')">
    <td:draw repeat="$past[@dx != 0 or @dy != 0]" link="@rank" tooltip="concat('x ', @dx, ', y ', @dy)"
             class="{td:choose(@buttons != 0, 'td-blue', 'td-dashed')}" style="{td:choose(@buttons != 0, 'stroke-width: 3', '')}"
             d="M{$x0 + $scale * (@x - @dx)} {$y0 + $scale * (@y - @dy)}L{$x0 + $scale * @x} {$y0 + $scale * @y}"/>
  </xsl:template>
  <xsl:template match="id('stop')">
    <td:draw repeat="$past[not(@dx = 0 and @dy = 0)]" link="@rank" cx="{$x0 + $scale * @x}" cy="{$y0 + $scale * @y}"/>
  </xsl:template>
  <xsl:template match="id('click')">
    <td:draw repeat="$past[@pressed != 0]" link="@rank" cx="{$x0 + $scale * @x}" cy="{$y0 + $scale * @y}"/>
  </xsl:template>
  <xsl:template match="id('pointer')">
    <td:draw item="$past[last()]" move-x="$x0 + $scale * @x" move-y="$y0 + $scale * @y"/>
  </xsl:template>
  <xsl:template match="id('position')"><td:draw item="$past[last()]"/></xsl:template>

  <xsl:template match="id('device')"><td:draw dim="$is-gone"/></xsl:template>
  <xsl:template match="id('cable')"><td:draw hide="$is-gone"/></xsl:template>
  <xsl:template match="id('left')"><td:draw class="{td:choose(td:and($bytes[1], 1), 'td-blue', '')}"/></xsl:template>
  <xsl:template match="id('right')"><td:draw class="{td:choose(td:and($bytes[1], 2), 'td-blue', '')}"/></xsl:template>
  <xsl:template match="id('middle')"><td:draw class="{td:choose(td:and($bytes[1], 4), 'td-blue', '')}"/></xsl:template>
  <xsl:template match="id('left-down')"><td:draw show="td:and($bytes[1], 1)"/></xsl:template>
  <xsl:template match="id('right-down')"><td:draw show="td:and($bytes[1], 2)"/></xsl:template>
  <xsl:template match="id('scroll-up')"><td:draw show="$bytes[4] > 0 and not($is-gone)"/></xsl:template>
  <xsl:template match="id('scroll-down')"><td:draw show="$bytes[4] &lt; 0 and not($is-gone)"/></xsl:template>
  <xsl:template match="id('heading')">
    <td:draw show="($bytes[2] != 0 or $bytes[3] != 0) and not($is-gone)"
             transform="rotate({round(math:atan2($bytes[3], $bytes[2]) * 180 div 3.14159)})"/>
  </xsl:template>
  <xsl:template match="id('phase')">
    <td:draw text="td:choose($is-gone, 'unplugged or closed', td:choose($phase = 'usb_mouse_probe', 'plugged in, not yet opened', 'polled for reports'))"/>
  </xsl:template>

  <xsl:template match="item" mode="meaning">
    <xsl:param name="n"/>
    <xsl:choose>
      <xsl:when test=". = 0"><xsl:value-of select="td:choose($n = 1, 'none down', 'still')"/></xsl:when>
      <xsl:when test="$n = 1"><xsl:value-of select="td:flags(., 'left=1 right=2 middle=4 side=8 extra=16')"/> down</xsl:when>
      <xsl:when test="$n = 2"><xsl:value-of select="concat(math:abs(.), td:choose(. > 0, ' right', ' left'))"/></xsl:when>
      <xsl:otherwise><xsl:value-of select="concat(math:abs(.), td:choose((. > 0) = ($n = 3), ' down', ' up'))"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>
  <xsl:variable name="byte-list">
    <xsl:for-each select="$bytes[position() &lt;= 4]">
      <xsl:variable name="n" select="position()"/>
      <xsl:variable name="value" select="td:and(., 255)"/>
      <byte key="{$n - 1}" value="{.}" hex="{substring(td:hex($value + 256), 4)}"
            title="byte {$n - 1}: {normalize-space(substring('buttonsx      y      wheel', 7 * $n - 6, 7))}"
            tint="{normalize-space(substring('td-blue  td-teal  td-teal  td-purple', 9 * $n - 8, 9))}">
        <xsl:attribute name="bits">
          <xsl:for-each select="str:tokenize('128 64 32 16 8 4 2 1')" xmlns:str="http://exslt.org/strings">
            <xsl:value-of select="number(td:and($value, .) != 0)"/>
          </xsl:for-each>
        </xsl:attribute>
        <xsl:attribute name="meaning">
          <xsl:apply-templates select="." mode="meaning"><xsl:with-param name="n" select="$n"/></xsl:apply-templates>
        </xsl:attribute>
      </byte>
    </xsl:for-each>
  </xsl:variable>
  <xsl:template match="id('no-report')"><td:draw hide="$report"/></xsl:template>
  <xsl:template match="id('byte')">
    <td:draw repeat="exsl:node-set($byte-list)/byte" move-x="159 * @key" link="$report/@rank"
             class="{td:choose(@value != 0, @tint, '')}"/>
  </xsl:template>
</xsl:stylesheet>
