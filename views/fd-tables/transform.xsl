<?xml version="1.0" encoding="UTF-8"?>
<!-- Draws the records of state.xsl, under the words of captions.xml. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:td="urn:tracedeck:view"
                xmlns:dyn="http://exslt.org/dynamic">
  <xsl:import href="tracedeck:library"/>
  <xsl:include href="inferred.xsl"/>
  <xsl:include href="state.xsl"/>

  <xsl:key name="record" match="/file" use="@address"/>
  <xsl:key name="opened" match="/file[@near = 1]" use="@inode"/>
  <xsl:variable name="pitch" select="td:choose($crowded, 25, td:choose($files[5], 48, 76))"/>
  <xsl:variable name="has-marks" select="boolean($tables/slot[@marked = 1][@file])"/>

  <!-- What the captions speak of. -->
  <xsl:variable name="ret" select="$event/field[@name = 'ret']"/>
  <xsl:variable name="descriptor" select="($fds | $closed)[field[@name = 'fd'] = $named[count(. | $oldfd) > count($oldfd)]]"/>
  <xsl:variable name="file" select="$files[@address = $descriptor/field[@name = 'file'] or @address = $event/field[@name = 'file']][1]"/>
  <xsl:variable name="twins" select="$files[@inode = $file/@inode][@key != $file/@key][@refs > 0]"/>
  <xsl:variable name="what" select="td:choose($file/@name = 'pipe', 'the pipe', td:choose($file, $file/@name, 'a file'))"/>
  <xsl:variable name="made" select="$tables/slot[@change = 'new']"/>
  <xsl:variable name="closed-list" select="td:choose($closed[6], concat(count($closed), ' descriptors'),
      concat(td:choose($closed[2], 'descriptors ', 'descriptor '), td:join($closed/field[@name = 'fd'], ', ')))"/>
  <xsl:variable name="lines" select="document('captions.xml')/captions/step
      [not(@events) or contains(concat(' ', @events, ' '), concat(' ', $event/@name, ' '))]/*[not(@if) or dyn:evaluate(@if)]"/>

  <xsl:template match="id('caption')"><td:draw item="$event"/></xsl:template>
  <xsl:template match="id('inferred')"><td:draw show="$inferred"/></xsl:template>
  <xsl:template match="id('call') | id('says') | id('why')">
    <xsl:variable name="line" select="$lines[name() = current()/@id][1]"/>
    <td:draw text="td:fill(normalize-space($line))"/>
  </xsl:template>

  <xsl:template match="id('table')">
    <td:draw repeat="$tables[@near = 1]" stack="down" gap="14" highlight="@marked = 1"
             class="{@colour} {td:choose(@gone = 1, 'fd-gone', '')}"/>
  </xsl:template>
  <xsl:template match="id('table-head')"><td:draw height="{24 + 16 * count(@sharers)}"/></xsl:template>
  <xsl:template match="id('fd')">
    <td:draw repeat="slot" move-y="22 * (position() - 1) + 16 * count(../@sharers)" highlight="@marked = 1" dim="@free"
             class="{td:choose(@gone, 'fd-gone', '')}"/>
  </xsl:template>
  <xsl:template match="id('fd-key')"><td:draw text="@key"/></xsl:template>
  <xsl:template match="id('more')"><td:draw show="@more > 0" move-y="22 * count(slot) + 16 * count(@sharers)"/></xsl:template>
  <xsl:template match="id('points')">
    <td:draw repeat="$tables[@near = 1]/slot[key('record', @file)/@gone = 0]" key="concat(../@key, '-', @key)"
             td:from="dot-{../@key}-{@key}" td:to="file-box-{key('record', @file)/@key}"
             class="{../@colour} {td:choose(@marked = 1, 'fd-bold', td:choose($has-marks, 'fd-faint', ''))}"/>
  </xsl:template>

  <xsl:template match="id('file')">
    <td:draw repeat="$files[@near = 1]" move-y="$pitch * @row" class="{td:choose(@gone = 1, 'fd-gone', '')}"
             highlight="@new = 1 or @gone = 1 or @pos != @old-pos or @refs != @old-refs or @octal != @old-flags"
             tooltip="concat(@path, td:choose($inferred, ':', concat(': struct file ', @address, ',')), ' flags ', @octal, ', position ', @pos)">
      <td:draw use="file-letter" show="$crowded"/>
    </td:draw>
  </xsl:template>
  <xsl:template match="id('file-box') | id('inode-box')"><td:draw height="{td:choose($crowded, 22, 40)}"/></xsl:template>
  <xsl:template match="id('flags')"><td:draw text="@flags" move-x="20 * $crowded" td:fit="{148 - 20 * $crowded - td:width(@short-pos, 15, 'bold')}"/></xsl:template>
  <xsl:template match="id('pos')"><td:draw text="@short-pos"/></xsl:template>
  <xsl:template match="id('refs')"><td:draw text="@refs"/></xsl:template>
  <xsl:template match="id('old-pos')"><td:draw text="td:choose(@old-pos > 99999, 'moved', concat('was ', @old-pos))"/></xsl:template>
  <xsl:template match="id('old-refs')"><td:draw text="concat(td:choose(@old-refs > 9, '←', 'was '), @old-refs)"/></xsl:template>
  <xsl:template match="id('file-details')"><td:draw hide="$crowded"/></xsl:template>
  <xsl:template match="id('file-note')">
    <xsl:variable name="it" select="td:item()"/>
    <xsl:choose>
      <xsl:when test="$it/@gone = 1"><td:draw text="'freed'"/></xsl:when>
      <xsl:when test="$it/@refs > $it/@holders"><td:draw text="concat(@refs - @holders, ' held elsewhere')"/></xsl:when>
      <xsl:when test="$it/@holders = 0"><td:draw text="'no descriptor'"/></xsl:when>
      <xsl:when test="$it/@type = 1"><td:draw text="td:choose(starts-with(@flags, 'RD'), 'read end', 'write end')"/></xsl:when>
      <xsl:otherwise><td:draw text="td:choose(@new = 1, 'new', @name)"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- An inode stands level with the first of its open files. -->
  <xsl:template match="id('inode')">
    <td:draw repeat="$files[generate-id() = generate-id(key('opened', @inode))]" key="concat(@inode, '-', @ino)"
             move-y="$pitch * @row" highlight="key('opened', @inode)[@size != @old-size]"
             dim="not(key('opened', @inode)/@gone = 0)" tooltip="concat(@path, td:choose($inferred, '', ': inode '), @ino)"/>
  </xsl:template>
  <xsl:template match="id('inode-details')">
    <td:draw hide="$crowded" text="td:choose(@type = 2 or @type = 6, 'a device', td:choose($inferred, td:choose(@type = 8, @path, ''),
        concat('no. ', @ino, td:choose((@type = 8 or @type = 1) and @size >= 0, concat(', ', td:size(@size)), ''))))"/>
  </xsl:template>
  <xsl:template match="id('opens')">
    <td:draw repeat="$files[@near = 1][@gone = 0]" td:from="file-box-{@key}" td:to="inode-box-{@inode}-{@ino}"/>
  </xsl:template>

  <!-- When many other files need the room on the right, the other tables go below. -->
  <xsl:variable name="far-files" select="$files[@near = 0]"/>
  <xsl:variable name="below" select="count($far-files) > 8"/>
  <xsl:variable name="across" select="td:choose($below, 11, 7)"/>
  <xsl:template match="id('crowd')">
    <td:draw show="$tables[@near = 0]"/>
    <xsl:variable name="rows" select="count($tables[@near = 1]/slot)"/>
    <xsl:variable name="boxes" select="count($files[@near = 1])"/>
    <td:draw use="other-tables" show="$below" move-x="-660" move-y="td:choose(22 * $rows + 40 > 25 * $boxes, 22 * $rows + 40, 25 * $boxes) + 120"/>
  </xsl:template>
  <xsl:template match="id('other-tables')"><td:draw hide="$below"/></xsl:template>
  <xsl:template match="id('other-table')"><td:draw repeat="$tables[@near = 0]" class="{@colour}"/></xsl:template>
  <xsl:template match="id('other-fd')">
    <td:draw repeat="slot" move-x="57 * ((position() - 1) mod $across)" move-y="19 * floor((position() - 1) div $across)"/>
  </xsl:template>
  <xsl:template match="id('other-target')"><td:draw text="concat(@key, substring('*', 1, @cloexec), '→', key('record', @file)/@letter)"/></xsl:template>
  <xsl:template match="id('other-files')"><td:draw show="$far-files"/></xsl:template>
  <xsl:template match="id('other-file')">
    <td:draw repeat="$far-files" move-x="358 * floor((position() - 1) div 46)" move-y="19 * ((position() - 1) mod 46)"/>
  </xsl:template>
  <xsl:template match="id('other-letter')"><td:draw text="@letter"/></xsl:template>
  <xsl:template match="id('other-details')"><td:draw text="concat(@flags, ', pos ', @short-pos, ', refs ', @refs)"/></xsl:template>
  <xsl:template match="id('file-letter')"/>
</xsl:stylesheet>
