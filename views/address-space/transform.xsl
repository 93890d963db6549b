<?xml version="1.0" encoding="UTF-8"?>
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:td="urn:tracedeck:view"
                xmlns:exsl="http://exslt.org/common" xmlns:math="http://exslt.org/math" xmlns:func="http://exslt.org/functions"
                xmlns:my="urn:tracedeck:address-space" extension-element-prefixes="func">
  <xsl:import href="tracedeck:library"/>
  <xsl:include href="caption.xsl"/>

  <func:function name="my:holds">
    <xsl:param name="area"/><xsl:param name="address"/>
    <xsl:variable name="offset" select="$address - td:number($area/field[@name = 'start'])"/>
    <func:result select="$offset >= 0 and $offset &lt; 4096 * $area/field[@name = 'length']"/>
  </func:function>
  <func:function name="my:frame">
    <xsl:param name="pte"/>
    <func:result select="substring(td:hex(td:and($pte, '0xffffffffff000') div 4096), 3)"/>
  </func:function>
  <!-- In anonymous memory only the zero page has the "special" bit. -->
  <func:function name="my:is-zeros">
    <xsl:param name="pte"/><xsl:param name="area"/>
    <func:result select="td:and($pte, 512) and not($area/field[@name = 'kind'][. = 1 or . = 2])"/>
  </func:function>

  <!-- The event's process, and whichever of its parent and its children did something last. -->
  <xsl:variable name="owner" select="$event/field[@name = 'owner']"/>
  <xsl:variable name="before" select="$data/history[@name = 'own']/event[@rank != $event/@rank][field[@name = 'areas']]"/>
  <xsl:variable name="exits" select="not($event/field[@name = 'areas'])"/>
  <xsl:variable name="is-fault" select="contains($event/@name, '_fault')"/>
  <xsl:variable name="current" select="td:choose($exits, $before, $event)"/>
  <xsl:variable name="kin" select="$data/history[@name = 'parent' or @name = 'child']/event[field[@name = 'areas']]"/>
  <xsl:variable name="relative" select="math:highest($kin/@rank)[1]/.."/>
  <xsl:variable name="is-child" select="$relative/../@name = 'parent'"/>

  <!-- The mapping that holds this address is opened, to show four of its pages. A fork opens the one written last. -->
  <xsl:variable name="address" select="td:number(td:choose(contains($event/@name, '_fork') or contains($event/@name, '_child'),
                                                           $data/history[@name = 'write']/event, $event)/field[@name = 'address'])"/>

  <xsl:variable name="column-list"><xsl:apply-templates select="$current | $relative" mode="column"/></xsl:variable>
  <xsl:variable name="columns" select="exsl:node-set($column-list)/*"/>

  <xsl:template match="event" mode="column">
    <xsl:variable name="is-own" select="@rank = $current/@rank"/>
    <xsl:variable name="is-right" select="$is-own = $is-child"/>
    <xsl:variable name="pid" select="field[@name = 'owner']"/>
    <xsl:variable name="areas" select="field[@name = 'areas']/item"/>
    <xsl:variable name="open" select="$areas[my:holds(., $address)]"/>
    <xsl:variable name="spot" select="td:choose($is-own and $address >= 0, count($areas[td:number(field[1]) > $address]), 0)"/>
    <xsl:variable name="above" select="td:choose($open, count($open/following-sibling::*), $spot)"/>
    <xsl:variable name="skipped" select="td:choose(not($areas[13]) or $above &lt; 7, 0, td:choose($above + 6 > count($areas), count($areas) - 11, $above - 5))"/>
    <xsl:variable name="rows" select="td:choose(count($areas) + ($skipped > 0) - $skipped > 12, 11, 12) - ($skipped > 0)"/>
    <column key="{$pid}" rank="{@rank}" x="{416 * $is-right}" own="{$is-own}"
            title="{td:choose($relative, td:choose($is-right, 'child: ', 'parent: '), '')}{@comm} {$pid}">
      <xsl:if test="$skipped"><rest key="{$pid}-above" count="{$skipped}" where="above"/></xsl:if>
      <xsl:for-each select="$areas[last() - position() >= $skipped and last() - position() &lt; $skipped + $rows]">
        <xsl:sort select="position()" data-type="number" order="descending"/>
        <xsl:apply-templates select="." mode="area">
          <xsl:with-param name="pid" select="$pid"/><xsl:with-param name="is-own" select="$is-own"/>
          <xsl:with-param name="is-open" select="field[1] = $open/field[1]"/>
        </xsl:apply-templates>
      </xsl:for-each>
      <xsl:if test="$areas[$skipped + $rows + 1]">
        <rest key="{$pid}-below" count="{count($areas) - $skipped - $rows}" where="below"/>
      </xsl:if>
    </column>
  </xsl:template>

  <xsl:template match="item" mode="area">
    <xsl:param name="pid"/><xsl:param name="is-own"/><xsl:param name="is-open"/>
    <xsl:variable name="area" select="."/>
    <xsl:variable name="start" select="field[@name = 'start']"/>
    <xsl:variable name="length" select="field[@name = 'length']"/>
    <xsl:variable name="access" select="td:number(field[@name = 'access'])"/>
    <xsl:variable name="kind" select="field[@name = 'kind']"/>
    <xsl:variable name="pages" select="field[@name = 'pages']/item"/>
    <xsl:variable name="is-listed" select="td:and($access, 2) and $length &lt;= 64"/>
    <xsl:variable name="old" select="$before[$is-own]/field[@name = 'areas']/item[field[1] = $start]"/>
    <xsl:variable name="is-new" select="$is-own and $before and not($old[field[@name = 'length'] = $length]/field[@name = 'access'] = field[@name = 'access'])"/>
    <area key="{$pid}-{td:choose($kind = 4, 'stack', $start)}" address="{substring($start, 3)}"
          access="{td:choose(td:and($access, 1), 'r', '-')}{td:choose(td:and($access, 2), 'w', '-')}{td:choose(td:and($access, 4), 'x', '-')}{td:choose($access >= 8, 's', 'p')}"
          name="{field[@name = 'name']}{td:choose($kind = 0, 'anonymous', td:choose($kind = 3, '[heap]', td:choose($kind = 4, '[stack]', '')))}"
          pages="{td:choose($is-listed, concat(count($pages), ' of '), '')}{$length}"
          tint="{td:choose($kind = 1, 'td-blue', td:choose($kind = 2, '', 'td-green'))}"
          changed="{$is-new or ($is-own and $is-open and $at and not($is-fault))}"/>

    <xsl:variable name="touched" select="floor(($address - td:number($start)) div 4096)"/>
    <xsl:variable name="faulted" select="$event[$is-own and not($is-listed)]/field[@name = 'new_pte']"/>
    <xsl:for-each select="$four[$is-open][$is-listed or ($faulted and position() = 1)]">
      <xsl:variable name="page" select="td:choose($faulted, $touched, $touched - $touched mod 4 + 4 - position())"/>
      <xsl:variable name="pte" select="$pages[field[1] = $page]/field[@name = 'pte'] | $faulted[td:and(., 1) = 1]"/>
      <xsl:variable name="was" select="$old/field[@name = 'pages']/item[field[1] = $page]/field[@name = 'pte']"/>
      <xsl:variable name="hex" select="td:hex(td:add($start, 4096 * $page))"/>
      <xsl:if test="$page &lt; $length">
        <page key="{$pid}-{$hex}" at="{$hex}" address="…{substring($hex, string-length($hex) - 4)}" frame="{td:choose($pte, my:frame($pte), '')}"
              label="{td:choose(my:is-zeros($pte, $area) and $pte, 'zeros', my:frame($pte))}"
              state="{td:choose(not($pte), 'not present', td:choose(td:and($pte, 2), 'writable', td:choose($access >= 8 or not(td:and($access, 2)), 'read-only', 'read-only, copy on write')))}"
              changed="{$is-own and td:choose($is-fault, $page = $touched, $pte and (not($was) or td:and($was, 2) != td:and($pte, 2)))}"/>
      </xsl:if>
    </xsl:for-each>
  </xsl:template>
  <!-- Any four nodes, to loop over. -->
  <xsl:variable name="four" select="(/descendant::*)[position() &lt;= 4]"/>

  <xsl:template match="id('caption')">
    <xsl:variable name="words"><xsl:apply-templates select="$event" mode="caption"/></xsl:variable>
    <td:draw item="exsl:node-set($words)"/>
  </xsl:template>
  <xsl:template match="id('headline')"><td:draw text="substring-before(., '|')"/></xsl:template>
  <xsl:template match="id('lesson')"><td:draw text="substring-after(., '|')"/></xsl:template>
  <xsl:template match="id('access')"><td:draw text="@access"/></xsl:template>
  <xsl:template match="id('number')"><td:draw text="@label"/></xsl:template>
  <xsl:template match="id('memory')"><td:draw show="$columns/page"/></xsl:template>
  <xsl:template match="id('page') | id('maps-to') | id('frame') | id('rest')"/>
  <xsl:template match="id('process')"><td:draw repeat="$columns" move-x="@x" link="@rank"/></xsl:template>

  <xsl:template match="id('area')">
    <xsl:for-each select="$columns/*">
      <xsl:variable name="y" select="21 * count(preceding-sibling::*)"/>
      <xsl:variable name="changed" select="@changed = 'true'"/>
      <td:draw use="{name()}" key="@key" move-x="../@x" move-y="$y - 21 * boolean(self::page) - 42 * boolean(self::rest)"
               class="{@tint} {td:choose(@frame = '', 'td-dashed td-muted', '')}" highlight="$changed" dim="$exits and ../@own = 'true'" link="../@rank"/>
      <xsl:if test="@frame != ''">
        <xsl:variable name="twin" select="$columns[@key != current()/../@key]/page[@at = current()/@at][@frame = current()/@frame]"/>
        <xsl:variable name="frame" select="concat(@frame, '-', @at)"/>
        <td:draw use="frame" key="$frame" hide="$twin and ../@x > 0" move-y="$y - 21" highlight="$changed and not($twin) and $is-fault"
                 move-x="td:choose($twin or not($relative), 0, td:choose(../@x > 0, 29, -29))"/>
        <td:draw use="maps-to" key="@key" td:from="entry-{@key}" td:to="frame-box-{$frame}" highlight="$changed"/>
      </xsl:if>
    </xsl:for-each>
  </xsl:template>
</xsl:stylesheet>
