<?xml version="1.0" encoding="UTF-8"?>
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:td="urn:tracedeck:view">
  <xsl:import href="tracedeck:library"/>

  <xsl:variable name="prev" select="$event/field[@name = 'prev_tid' or @name = 'prev_pid']"/>
  <xsl:variable name="next" select="$event/field[@name = 'next_tid' or @name = 'next_pid']"/>
  <xsl:variable name="turns" select="$data/history[@name = 'on-this-cpu']/event"/>
  <xsl:variable name="queue" select="$data/cpus/cpu[@id = $event/@cpu]/thread[@role = 'waiting'][@tid != 0]"/>
  <xsl:variable name="left" select="$data/history[@name = 'left']/event[$next != 0]"/>
  <xsl:variable name="wakes" select="$data/history[@name = 'woken']/event[$next != 0][not(@rank &lt; $left/@rank)]"/>

  <!-- The low seven bits kept their meaning when Linux 4.14 renumbered the rest; 128 is its idle sleep. -->
  <xsl:variable name="bits" select="td:and($event/field[@name = 'prev_state'], 255)"/>
  <xsl:variable name="was-preempted" select="$left and td:and($left/field[@name = 'prev_state'], 255) = 0"/>

  <xsl:template match="id('state')">
    <xsl:choose>
      <xsl:when test="$prev = 0"><td:draw text="'the CPU wakes up'"/></xsl:when>
      <xsl:when test="$bits = 0"><td:draw text="'is preempted'" class="td-amber"/></xsl:when>
      <xsl:when test="td:and($bits, 2)"><td:draw text="'sleeps uninterruptibly'" class="td-red"/></xsl:when>
      <xsl:when test="td:and($bits, 1)"><td:draw text="'goes to sleep'" class="td-purple"/></xsl:when>
      <xsl:when test="td:and($bits, 12)"><td:draw text="'is stopped'" class="td-red"/></xsl:when>
      <xsl:when test="$bits = 128"><td:draw text="'has no more work'" class="td-purple"/></xsl:when>
      <xsl:when test="$bits = 64"><td:draw text="'is parked or has exited'"/></xsl:when>
      <xsl:otherwise><td:draw text="'has exited'"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>
  <xsl:template match="id('blocked-in')">
    <td:draw item="$data/history[@name = 'last-call']/event[@site = 'syscall-entry'][@symbol]" link="@rank"/>
  </xsl:template>
  <xsl:template match="id('ran')"><td:draw item="$turns[last() - 1]" link="@rank"/></xsl:template>
  <xsl:template match="id('resumes')">
    <td:draw item="$data/history[@name = 'resumes']/event[$prev != 0][not(td:and($bits, 48))]" link="@rank"/>
  </xsl:template>

  <xsl:template match="id('arrival')">
    <xsl:choose>
      <xsl:when test="$next = 0"><td:draw text="'nothing else to run'"/></xsl:when>
      <xsl:when test="$wakes[@name = 'sched_wakeup_new']"><td:draw text="'runs for the first time'"/></xsl:when>
      <xsl:when test="$was-preempted"><td:draw text="'had been preempted'"/></xsl:when>
      <xsl:when test="$wakes"><td:draw text="'was woken'"/></xsl:when>
      <xsl:otherwise><td:draw text="'starts running'"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>
  <xsl:template match="id('waker')">
    <td:draw item="$wakes[@name != 'sched_wakeup'][@tid][not($was-preempted)]" link="@rank"
             text="td:choose(@tid = 0, concat('by an interrupt on CPU ', @cpu),
                             concat(td:choose(@name = 'sched_waking', 'while ', 'forked by '), @comm,
                                    td:choose(@name = 'sched_waking', ' ran', '')))"/>
  </xsl:template>
  <xsl:template match="id('waited')"><td:draw item="td:choose($was-preempted, $left, $wakes[last()])" link="@rank"/></xsl:template>
  <xsl:template match="id('away')"><td:draw item="$left[not($was-preempted)]" link="@rank"/></xsl:template>

  <xsl:template match="id('turn')">
    <td:draw repeat="$turns" move-x="99 * (position() + 5 - last())" link="@rank"
             class="{td:choose(position() = last(), 'td-green', '')}"/>
  </xsl:template>
  <xsl:template match="id('turn-length')">
    <td:draw text="td:choose(following-sibling::event, td:duration(td:subtract(following-sibling::event/@time, @time)), 'now')"/>
  </xsl:template>

  <xsl:template match="id('nobody')"><td:draw hide="$queue"/></xsl:template>
  <xsl:template match="id('waiting')">
    <td:draw repeat="$queue" key="@tid" stack="right" gap="6" wrap="588" link="@since"
             tooltip="concat('Runnable for ', td:duration(@for_ns))"/>
  </xsl:template>
</xsl:stylesheet>
