<?xml version="1.0" encoding="UTF-8"?>
<!--
  Works out what there is to draw: $tables, each with a <slot> for each row, and $files. What this step took away
  stays for one picture, as gone="1".
-->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:td="urn:tracedeck:view"
                xmlns:exsl="http://exslt.org/common" xmlns:math="http://exslt.org/math" xmlns:str="http://exslt.org/strings">
  <xsl:key name="file" match="/data/latest[@name = 'files']/item" use="@key"/>
  <xsl:key name="drop" match="/data/latest[@name = 'drops']/event" use="@key"/>
  <xsl:key name="inode" match="/data/latest[@name = 'inodes']/item" use="@key"/>
  <xsl:key name="users" match="/data/latest[@name = 'threads']/item" use="field[@name = 'table']"/>
  <xsl:key name="descriptors" match="/data/latest[@name = 'tables']/event/field[@name = 'fds']/item" use="td:field('file', .)"/>
  <xsl:key name="old-file" match="/data/previous/latest[@name = 'files']/item" use="@key"/>
  <xsl:key name="old-fd" match="/data/previous/latest[@name = 'tables']/event/field[@name = 'fds']/item" use="concat(../../@key, ' ', td:field('fd', .))"/>
  <xsl:key name="old-inode" match="/data/previous/latest[@name = 'inodes']/item" use="@key"/>
  <xsl:key name="old-drop" match="/data/previous/latest[@name = 'drops']/event" use="@key"/>

  <xsl:variable name="live" select="$state/latest[@name = 'tables']/event[key('users', @key)]"/>
  <xsl:variable name="old-threads" select="$previous/latest[@name = 'threads']/item"/>

  <!-- The table that this step is about, and its descriptors before and after. -->
  <xsl:variable name="address" select="($event/field[@name = 'table'] | $old-threads[@key = $event/@tid]/field[@name = 'table'])[1]"/>
  <xsl:variable name="table" select="$live[@key = $address]"/>
  <xsl:variable name="old-table" select="$previous/latest[@name = 'tables']/event[@key = $address]"/>
  <xsl:variable name="fds" select="$table/field[@name = 'fds']/item"/>
  <xsl:variable name="old-fds" select="$old-table/field[@name = 'fds']/item"/>
  <xsl:variable name="open" select="$fds/field[@name = 'fd']"/>
  <xsl:variable name="held" select="$live[@key = $focus]/field[@name = 'fds']/item/field[@name = 'file']"/>
  <xsl:variable name="is-cut" select="$table/field[@name = 'marks']/item/field/@label = 'fds'"/>
  <xsl:variable name="closed" select="$old-fds[not(td:field('fd', .) = $open)][not($is-cut and td:field('fd', .) > $open[last()])]"/>
  <xsl:variable name="dropped" select="$old-fds/field[@name = 'file'][not(. = $held)]"/>
  <xsl:variable name="freed" select="$previous/latest[@name = 'files']/item[@change = 'removed']"/>

  <!-- The descriptors that the call names. -->
  <xsl:variable name="oldfd" select="$state/history[@name = 'dup2']/event[$event/@symbol = 'do_dup2']/field[@name = 'oldfd']"/>
  <xsl:variable name="named" select="$oldfd | $event/field[@name = 'fd' or @name = 'reader' or @name = 'writer']
                                     | $event[@symbol = 'do_sys_openat2']/field[@name = 'ret']"/>

  <xsl:variable name="crowded" select="count($live/field[@name = 'fds']/item) + 2 * count($live) > 28"/>
  <xsl:variable name="focus" select="td:choose($table | $old-table, $address, $live[1]/@key)"/>

  <xsl:variable name="records">
    <xsl:apply-templates mode="table" select="$live | $old-table[not($table)]"><xsl:sort select="@since" data-type="number"/></xsl:apply-templates>
    <!-- A file without descriptors is drawn as it loses the last one, and while it waits to be freed. -->
    <xsl:apply-templates mode="file" select="$freed | $state/latest[@name = 'files']/item[key('descriptors', @key) or @key = $dropped
                                                                                        or key('drop', @key)/field[@name = 'refs'] = 0]">
      <xsl:sort select="$crowded and key('descriptors', @key) and not(@key = $held or @key = $dropped or @change = 'removed')"/>
      <xsl:sort select="@since" data-type="number"/>
    </xsl:apply-templates>
  </xsl:variable>
  <xsl:variable name="picture" select="exsl:node-set($records)"/>
  <xsl:variable name="tables" select="$picture/table"/>
  <xsl:variable name="files" select="$picture/file"/>

  <xsl:variable name="colours" select="str:tokenize('td-blue td-purple td-green td-teal')"/>
  <xsl:variable name="streams" select="str:tokenize('stdin stdout stderr')"/>
  <xsl:variable name="low-numbers" select="str:tokenize('0 1 2 3 4 5 6 7 8 9')"/>

  <xsl:template mode="table" match="event">
    <xsl:variable name="is-gone" select="boolean(../parent::previous)"/>
    <xsl:variable name="users" select="td:choose($is-gone, $old-threads[field[@name = 'table'] = $address], key('users', @key))"/>
    <xsl:variable name="is-near" select="not($crowded) or @key = $focus"/>
    <xsl:variable name="turn" select="(position() - 1) mod count($colours) + 1"/>
    <xsl:variable name="rows" select="field[@name = 'fds']/item | $closed[current()/@key = $address]"/>
    <table key="{@key}-{@since}" near="{number($is-near)}" gone="{number($is-gone)}" marked="{number(@key = $address and $previous/event and
                           ($is-gone or $users/@change or $old-threads/@change = 'removed' or $event/@symbol = 'do_exit'))}"
           owner="{$users/field[@name = 'comm']} {$users/@key}" colour="{$colours[$turn]}"
           more="{count(field[@name = 'marks']/item[field/@label = 'fds'])}">
      <xsl:if test="$users[2]">
        <xsl:attribute name="sharers"><xsl:value-of select="td:choose($users[3], concat('and ', count($users) - 1, ' more threads'),
          concat(td:choose($users[2]/field[@name = 'pid'] = $users[1]/field[@name = 'pid'], 'and thread ', 'and process '), $users[2]/@key))"/></xsl:attribute>
      </xsl:if>
      <xsl:choose>
        <xsl:when test="$is-near">
          <xsl:variable name="numbers" select="$rows/field[@name = 'fd']"/>
          <xsl:variable name="last-low" select="math:max($numbers[. &lt; 10])"/>
          <xsl:apply-templates mode="slot" select="$rows | $low-numbers[. &lt; $last-low][not(. = $numbers)]">
            <xsl:with-param name="vacancy" select="td:choose(@complete = 'false', 'unknown', 'free')"/>
            <xsl:sort select="self::token | field[@name = 'fd']" data-type="number"/>
          </xsl:apply-templates>
        </xsl:when>
        <xsl:otherwise>
          <xsl:for-each select="$rows"><slot key="{td:field('fd', .)}" file="{td:field('file', .)}" cloexec="{td:field('cloexec', .)}"/></xsl:for-each>
        </xsl:otherwise>
      </xsl:choose>
    </table>
  </xsl:template>

  <xsl:template mode="slot" match="token"><xsl:param name="vacancy"/><slot key="{.}" free="1" note="{$vacancy}"/></xsl:template>
  <xsl:template mode="slot" match="previous//item"><slot key="{field[@name = 'fd']}" gone="1" marked="1" note="closed"/></xsl:template>
  <xsl:template mode="slot" match="item">
    <xsl:variable name="fd" select="number(field[@name = 'fd'])"/>
    <xsl:variable name="file" select="field[@name = 'file']"/>
    <xsl:variable name="cloexec" select="field[@name = 'cloexec']"/>
    <xsl:variable name="is-here" select="../../@key = $address"/>
    <xsl:variable name="was" select="td:choose($is-here and $old-table, key('old-fd', concat($address, ' ', $fd)), .)"/>
    <xsl:variable name="change" select="td:choose(not($was), 'new', td:choose($was/field[@name = 'file'] != $file, 'replaced', ''))"/>
    <slot key="{$fd}" file="{$file}" change="{$change}"
          marked="{number($change or $was/field[@name = 'cloexec'] != $cloexec or $is-here and $fd = $named)}"
          note="{td:choose($cloexec = 1, td:choose($fd > 99, 'cloexec', 'close-on-exec'), td:choose($change, $change, $streams[$fd + 1]))}"/>
  </xsl:template>

  <xsl:template mode="file" match="item">
    <xsl:variable name="is-gone" select="@change = 'removed'"/>
    <xsl:variable name="holders" select="key('descriptors', @key)"/>
    <xsl:variable name="drop" select="key('drop', @key)[@rank >= current()/@rank]"/>
    <xsl:variable name="pos" select="td:field('pos', .)"/>
    <xsl:variable name="path" select="td:field('path', .)"/>
    <xsl:variable name="type" select="floor(td:field('mode', .) div 4096)"/>
    <xsl:variable name="is-near" select="not($crowded and $holders) or $is-gone or @key = $held or @key = $dropped"/>
    <file key="{@key}-{@since}" address="{@key}" near="{number($is-near)}" short-pos="{td:choose($pos > 9999999, td:size($pos), $pos)}"
          refs="{td:choose($is-gone, 0, td:field('refs', td:choose($drop, $drop, .)))}" inode="{td:field('inode', .)}"
          flags="{td:choose(not(field[@name = 'flags']), '?', td:flags(td:and(td:field('flags', .), '0x203c03'),
                           'RDONLY=0/3 WRONLY=1/3 RDWR=2/3 APPEND=0x400 NONBLOCK=0x800 DSYNC=0x1000 ASYNC=0x2000 PATH=0x200000'))}">
      <xsl:attribute name="letter"><xsl:number value="position()" format="A"/></xsl:attribute>
      <xsl:attribute name="name">
        <xsl:choose>
          <xsl:when test="starts-with($path, 'pipe:')">pipe</xsl:when>
          <xsl:when test="$type = 8"><xsl:value-of select="str:tokenize($path, '/')[last()]"/></xsl:when>
          <xsl:otherwise><xsl:value-of select="$path"/></xsl:otherwise>
        </xsl:choose>
      </xsl:attribute>
      <xsl:if test="$is-near">
        <xsl:variable name="was" select="key('old-file', @key)[@since = current()/@since]"/>
        <xsl:variable name="old-drop" select="key('old-drop', @key)[@rank >= $was/@rank]"/>
        <xsl:variable name="newest" select="key('inode', td:field('inode', .))"/>
        <xsl:variable name="inode" select="td:choose($newest, $newest, .)"/>
        <xsl:variable name="details">
          <file row="{position() - 1}" gone="{number($is-gone)}" new="{number($old-table and not($was))}" holders="{count($holders)}"
                type="{$type}" path="{$path}" pos="{$pos}" octal="{td:octal(td:field('flags', .))}" ino="{td:field('ino', .)}"
                size="{td:field('size', $inode)}"/>
          <xsl:if test="$was and not($is-gone)">
            <file old-pos="{td:field('pos', $was)}" old-refs="{td:field('refs', td:choose($old-drop, $old-drop, $was))}"
                  old-flags="{td:octal(td:field('flags', $was))}"
                  old-size="{td:field('size', td:choose($newest/@change = 'changed', key('old-inode', $newest/@key), $inode))}"/>
          </xsl:if>
        </xsl:variable>
        <xsl:copy-of select="exsl:node-set($details)/file/@*"/>
      </xsl:if>
    </file>
  </xsl:template>
</xsl:stylesheet>
