<?xml version="1.0" encoding="UTF-8"?>
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:td="urn:tracedeck:view">
  <xsl:import href="tracedeck:library"/>

  <xsl:variable name="threads" select="$data/threads/process/thread"/>
  <xsl:variable name="blocked" select="$threads[@state = 'blocked']"/>
  <xsl:variable name="moved" select="$threads[@changed]"/>
  <xsl:variable name="named" select="string($event/field[@name = 'tid' or @name = 'pid'])"/>
  <xsl:variable name="subjects" select="$moved | $threads[@tid = $named]"/>

  <!-- Four CPUs fit: the group of four in which something happens. -->
  <xsl:variable name="group" select="floor(td:choose($subjects/@cpu, $subjects/@cpu, sum($event/@cpu)) div 4)"/>
  <xsl:variable name="cpus" select="$data/cpus/cpu[floor(@id div 4) = $group]"/>
  <xsl:variable name="growth" select="td:choose($data/cpus/cpu[3], 44, 0)"/>
  <xsl:variable name="pitch" select="td:choose($growth, 32, 42)"/>

  <xsl:template match="id('caption')">
    <td:draw>
      <xsl:for-each select="$subjects">
        <xsl:sort select="@state = 'running'"/>
        <xsl:variable name="what"><xsl:apply-templates select="." mode="news"/></xsl:variable>
        <td:draw use="news" key="position()" show="position() &lt;= 2" move-y="21 * (position() - 1)" text="concat(@comm, ' ', @tid, ' ', $what)"/>
      </xsl:for-each>
    </td:draw>
  </xsl:template>
  <xsl:template match="id('news')"><td:draw hide="$subjects" text="'No thread changes its state'"/></xsl:template>

  <xsl:template match="thread" mode="news">
    <xsl:variable name="time" select="td:duration(@previous_for_ns)"/>
    <xsl:choose>
      <xsl:when test="contains($event/@name, 'migrate')">moves to CPU <xsl:value-of select="$event/field[@name = 'dest_cpu']"/></xsl:when>
      <xsl:when test="not(@changed) and @state = 'running'">is woken before it has left its CPU</xsl:when>
      <xsl:when test="not(@changed)">enters the run queue of CPU <xsl:value-of select="@cpu"/></xsl:when>
      <xsl:when test="@born = @since">is created, and will be put in a run queue</xsl:when>
      <xsl:when test="@state = 'running'">gets CPU <xsl:value-of select="@cpu"/></xsl:when>
      <xsl:when test="@state = 'exited'">leaves its CPU for the last time</xsl:when>
      <xsl:when test="@state = 'unknown'">is no longer on its CPU</xsl:when>
      <xsl:when test="@state = 'runnable'"><xsl:value-of select="td:choose(contains($event/@name, 'switch'), 'is preempted', 'is woken')"/></xsl:when>
      <xsl:when test="@wait = 'stopped'">is stopped</xsl:when>
      <xsl:when test="@wait = 'idle'">has no more work</xsl:when>
      <xsl:otherwise><xsl:value-of select="concat('blocks', td:choose(@syscall, ' in ', ''), @syscall)"/></xsl:otherwise>
    </xsl:choose>
    <xsl:if test="@changed and @previous_for_ns and @previous_state != 'unknown'"><xsl:value-of select="concat(', after ', $time, ' ', @previous_state)"/></xsl:if>
  </xsl:template>

  <xsl:variable name="is-switch" select="contains($event/@name, 'switch')"/>
  <xsl:template match="id('fork')"><td:draw highlight="$moved[@born = @since]"/></xsl:template>
  <xsl:template match="id('dispatch')"><td:draw highlight="$is-switch and $moved/@state = 'running'"/></xsl:template>
  <xsl:template match="id('preempt')"><td:draw highlight="$is-switch and $moved/@state = 'runnable'"/></xsl:template>
  <xsl:template match="id('wake')"><td:draw highlight="contains($event/@name, 'wak') and $moved/@state = 'runnable'"/></xsl:template>
  <xsl:template match="id('block')"><td:draw highlight="$moved/@state = 'blocked'"/></xsl:template>
  <xsl:template match="id('exit')"><td:draw highlight="$moved/@state = 'exited'"/></xsl:template>

  <xsl:template match="id('runnable-box') | id('running-box')"><td:draw height="{120 + $growth}"/></xsl:template>
  <xsl:template match="id('lower')"><td:draw move-y="$growth"/></xsl:template>
  <xsl:template match="id('other-cpus')"><td:draw show="$data/cpus/cpu[5]" text="concat(count($cpus), ' of ', count($data/cpus/cpu), ' CPUs')"/></xsl:template>
  <xsl:template match="id('cpu')"><td:draw repeat="$cpus" key="@id" move-y="$pitch * (@id mod 4)"/></xsl:template>
  <xsl:template match="id('queue-rest')"><td:draw show="@waiting > 2" text="concat('+', @waiting - 2)"/></xsl:template>
  <xsl:template match="id('name')"><td:draw text="@comm"/></xsl:template>
  <xsl:template match="id('vacant')">
    <td:draw hide="thread[@role = 'running']/@tid > 0" text="td:choose(thread[@role = 'running'], 'idle', 'unknown')"/>
  </xsl:template>
  <xsl:template match="id('blocked-count')">
    <td:draw text="concat(td:choose($data/threads/@omitted > 0, 'at least ', ''), count($blocked), ' in all', td:choose($blocked/@wait, '; the latest are shown', ''))"/>
  </xsl:template>

  <xsl:template match="id('thread')">
    <xsl:for-each select="$cpus">
      <xsl:variable name="y" select="$pitch * (@id mod 4)"/>
      <xsl:variable name="queue" select="thread[@role = 'waiting']"/>
      <xsl:variable name="joiner" select="$subjects[@state = 'runnable'][@cpu = current()/@id][not(@tid = $queue[1]/@tid)]"/>
      <xsl:apply-templates select="thread[@role = 'running'][@tid > 0]" mode="chip">
        <xsl:with-param name="x" select="276"/><xsl:with-param name="y" select="$y"/>
      </xsl:apply-templates>
      <xsl:apply-templates select="$queue[1]" mode="chip"><xsl:with-param name="y" select="$y"/></xsl:apply-templates>
      <xsl:apply-templates select="$joiner[1] | $queue[2][not($joiner)]" mode="chip">
        <xsl:with-param name="x" select="-119"/><xsl:with-param name="y" select="$y"/>
      </xsl:apply-templates>
    </xsl:for-each>
    <xsl:apply-templates select="$moved[@state = 'runnable'][not(@cpu)]" mode="chip">
      <xsl:with-param name="x" select="-264"/><xsl:with-param name="y" select="93 + $growth"/>
    </xsl:apply-templates>
    <xsl:call-template name="latest">
      <xsl:with-param name="of" select="$blocked[@wait = 'interruptible']"/><xsl:with-param name="x" select="-252"/><xsl:with-param name="count" select="6"/>
    </xsl:call-template>
    <xsl:call-template name="latest"><xsl:with-param name="of" select="$blocked[@wait = 'uninterruptible']"/></xsl:call-template>
    <xsl:call-template name="latest">
      <xsl:with-param name="of" select="$blocked[@wait = 'idle' or @wait = 'stopped']"/><xsl:with-param name="x" select="130"/>
    </xsl:call-template>
    <xsl:call-template name="latest">
      <xsl:with-param name="of" select="$threads[@state = 'exited']"/><xsl:with-param name="x" select="280"/>
    </xsl:call-template>
  </xsl:template>

  <!-- The threads that entered a state last, in columns of three. -->
  <xsl:template name="latest">
    <xsl:param name="of"/><xsl:param name="x" select="0"/><xsl:param name="count" select="3"/>
    <xsl:for-each select="$of">
      <xsl:sort select="@since" data-type="number" order="descending"/>
      <xsl:if test="position() &lt;= $count">
        <xsl:apply-templates select="." mode="chip">
          <xsl:with-param name="x" select="$x + 122 * (position() > 3)"/>
          <xsl:with-param name="y" select="180 + $growth + 29 * ((position() - 1) mod 3)"/>
        </xsl:apply-templates>
      </xsl:if>
    </xsl:for-each>
  </xsl:template>

  <xsl:template match="thread" mode="chip">
    <xsl:param name="x" select="0"/><xsl:param name="y"/>
    <td:draw use="thread" key="@tid" move-x="$x" move-y="$y" highlight="@tid = $subjects/@tid" link="@since"
             tooltip="concat(@comm, ' ', @tid, ': ', @state, td:choose(@syscall, ' in ', ''), @syscall, td:choose(@for_ns > 0, concat(' for ', td:duration(@for_ns)), ''))"/>
  </xsl:template>
</xsl:stylesheet>
