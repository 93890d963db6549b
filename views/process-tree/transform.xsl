<?xml version="1.0" encoding="UTF-8"?>
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:td="urn:tracedeck:view"
                xmlns:exsl="http://exslt.org/common" xmlns:math="http://exslt.org/math" xmlns="http://www.w3.org/2000/svg">
  <xsl:import href="tracedeck:library"/>

  <xsl:variable name="now" select="string($event/@rank)"/>
  <xsl:variable name="processes" select="$data/threads/process"/>
  <xsl:variable name="waited-for" select="string($event/field[@name = 'ret'])"/>
  <xsl:variable name="subject" select="($processes/thread[(@born | @exec | @exit) = $now or @tid = $waited-for])[1]"/>
  <xsl:variable name="is-thread" select="$subject/@tid != $subject/../@pid"/>
  <xsl:variable name="zombies" select="$data/latest[@name = 'zombies']/event/@key"/>

  <!-- Four generations fit: the subject's process with three above it, or with two above and its children. -->
  <xsl:variable name="focus" select="$subject/.."/>
  <xsl:variable name="parent" select="$processes[@pid = $focus/@ppid]"/>
  <xsl:variable name="grandparent" select="$processes[@pid = $parent/@ppid]"/>
  <xsl:variable name="is-leaf" select="not($is-thread or $processes/@ppid = $focus/@pid)"/>
  <xsl:variable name="line" select="$focus | $parent | $grandparent | $processes[$is-leaf][@pid = $grandparent/@ppid]"/>
  <xsl:variable name="root" select="$line[not(@ppid = $line/@pid)]"/>
  <xsl:variable name="first" select="$processes[@ppid = $root/@pid]"/>
  <xsl:variable name="second" select="$processes[@ppid = $first/@pid]"/>

  <!-- Of a large family: the living that were born in the trace, then the dead, then the old; the newest first. -->
  <xsl:variable name="picks">
    <xsl:for-each select="$first | $second | $processes[@ppid = $second/@pid]">
      <xsl:sort select="2 * (@born and not(@exit)) + boolean(@exit)" data-type="number" order="descending"/>
      <xsl:sort select="math:max(@born | @exit)" data-type="number" order="descending"/>
      <xsl:if test="position() &lt;= 7"><pick pid="{@pid}" ppid="{@ppid}"/></xsl:if>
    </xsl:for-each>
  </xsl:variable>
  <xsl:variable name="picked" select="$processes[@pid = exsl:node-set($picks)/*/@*]"/>
  <xsl:variable name="shown" select="$line | $picked | $first[@pid = $picked/@ppid]"/>
  <xsl:variable name="dead" select="$shown[not(thread[not(@exit)])]"/>

  <xsl:template match="id('caption')">
    <xsl:variable name="who" select="concat($focus/@comm, ' ', $focus/@pid)"/>
    <xsl:variable name="actor" select="concat($event/@comm, ' ', $event/@tid)"/>
    <xsl:variable name="words">
      <xsl:choose>
        <xsl:when test="not($subject)"><xsl:value-of select="$actor"/> has waited for <xsl:value-of select="$waited-for"/>|The trace says nothing else about that child.</xsl:when>
        <xsl:when test="$subject/@born = $now and $is-thread"><xsl:value-of select="$who"/> starts thread <xsl:value-of select="$subject/@tid"/>|A thread is no new process: it shares its process's ID, memory and files.</xsl:when>
        <xsl:when test="$subject/@born = $now"><xsl:value-of select="concat($parent/@comm, ' ', $parent/@pid, ' forks ', $focus/@pid)"/>|The child starts as a copy of its parent: the same program, with a new process ID.</xsl:when>
        <xsl:when test="$subject/@exec = $now"><xsl:value-of select="concat($focus/@pid, ' executes ', $event/field[@name = 'filename'])"/>|exec replaces the program. The process keeps its ID and its place in the tree.</xsl:when>
        <xsl:when test="$is-thread">Thread <xsl:value-of select="concat($subject/@tid, ' of ', $who)"/> exits|A process lives until its last thread has exited.</xsl:when>
        <xsl:when test="$subject/@exit = $now and $focus/thread[not(@exit)]">The main thread of <xsl:value-of select="$who"/> exits|A process lives until its last thread has exited.</xsl:when>
        <xsl:when test="$subject/@exit = $now"><xsl:value-of select="$who"/> exits|It gives up its memory and files, and stays as a zombie until its parent waits for it.</xsl:when>
        <xsl:when test="$subject/@exit"><xsl:value-of select="concat($actor, ' reaps ', $who)"/>|wait returns the child's exit status. The zombie is gone, and its ID is free again.</xsl:when>
        <xsl:otherwise><xsl:value-of select="concat($actor, ' hears from ', $who)"/>|wait also reports a child that has stopped or continued.</xsl:otherwise>
      </xsl:choose>
    </xsl:variable>
    <td:draw item="exsl:node-set($words)"/>
  </xsl:template>
  <xsl:template match="id('headline')"><td:draw text="substring-before(., '|')"/></xsl:template>
  <xsl:template match="id('lesson')"><td:draw text="substring-after(., '|')"/></xsl:template>

  <xsl:template match="id('tree')"><xsl:apply-templates select="$root" mode="family"/></xsl:template>

  <xsl:template match="process" mode="family">
    <xsl:variable name="is-dead" select="@pid = $dead/@pid"/>
    <xsl:variable name="is-gone" select="$is-dead and not(@pid = $zombies) and not(@exit = $now)"/>
    <xsl:variable name="is-subject" select="@pid = $subject/@tid"/>
    <g>
      <td:draw use="process" key="@pid" highlight="$is-subject" link="math:max(@born | @exec | @exit)"
               class="{td:choose($is-gone, 'td-dashed td-muted', td:choose($is-dead, 'td-red', td:choose(thread/@state = 'running', 'td-green', 'td-blue')))}"/>
      <g td:stack="down" td:gap="7" transform="translate(172 0)">
        <xsl:for-each select="$subject[$is-thread][../@pid = current()/@pid]"><td:draw use="thread" key="@tid" highlight="true()"/></xsl:for-each>
        <xsl:apply-templates select="$shown[@ppid = current()/@pid]" mode="family"/>
      </g>
    </g>
    <td:draw use="forked" key="@pid" td:from="card-{@ppid}" td:to="card-{@pid}" show="@pid != $root/@pid" highlight="@born = $now"
             class="{td:choose($is-gone or @ppid = $dead/@pid, 'td-dashed', '')}"/>
    <td:draw use="forked" key="'thread'" td:from="card-{@pid}" td:to="pill-{$subject/@tid}" show="$is-thread and @pid = $focus/@pid"/>
  </xsl:template>

  <xsl:template match="id('state')">
    <xsl:variable name="process" select="td:item()"/>
    <xsl:variable name="alive" select="$process/thread[not(@exit)]"/>
    <xsl:variable name="running" select="$alive[@state = 'running']"/>
    <xsl:choose>
      <xsl:when test="$running"><td:draw text="concat('runs on CPU ', $running/@cpu)"/></xsl:when>
      <xsl:when test="$alive/@state = 'runnable'"><td:draw text="'ready to run'"/></xsl:when>
      <xsl:when test="$alive/@wait = 'stopped'"><td:draw text="'stopped'"/></xsl:when>
      <xsl:when test="$alive/@state = 'blocked'"><td:draw text="concat('asleep', td:choose($alive[1]/@syscall, ' in ', ''), $alive[1]/@syscall)"/></xsl:when>
      <xsl:when test="$alive"><td:draw text="'alive'"/></xsl:when>
      <xsl:when test="$process/thread/@exit = $now"><td:draw text="'exits'"/></xsl:when>
      <xsl:when test="not($data/history[@name = 'reaping']/event)"><td:draw text="'has exited'"/></xsl:when>
      <xsl:otherwise><td:draw text="td:choose(@pid = $zombies, 'zombie', 'reaped')"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- The model leaves out the least active threads of a very large system, so these counts are then lower bounds. -->
  <xsl:template match="id('note')">
    <xsl:variable name="pid" select="string(td:item()/@pid)"/>
    <xsl:variable name="threads" select="count(td:item()/thread[not(@exit)])"/>
    <xsl:variable name="hidden" select="count($processes[@ppid = $pid][not(@exit)]) - count($shown[@ppid = $pid][not(@exit)])"/>
    <xsl:variable name="least" select="td:choose($data/threads/@omitted > 0, '≥ ', '')"/>
    <xsl:variable name="notes">
      <xsl:if test="$threads and $dead/@pid = td:item()/@ppid">, orphan</xsl:if>
      <xsl:if test="$threads > 1">, <xsl:value-of select="concat($least, $threads)"/> threads</xsl:if>
      <xsl:if test="$hidden">, <xsl:value-of select="concat($least, $hidden, td:choose($hidden = 1, ' more child', ' more children'))"/></xsl:if>
    </xsl:variable>
    <td:draw show="string($notes)" text="substring($notes, 3)"/>
  </xsl:template>
</xsl:stylesheet>
