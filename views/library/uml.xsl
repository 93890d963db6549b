<?xml version="1.0" encoding="UTF-8"?>
<!--
  What <xsl:import href="tracedeck:uml"/> brings in: steps through a sequence diagram. The importing stylesheet
  sets $mapping. docs/uml.md describes it.
-->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:td="urn:tracedeck:view"
                xmlns="http://www.w3.org/2000/svg" xmlns:svg="http://www.w3.org/2000/svg"
                xmlns:uml="urn:tracedeck:uml" xmlns:exsl="http://exslt.org/common"
                xmlns:func="http://exslt.org/functions" xmlns:str="http://exslt.org/strings"
                extension-element-prefixes="func" exclude-result-prefixes="svg uml exsl str">
  <xsl:import href="tracedeck:library"/>
  <xsl:variable name="mapping" select="/.."/>

  <xsl:variable name="uml:recent" select="$data/history[@name = 'messages']/event"/>
  <xsl:variable name="uml:first-rank" select="number($uml:recent/@rank)"/>
  <xsl:variable name="uml:older" select="$data/latest[@name = 'messages']/event[@rank &lt; $uml:first-rank]"/>

  <!-- The mapping as a flat list. A step has its number, and the number of the outermost loop around it. -->
  <xsl:variable name="uml:step-list">
    <xsl:for-each select="$mapping//*[self::message or self::reply or self::result]">
      <xsl:copy>
        <xsl:copy-of select="@*"/>
        <xsl:attribute name="n"><xsl:value-of select="position()"/></xsl:attribute>
        <xsl:for-each select="ancestor::loop[last()]">
          <xsl:attribute name="loop"><xsl:value-of select="count(preceding::loop)"/></xsl:attribute>
        </xsl:for-each>
      </xsl:copy>
    </xsl:for-each>
  </xsl:variable>
  <xsl:variable name="uml:step-root" select="exsl:node-set($uml:step-list)"/>
  <xsl:variable name="uml:steps" select="$uml:step-root/*"/>
  <xsl:key name="uml:steps-of" match="message | reply | result" use="@event"/>

  <!-- Of several steps for one event: the very next, else one in the same loop, else a later one, else the first. -->
  <func:function name="uml:choose">
    <xsl:param name="steps"/>
    <xsl:param name="at"/>
    <xsl:variable name="here" select="$uml:steps[$at]"/>
    <xsl:variable name="following" select="$here/following-sibling::*[@event != ''][1]/@n"/>
    <xsl:variable name="later" select="$steps[@n > $at]"/>
    <xsl:variable name="next" select="$later[@n = $following or @loop = $here/@loop]"/>
    <xsl:variable name="again" select="$steps[@loop = $here/@loop][last()]"/>
    <func:result select="number(td:choose($next, $next, td:choose($again, $again, td:choose($later, $later, $steps)))/@n)"/>
  </func:function>

  <!-- Walks the recent events through the steps, giving a <visit> for each. -->
  <xsl:template match="event" mode="uml:walk">
    <xsl:param name="at" select="0"/>
    <xsl:variable name="this" select="."/>
    <xsl:for-each select="$uml:step-root">
      <xsl:variable name="steps" select="key('uml:steps-of', $this/@name)"/>
      <xsl:variable name="n">
        <xsl:choose>
          <xsl:when test="$steps[2]"><xsl:value-of select="uml:choose($steps, $at)"/></xsl:when>
          <xsl:otherwise><xsl:value-of select="$steps/@n"/></xsl:otherwise>
        </xsl:choose>
      </xsl:variable>
      <xsl:if test="$steps"><visit xmlns="" n="{$n}" rank="{$this/@rank}"/></xsl:if>
      <xsl:apply-templates select="$this/following-sibling::event[1]" mode="uml:walk">
        <xsl:with-param name="at" select="number(td:choose($steps, string($n), $at))"/>
      </xsl:apply-templates>
    </xsl:for-each>
  </xsl:template>
  <xsl:variable name="uml:visit-list"><xsl:apply-templates select="$uml:recent[1]" mode="uml:walk"/></xsl:variable>
  <xsl:key name="uml:visits-to" match="visit" use="@n"/>

  <!-- The last visit to each step, oldest first. -->
  <xsl:variable name="uml:visits" select="exsl:node-set($uml:visit-list)/*[count(. | key('uml:visits-to', @n)[last()]) = 1]"/>
  <xsl:variable name="uml:ranks" select="concat(' ', td:join($uml:visits/@rank, ' '), ' ')"/>
  <xsl:variable name="uml:visitors" select="$uml:recent[contains($uml:ranks, concat(' ', @rank, ' '))]"/>
  <xsl:variable name="uml:current" select="$uml:steps[@n = $uml:visits[last()]/@n]"/>

  <!-- The event that a step shows. Each turn of a loop makes its later steps future again, until the loop is over. -->
  <func:function name="uml:event-of">
    <xsl:param name="step"/>
    <xsl:variable name="n" select="number($step/@n)"/>
    <xsl:variable name="is-over" select="$step/@loop and $uml:current[@n > $n][not(@loop = $step/@loop)]"/>
    <xsl:variable name="visit" select="td:choose($is-over, $uml:visits[@n = $n], $uml:visits[@n &lt;= $n])[last()]"/>
    <xsl:variable name="rank" select="string($visit[@n = $n]/@rank)"/>
    <func:result select="td:choose($visit, $uml:visitors[@rank = $rank], $uml:older[@name = $step/@event])"/>
  </func:function>

  <!--
    A step that names no event is past once a later one is reached. So is one from before the recent events that has
    lost its own to a newer one of the same name.
  -->
  <xsl:variable name="uml:last-old" select="$uml:steps[@event = $uml:older/@name][not(@n >= $uml:visits/@n)][last()]"/>
  <func:function name="uml:is-past">
    <xsl:param name="step"/>
    <func:result select="(not($step/@event != '') and $step/@n &lt; $uml:current/@n) or uml:event-of($step) or
                         ($step/@n &lt; $uml:last-old/@n and $step/@event = $uml:visitors/@name)"/>
  </func:function>

  <xsl:template match="field" mode="uml:value">
    <xsl:variable name="text" select="td:display(.)"/>
    <xsl:choose>
      <xsl:when test="starts-with($text, '0xffff') and string-length($text) = 18">
        <xsl:value-of select="concat('…', substring($text, 13))"/>
      </xsl:when>
      <xsl:when test="@name = 'ret' and . &lt; 0 and td:errno-text(.)">-<xsl:value-of select="td:errno(.)"/></xsl:when>
      <xsl:otherwise><xsl:value-of select="$text"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- The fields that the step lists; if the event has none of them, all that it has. -->
  <func:function name="uml:values">
    <xsl:param name="step"/>
    <xsl:param name="source"/>
    <xsl:variable name="listed" select="$source/field[@name = str:tokenize($step/@fields)]"/>
    <xsl:variable name="all" select="$source/field[not(starts-with(@name, '_') or @name = 'marks' or @name = 'user_program' or @name = 'user_stack')]"/>
    <xsl:variable name="text">
      <xsl:for-each select="td:choose($listed, $listed, $all)">
        <xsl:if test="position() > 1">, </xsl:if>
        <xsl:if test="@name != 'ret' or last() > 1"><xsl:value-of select="@name"/>=</xsl:if>
        <xsl:apply-templates select="." mode="uml:value"/>
      </xsl:for-each>
    </xsl:variable>
    <func:result select="string($text)"/>
  </func:function>

  <func:function name="uml:shorten">
    <xsl:param name="text"/>
    <xsl:param name="room"/>
    <func:result select="td:choose(string-length($text) > $room, concat(substring($text, 1, $room - 1), '…'), $text)"/>
  </func:function>

  <xsl:template match="/svg:svg">
    <td:draw>
      <style>
        .uml-label { paint-order: stroke; stroke: var(--background); stroke-width: 4px; stroke-linejoin: round; }
        .uml-guard { fill: var(--text-muted); font-style: italic; }
        .uml-values { fill: var(--blue); }
        .uml-message .td-arrow { stroke: var(--text); stroke-width: 1.25; }
        .uml-message .uml-filled { fill: var(--text); }
        .uml-message .uml-cross { stroke-width: 2; }
        .td-box.uml-activation { fill: var(--surface-strong); stroke: var(--text-muted); }
        .td-box.uml-activation.uml-future { fill: var(--background); stroke: var(--border-strong); }
        .uml-message.uml-future { opacity: 0.42; }
        .uml-future .uml-values { fill: var(--text); }
        .uml-current .uml-band { fill: var(--highlight); fill-opacity: 0.16; }
        .uml-current .uml-label { font-weight: 700; stroke: var(--highlight-soft); }
        .uml-message.uml-current .td-arrow { stroke: var(--amber); stroke-width: 2.5; }
        .uml-message.uml-current .uml-filled { fill: var(--amber); }
      </style>
    </td:draw>
  </xsl:template>

  <xsl:template match="svg:g[contains(@class, 'uml-message')]">
    <xsl:variable name="step" select="$uml:steps[@id = current()/@id]"/>
    <xsl:variable name="source" select="uml:event-of($step)"/>
    <xsl:variable name="is-current" select="$uml:current[@id = $step/@id or @of = $step/@id]"/>
    <td:draw class="{td:choose($is-current, 'uml-current', td:choose(uml:is-past($step), 'uml-past', 'uml-future'))}"
             link="$source/@rank" tooltip="td:choose($source, concat($source/@name, ' ', uml:values(/.., $source)), '')"/>
  </xsl:template>

  <xsl:template match="svg:tspan[contains(@class, 'uml-values')]">
    <xsl:variable name="step" select="$uml:steps[@id = current()/ancestor::svg:g/@id]"/>
    <xsl:variable name="source" select="uml:event-of($step)"/>
    <xsl:variable name="values" select="uml:values($step, $source)"/>
    <xsl:variable name="end" select="$uml:steps[@of = $step/@id]"/>
    <xsl:variable name="result" select="uml:values($end, uml:event-of($end)[@rank > $source/@rank])"/>
    <xsl:variable name="room" select="@data-room"/>
    <xsl:variable name="suffix" select="td:choose($result, concat(' = ', uml:shorten($result, $room div 2)), '')"/>
    <xsl:choose>
      <xsl:when test="not($source)"><td:draw/></xsl:when>
      <xsl:when test="$step/self::reply">
        <td:draw text="uml:shorten(concat(td:choose($step/@name and $values, ': ', ''), $values), $room)"/>
      </xsl:when>
      <xsl:otherwise>
        <td:draw text="concat('(', uml:shorten($values, $room - 2 - string-length($suffix)), ')', $suffix)"/>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template match="svg:rect[contains(@class, 'uml-activation')]">
    <xsl:variable name="step" select="$uml:steps[concat(@id, '-bar') = current()/@id]"/>
    <td:draw class="{td:choose(uml:is-past($step), 'uml-past', 'uml-future')}"/>
  </xsl:template>
</xsl:stylesheet>
