<?xml version="1.0" encoding="UTF-8"?>
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:td="urn:tracedeck:view"
                xmlns:func="http://exslt.org/functions" xmlns:call="urn:tracedeck:call" extension-element-prefixes="func">
  <xsl:import href="tracedeck:library"/>

  <xsl:variable name="call" select="$data/calls/call[@current]"/>
  <xsl:variable name="is-entry" select="contains($event/@site, 'entry')"/>
  <xsl:variable name="is-syscall" select="starts-with($event/@site, 'syscall')"/>
  <xsl:variable name="entry" select="td:choose($is-entry, $event, $call/event[@role = 'entry'])"/>
  <xsl:variable name="return" select="td:choose($is-entry, $call/event[@role = 'return'], $event)"/>
  <xsl:variable name="function" select="td:choose($event/@symbol, $event/@symbol, td:choose($entry/@symbol, $entry/@symbol, $event/@name))"/>
  <xsl:variable name="during" select="$data/history/event[@rank > $entry/@rank and @rank &lt; $return/@rank]"/>
  <xsl:variable name="ret" select="$return/field[@name = 'ret']"/>
  <xsl:variable name="caller" select="($entry | $return)/context/field[@name = 'caller']"/>

  <!-- A list's length comes before it as a field of its own, and the recorder's marks are shown on the fields they name. -->
  <func:function name="call:fields">
    <xsl:param name="of"/>
    <func:result select="$of/field[@name != 'ret' and @name != 'marks'][@name != concat('_', following-sibling::field[1]/@name, '_length')]"/>
  </func:function>

  <!-- The recorder reads a string again at return if its page was absent. LTTng gives user addresses in decimal. -->
  <func:function name="call:value">
    <xsl:variable name="again" select="$during[../@name = 'reread']/field[@name = current()/@name][current() = '']"/>
    <xsl:variable name="problem" select="../field[@name = 'marks']/item[field[@name = 'field']/@label = current()/@name]
                                         /field[@name = 'problem']/@label"/>
    <xsl:choose>
      <xsl:when test="$again"><func:result select="td:display($again)"/></xsl:when>
      <xsl:when test="$problem = 'unreadable'"><func:result select="'(unreadable)'"/></xsl:when>
      <xsl:when test="item/field">
        <func:result select="concat('a list of ', @count, td:choose($problem, ' and more', ''))"/>
      </xsl:when>
      <xsl:when test="$is-syscall and not(@type) and . > 90000000000000 and . &lt; 140737488355328"><func:result select="td:hex(.)"/></xsl:when>
      <xsl:otherwise><func:result select="concat(td:display(.), td:choose($problem, '…', ''))"/></xsl:otherwise>
    </xsl:choose>
  </func:function>

  <xsl:template match="id('caller-name')">
    <xsl:choose>
      <xsl:when test="$caller and not($is-syscall)">
        <td:draw text="substring-before(concat(td:display($caller), ' '), ' ')" tooltip="td:display($caller)"/>
      </xsl:when>
      <xsl:otherwise><td:draw text="td:choose(@comm, @comm, 'an unknown thread')"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>
  <xsl:template match="id('caller-note')">
    <xsl:choose>
      <xsl:when test="$is-syscall"><td:draw text="concat('user space', td:choose(@tid, concat(', thread ', @tid), ''))"/></xsl:when>
      <xsl:when test="$data/calls/@context != 'task'"><td:draw text="concat('in ', $data/calls/@context, ' context')"/></xsl:when>
      <xsl:otherwise><td:draw show="@tid" text="concat('on behalf of ', @comm, ', thread ', @tid)"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>
  <xsl:template match="id('callee-note')">
    <td:draw text="td:choose($is-syscall, 'system call', concat('function in ', td:choose(@module, @module, 'the kernel')))"/>
  </xsl:template>

  <xsl:template match="id('entry')"><td:draw link="$entry/@rank" highlight="$is-entry" class="{td:choose($entry, '', 'td-muted')}"/></xsl:template>
  <xsl:template match="id('entry-label')">
    <xsl:choose>
      <xsl:when test="$entry"><td:draw text="concat('calls', td:choose($entry/@cpu, concat(' on CPU ', $entry/@cpu), ''))"/></xsl:when>
      <xsl:when test="$ret = 0 and contains(' clone clone3 fork vfork ', concat(' ', $function, ' '))">
        <td:draw text="'its parent made the call'"/>
      </xsl:when>
      <xsl:otherwise><td:draw text="'the entry is not in the trace'"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>
  <xsl:template match="id('no-arguments')"><td:draw show="$entry" hide="call:fields($entry)"/></xsl:template>
  <xsl:template match="id('outputs')"><td:draw show="call:fields($return)"/></xsl:template>
  <xsl:template match="id('arguments') | id('output-fields')">
    <xsl:variable name="table" select="@id"/>
    <td:table repeat="call:fields(td:choose($table = 'arguments', $entry, $return))">
      <td:column text="@name" class="td-muted" width="112"/>
      <td:column text="call:value()" width="280" cut="middle"/>
    </td:table>
  </xsl:template>

  <xsl:template match="id('return')"><td:draw link="$return/@rank" highlight="not($is-entry)"/></xsl:template>
  <xsl:template match="id('result')">
    <xsl:choose>
      <xsl:when test="not($return)"><td:draw class="td-muted" text="'the return is not in the trace'"/></xsl:when>
      <xsl:when test="td:errno-text($ret)">
        <td:draw class="td-red" text="concat(td:errno($ret), ' (', td:subtract(td:and($ret, 4095), 4096), '): ', td:errno-text($ret))"/>
      </xsl:when>
      <xsl:otherwise><td:draw text="concat('returns ', td:display($ret))"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template match="id('time')"><td:draw show="$call/@duration_ns"/></xsl:template>
  <xsl:template match="id('switch')"><td:draw item="$during[../@name = 'switches']" link="@rank"/></xsl:template>

  <xsl:template match="id('enclosing')"><td:draw show="$data/calls/call[not(@current)]"/></xsl:template>
  <xsl:template match="id('open-call')">
    <td:draw repeat="$data/calls/call" key="event/@rank" stack="right" gap="6" wrap="588" link="event/@rank"
             class="{td:choose(@current, 'td-blue', '')}"/>
  </xsl:template>
</xsl:stylesheet>
