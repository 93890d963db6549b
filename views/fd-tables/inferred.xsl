<?xml version="1.0" encoding="UTF-8"?>
<!--
  For a trace without the fd-tables probes: puts the tables that the model infers from system calls into the form
  that those probes give, so that the rest of the view need not know.
-->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:td="urn:tracedeck:view"
                xmlns:exsl="http://exslt.org/common">
  <xsl:variable name="inferred" select="not($data/event/field[@name = 'fds' or @name = 'gone' or @name = 'user_stack' and ../@name = '__fput_entry'])"/>
  <xsl:variable name="rebuilt"><xsl:apply-templates select="$data/files[$inferred]" mode="rebuild"/></xsl:variable>
  <xsl:variable name="state" select="$data[not($inferred)] | exsl:node-set($rebuilt)/data"/>
  <xsl:variable name="event" select="$state/event"/>
  <xsl:variable name="previous" select="$state/previous"/>

  <!-- The current table, and as many of its nearest small neighbours as fit beside it. -->
  <xsl:variable name="own" select="$data/files/*/table[@current]/@id"/>
  <xsl:variable name="neighbours" select="$data/files/before/table[not(@id = $own)][not(descriptor[9])]"/>
  <xsl:variable name="room" select="28 - count($data/files/after/table[@id = $own]/descriptor) - 2 * count($data/files/after/table[@id = $own])"/>
  <xsl:variable name="chosen" select="$own | $neighbours[1][count(descriptor) + 2 &lt;= $room]/@id
                                      | $neighbours[2][count($neighbours[position() &lt; 3]/descriptor) + 4 &lt;= $room]/@id"/>

  <xsl:template match="files" mode="rebuild">
    <xsl:variable name="selected" select="../event"/>
    <xsl:variable name="given" select="call/event/field"/>
    <xsl:variable name="call" select="concat(' ', call/@name, ' ')"/>
    <xsl:variable name="probe">
      <xsl:choose>
        <xsl:when test="contains($selected/@name, 'process_fork')">copy_process_return</xsl:when>
        <xsl:when test="contains($selected/@name, 'process_exec')">do_close_on_exec_return</xsl:when>
        <xsl:when test="contains($selected/@name, 'process_exit')">exit_files_return</xsl:when>
        <xsl:when test="$call = ' execve '">program_started</xsl:when>
        <xsl:when test="contains(' open openat openat2 creat ', $call)">do_sys_openat2_return</xsl:when>
        <xsl:when test="contains(' pipe pipe2 ', $call) and $selected/field/item">do_pipe2_return</xsl:when>
        <xsl:when test="contains(' dup2 dup3 ', $call)">do_dup2_return</xsl:when>
        <xsl:when test="$call = ' close '">close_fd_return</xsl:when>
        <xsl:when test="contains(' read write ', $call)">ksys_<xsl:value-of select="call/@name"/>_return</xsl:when>
        <xsl:when test="$call = ' fcntl ' and not(contains(' 0 2 4 1030 ', concat(' ', $given[@name = 'cmd'], ' ')))">other</xsl:when>
        <xsl:when test="call">syscall_exit_<xsl:value-of select="call/@name"/></xsl:when>
        <xsl:otherwise>other</xsl:otherwise>
      </xsl:choose>
    </xsl:variable>
    <data>
      <event name="{$probe}" symbol="{substring-before($probe, '_return')}" tid="{$selected/@tid}" call="{td:choose(call, call/@name, $selected/@symbol)}">
        <field name="table"><xsl:value-of select="td:choose(after/table/@current, after/table[@current]/@id, $own)"/></field>
        <field name="filename"><xsl:value-of select="call/@path"/></field>
        <field name="shared"><xsl:value-of select="number(before/table[@current]/@id = after/table[@current]/@id)"/></field>
        <field name="gone"><xsl:value-of select="$selected/@tid"/></field>
        <xsl:for-each select="$given[contains(' fd fildes newfd ', concat(' ', @name, ' '))]"><field name="fd"><xsl:value-of select="."/></field></xsl:for-each>
        <xsl:for-each select="$selected/field[@name = 'fildes' or @name = 'socket']/item">
          <field name="{td:choose(position() = 1, 'reader', 'writer')}"><xsl:value-of select="."/></field>
        </xsl:for-each>
        <xsl:copy-of select="$selected/field[@name = 'ret' or @name = 'child_tid' or @name = 'child_pid']"/>
        <xsl:for-each select="$given[contains(' count cmd arg offset whence ', concat(' ', @name, ' '))]">
          <field name="{@name}"><xsl:value-of select="td:decimal(.)"/></field>
        </xsl:for-each>
      </event>
      <history name="dup2"><event><xsl:copy-of select="$given[@name = 'oldfd']"/></event></history>
      <xsl:apply-templates select="after" mode="rebuild"/>
      <previous><event/><xsl:apply-templates select="before" mode="rebuild"/></previous>
    </data>
  </xsl:template>

  <xsl:template match="before | after" mode="rebuild">
    <xsl:variable name="shown" select="table[@id = $chosen]"/>
    <xsl:variable name="other" select="../before[current()/self::after] | ../after[current()/self::before]"/>
    <xsl:variable name="change" select="td:choose(self::after, 'added', 'removed')"/>
    <latest name="tables">
      <xsl:for-each select="$shown">
        <event key="{@id}" since="{@since}" complete="{@complete}">
          <field name="fds">
            <xsl:for-each select="descriptor">
              <item>
                <field name="fd"><xsl:value-of select="@fd"/></field>
                <field name="file">f<xsl:value-of select="@file"/></field>
                <field name="cloexec"><xsl:value-of select="number(@cloexec = 'true')"/></field>
              </item>
            </xsl:for-each>
          </field>
          <xsl:if test="@omitted > 0"><field name="marks"><item><field label="fds"/></item></field></xsl:if>
        </event>
      </xsl:for-each>
    </latest>
    <latest name="threads">
      <xsl:for-each select="$shown/thread">
        <item key="{@tid}">
          <xsl:if test="not(@tid = $other/table/thread/@tid)"><xsl:attribute name="change"><xsl:value-of select="$change"/></xsl:attribute></xsl:if>
          <field name="table"><xsl:value-of select="../@id"/></field>
          <field name="pid"><xsl:value-of select="@pid"/></field>
          <field name="comm"><xsl:value-of select="@comm"/></field>
        </item>
      </xsl:for-each>
    </latest>
    <latest name="files">
      <xsl:for-each select="file[@id = ../../*/table[@id = $chosen]/descriptor/@file]">
        <item key="f{@id}" since="{@since}">
          <xsl:if test="not(@id = $other/file/@id)"><xsl:attribute name="change"><xsl:value-of select="$change"/></xsl:attribute></xsl:if>
          <field name="pos"><xsl:value-of select="td:choose(@position, @position, td:choose(@kind = 'file' or @kind = 'unknown', '?', '–'))"/></field>
          <xsl:if test="@flags"><field name="flags"><xsl:value-of select="@flags"/></field></xsl:if>
          <field name="refs"><xsl:value-of select="@descriptors"/></field>
          <field name="path"><xsl:value-of select="td:choose(@name, @name, td:choose(@kind = 'pipe', 'pipe:', td:choose(@kind = 'socket', 'socket', 'unknown')))"/></field>
          <field name="inode">n<xsl:value-of select="@node"/></field>
          <field name="mode"><xsl:value-of select="4096 * td:choose(@kind = 'pipe', 1, td:choose(@kind != 'file', 0, td:choose(starts-with(@name, '/dev/'), 2, 8)))"/></field>
        </item>
      </xsl:for-each>
    </latest>
  </xsl:template>
</xsl:stylesheet>
