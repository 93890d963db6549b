<?xml version="1.0" encoding="UTF-8"?>
<!-- Works out who called whom: $calls are nested spans of ranks, and $messages are their two ends. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:td="urn:tracedeck:view"
                xmlns:exsl="http://exslt.org/common" xmlns:math="http://exslt.org/math">
  <xsl:variable name="in-task" select="$data/calls/@context = 'task'"/>
  <xsl:variable name="actor" select="td:choose($in-task, td:choose($event/@tid, concat($event/@comm, ' ', $event/@tid), 'a thread'),
                                               concat($data/calls/@context, ' on CPU ', $event/@cpu))"/>
  <xsl:variable name="stack" select="$data/calls/call[@kind = 'function' or @kind = 'syscall']"/>
  <xsl:variable name="recent" select="$data/history/event[$in-task or @cpu = $event/@cpu]"/>
  <xsl:variable name="never" select="1000000000000"/>

  <xsl:variable name="step-list"><xsl:apply-templates select="$recent | $event[not($recent)]" mode="step"/></xsl:variable>
  <xsl:variable name="steps" select="exsl:node-set($step-list)/*"/>

  <!-- All system calls go to one lifeline. A function that only has an address goes by that. -->
  <xsl:template match="event" mode="step">
    <xsl:variable name="is-user" select="contains(@name, 'cyg_profile')"/>
    <xsl:variable name="name" select="string(td:choose($is-user, field[@name = 'addr'], td:choose(@symbol, @symbol, @name)))"/>
    <xsl:variable name="is-entry" select="contains(@site, 'entry') or @site = 'function-body' or ($is-user and contains(@name, 'entry'))"/>
    <xsl:variable name="ret" select="field[@name = 'ret']"/>
    <xsl:element name="{td:choose($is-entry, 'call', 'return')}">
      <xsl:copy-of select="@rank | @time"/>
      <xsl:attribute name="line"><xsl:value-of select="td:choose(starts-with(@site, 'syscall'), 'system calls', $name)"/></xsl:attribute>
      <xsl:if test="$is-user"><xsl:attribute name="user"/></xsl:if>
      <xsl:attribute name="label">
        <xsl:if test="$is-entry">
          <xsl:value-of select="concat($name, '(')"/>
          <xsl:apply-templates select="field[not($is-user or starts-with(@name, '_') or @type = 'list')][position() &lt; 7]" mode="value"/>
          <xsl:text>)</xsl:text>
        </xsl:if>
        <xsl:if test="not($is-entry)"><xsl:apply-templates select="$ret" mode="value"/></xsl:if>
      </xsl:attribute>
    </xsl:element>
  </xsl:template>

  <!-- The last digits of a kernel address are enough to recognise it again. -->
  <xsl:template match="field" mode="value">
    <xsl:if test="position() > 1">, </xsl:if>
    <xsl:if test="@name != 'ret'"><xsl:value-of select="@name"/>=</xsl:if>
    <xsl:choose>
      <xsl:when test="@name = 'ret' and td:errno-text(.) != ''">-<xsl:value-of select="td:errno(.)"/></xsl:when>
      <xsl:when test="not(@type or @symbol) and starts-with(., '0x') and string-length() > 12">…<xsl:value-of select="substring(., string-length() - 3)"/></xsl:when>
      <xsl:otherwise><xsl:value-of select="td:display(.)"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- Each return, with the nearest entry that leaves the calls of that function between them balanced. -->
  <xsl:variable name="returned-list">
    <xsl:for-each select="$steps[self::return]">
      <xsl:variable name="entries" select="preceding-sibling::call[@line = current()/@line]"/>
      <xsl:variable name="returns" select="preceding-sibling::return[@line = current()/@line]"/>
      <xsl:variable name="entry" select="$entries[count(following-sibling::call[@rank = $entries/@rank]) =
                                                  count(following-sibling::return[@rank = $returns/@rank])][last()]"/>
      <xsl:variable name="earlier" select="$stack[@current][current()/@rank = $event/@rank]/event[@role = 'entry']"/>
      <xsl:variable name="began-before" select="$earlier or @user or @line = 'system calls' or $data/latest/event/@symbol = @line"/>
      <span line="{@line}" begin="{td:choose($entry, $entry/@rank, td:choose($began-before, -1, @rank - 0.5))}" end="{@rank}"
            since="{td:choose($entry, $entry, $earlier)/@time}"/>
    </xsl:for-each>
  </xsl:variable>
  <xsl:variable name="returned" select="exsl:node-set($returned-list)/*"/>

  <!-- An entry that has neither returned nor is open comes from a probe that records no return. -->
  <xsl:variable name="call-list">
    <xsl:copy-of select="$returned"/>
    <xsl:variable name="open" select="$stack[not(event[@role = 'return']/@rank = $event/@rank)]"/>
    <xsl:for-each select="$open[event[@role = 'entry']/@rank &lt; $steps[1]/@rank]">
      <span line="{td:choose(@kind = 'syscall', 'system calls', @name)}" begin="-1" end="{$never - event/@rank}" link="{event[@role = 'return']/@rank}"/>
    </xsl:for-each>
    <xsl:for-each select="$steps[self::call][not(@rank = $returned/@begin)]">
      <xsl:variable name="frame" select="$open[event/@rank = current()/@rank]"/>
      <span line="{@line}" begin="{@rank}" end="{td:choose($frame or @user, $never - @rank, @rank + 0.5)}" link="{$frame/event[@role = 'return']/@rank}"/>
    </xsl:for-each>
  </xsl:variable>
  <xsl:variable name="calls" select="exsl:node-set($call-list)/*"/>

  <xsl:variable name="message-list">
    <xsl:for-each select="$steps">
      <xsl:variable name="call" select="$calls[@begin = current()/@rank or @end = current()/@rank]"/>
      <xsl:variable name="around" select="$calls[@begin &lt;= $call/@begin and @end > $call/@end][$call/@line != 'system calls']"/>
      <xsl:variable name="took" select="td:choose(self::return and $call/@since != '', td:duration(td:subtract(@time, $call/@since)), '')"/>
      <message kind="{name()}" rank="{@rank}" label="{@label}{td:choose($took, concat(' (', $took, ')'), '')}">
        <end name="{td:choose($around, math:lowest($around/@end)/../@line, $actor)}" depth="{count($around)}"/>
        <end name="{@line}" depth="{count($around) + 1}"/>
      </message>
    </xsl:for-each>
  </xsl:variable>
  <xsl:variable name="messages" select="exsl:node-set($message-list)/*"/>
</xsl:stylesheet>
