<?xml version="1.0" encoding="UTF-8"?>
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:td="urn:tracedeck:view">
  <xsl:import href="tracedeck:library"/>

  <xsl:variable name="function" select="td:choose($event/@symbol, $event/@symbol, $event/@name)"/>
  <xsl:variable name="is-syscall" select="starts-with($event/@site, 'syscall')"/>
  <xsl:variable name="is-entry" select="contains($event/@site, 'entry')"/>
  <xsl:variable name="same" select="$data/history[@name = 'calls']/event[@symbol = $function]"/>
  <xsl:variable name="entry" select="$same[@rank &lt;= $event/@rank][contains(@site, 'entry')][last()]"/>
  <xsl:variable name="return" select="$same[@rank >= $event/@rank][not(contains(@site, 'entry'))][1]"/>
  <xsl:variable name="ret" select="$return/field[@name = 'ret']"/>
  <xsl:variable name="failed" select="td:errno-text($ret) != ''"/>
  <xsl:variable name="caller" select="$event/context/field[@name = 'caller']"/>
  <xsl:variable name="thread" select="td:choose($event/@tid, concat($event/@comm, ' ', $event/@tid), 'unknown thread')"/>

  <xsl:template match="id('caller-name')">
    <td:draw text="td:choose($caller, td:display($caller), td:choose(@comm, @comm, 'unknown'))"/>
  </xsl:template>
  <xsl:template match="id('caller-note')">
    <td:draw text="td:choose($is-syscall, concat('user space', td:choose(@tid, concat(', thread ', @tid), '')), concat('in ', $thread))"/>
  </xsl:template>
  <xsl:template match="id('callee-note')">
    <td:draw text="td:choose($is-syscall, 'system call', concat('function in ', td:choose(@module, @module, 'the kernel')))"/>
  </xsl:template>

  <xsl:template match="id('entry')"><td:draw link="$entry/@rank" highlight="$is-entry" dim="not($entry)"/></xsl:template>
  <xsl:template match="id('entry-label')">
    <td:draw text="td:choose($entry, concat('calls on CPU ', $entry/@cpu), 'the call is not in the trace')"/>
  </xsl:template>
  <xsl:template match="id('arguments') | id('outputs')">
    <xsl:variable name="fields" select="td:choose(@id = 'arguments', $entry, $return)/field[@name != 'ret']
                                        [not(starts-with(@name, '_') and contains(@name, '_length'))]"/>
    <xsl:if test="$fields">
      <td:table repeat="$fields">
        <td:column text="@name" class="td-muted" width="110"/>
        <td:column text="td:display(.)" width="234"/>
      </td:table>
    </xsl:if>
  </xsl:template>

  <xsl:template match="id('return')"><td:draw link="$return/@rank" highlight="not($is-entry)" dim="not($return)"/></xsl:template>
  <xsl:template match="id('result')">
    <xsl:choose>
      <xsl:when test="not($return)"><td:draw text="'no return in the trace'"/></xsl:when>
      <xsl:when test="$failed">
        <td:draw class="td-red" text="concat(td:errno($ret), ' (', $ret, '): ', td:errno-text($ret))"/>
      </xsl:when>
      <xsl:otherwise><td:draw text="concat('returns ', td:display($ret))"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template match="id('time')"><td:draw show="$entry and $return"/></xsl:template>
  <xsl:template match="id('duration')"><td:draw text="td:duration(td:subtract($return/@time, $entry/@time))"/></xsl:template>
  <xsl:template match="id('paused')">
    <td:draw item="$data/history[@name = 'paused']/event[@rank > $entry/@rank and @rank &lt; $return/@rank]" link="@rank"/>
  </xsl:template>
</xsl:stylesheet>
