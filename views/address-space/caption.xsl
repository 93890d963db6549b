<?xml version="1.0" encoding="UTF-8"?>
<!-- What the event did, as "headline|lesson". A fault is told by how it changed the page-table entry. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:td="urn:tracedeck:view"
                xmlns:my="urn:tracedeck:address-space">
  <xsl:variable name="who" select="concat($event/@comm, ' ', $owner)"/>
  <xsl:variable name="at" select="$event/field[@name = 'address']"/>
  <xsl:variable name="size" select="td:size($event/field[@name = 'len'])"/>

  <xsl:template match="event" mode="caption">
    <xsl:variable name="file" select="field[@name = 'filename']"/>
    <xsl:choose>
      <xsl:when test="contains(@name, '_fault')"><xsl:apply-templates select="." mode="fault"/></xsl:when>
      <xsl:when test="contains(@name, '_mmap')"><xsl:value-of select="concat($who, ' maps ', $size, ' at ', $at)"/>|A mapping only reserves addresses. Its pages get frames when they are first touched.</xsl:when>
      <xsl:when test="contains(@name, '_munmap')"><xsl:value-of select="concat($who, ' unmaps ', $size, ' at ', $at)"/>|Those addresses are no longer valid, and frames that nothing else uses are freed.</xsl:when>
      <xsl:when test="contains(@name, '_mprotect')"><xsl:value-of select="concat($who, ' changes the access to ', $size, ' at ', $at)"/>|All of a mapping has the same access, so changing a part of one splits it.</xsl:when>
      <xsl:when test="contains(@name, '_mremap')"><xsl:value-of select="concat($who, ' remaps memory to ', $at)"/>|Pages that move keep their frames: only the page tables change.</xsl:when>
      <xsl:when test="contains(@name, '_brk')"><xsl:value-of select="concat($who, ' moves the end of its heap to ', td:hex(td:add($at, 1)))"/>|brk only resizes the mapping. New pages get frames when they are first touched.</xsl:when>
      <xsl:when test="contains(@name, '_fork')"><xsl:value-of select="$who"/> forks|Its private pages are write-protected first, so that the next write to each one faults.</xsl:when>
      <xsl:when test="contains(@name, '_child')">The child, <xsl:value-of select="$owner"/>, starts with a copy of the mappings|No page is copied: both page tables point to the same frames.</xsl:when>
      <xsl:when test="contains(@name, '_exec')"><xsl:value-of select="concat($owner, ' executes ', $file)"/>|exec drops every mapping. The new address space holds only a stack with the arguments.</xsl:when>
      <xsl:when test="contains(@name, '_loaded')"><xsl:value-of select="concat($owner, ' is ready to run ', $file)"/>|The program is mapped, not read in: its pages come as it touches them.</xsl:when>
      <xsl:otherwise><xsl:value-of select="$who"/> exits|Its mappings go, and so do the frames that nothing else uses.</xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template match="event" mode="fault">
    <xsl:variable name="flags" select="field[@name = 'flags']"/>
    <xsl:variable name="old" select="field[@name = 'old_pte']"/>
    <xsl:variable name="new" select="field[@name = 'new_pte']"/>
    <xsl:variable name="writes" select="td:and($flags, 1)"/>
    <xsl:variable name="area" select="$current/field[@name = 'areas']/item[my:holds(., $address)]"/>
    <xsl:variable name="kind" select="$area/field[@name = 'kind']"/>
    <xsl:value-of select="concat(td:choose(td:and($flags, 64), $who, 'The kernel'),
                                 td:choose($writes, ' writes to ', td:choose(td:and($flags, 256), ' runs code at ', ' reads ')), $at, ': ')"/>
    <xsl:choose>
      <xsl:when test="td:and(field[@name = 'outcome'], 1024)">a page fault|It had to wait, as for a disk, and will be tried again.</xsl:when>
      <xsl:when test="not(td:and($new, 1))">a page fault|It left no page at that address.</xsl:when>
      <xsl:when test="td:and($old, 1) and my:frame($old) != my:frame($new) and my:is-zeros($old, $area)">a new frame|The page showed the shared frame of zeros. Now it needs one of its own.</xsl:when>
      <xsl:when test="td:and($old, 1) and my:frame($old) != my:frame($new)">copy on write|Frame <xsl:value-of select="my:frame($old)"/> was shared, so the writer gets a copy of its own, in frame <xsl:value-of select="my:frame($new)"/>.</xsl:when>
      <xsl:when test="td:and($old, 1) and (td:and($old, 2) or not($writes))">a spurious fault|The page was already there.</xsl:when>
      <xsl:when test="td:and($old, 1) and td:and($area/field[@name = 'access'], 8)">no copy|The mapping is shared. The kernel notes that the page is dirty and makes it writable.</xsl:when>
      <xsl:when test="td:and($old, 1)">no copy needed|Nothing else uses frame <xsl:value-of select="my:frame($old)"/> any more, so it is just made writable again.</xsl:when>
      <xsl:when test="td:number($old) != 0">a page fault|The page had been swapped out or was being moved, and is brought back.</xsl:when>
      <xsl:when test="$kind = 2">a page fault|The kernel maps in a page that it provides itself.</xsl:when>
      <xsl:when test="$kind = 1 and $writes and not(td:and($area/field[@name = 'access'], 8))">a private copy|The file's page is copied to frame <xsl:value-of select="my:frame($new)"/>, so the file itself does not change.</xsl:when>
      <xsl:when test="$kind = 1 and td:and(field[@name = 'outcome'], 4)">a major fault|The page is read from its file into the page cache, and mapped from there.</xsl:when>
      <xsl:when test="$kind = 1">a page of a file|The page is mapped from the page cache, with no copy.</xsl:when>
      <xsl:when test="my:is-zeros($new, $area)">the zero page|A page that was never written shows the one frame of zeros that all processes share.</xsl:when>
      <xsl:otherwise>a new frame|This is the first touch of the page, so the kernel gives it frame <xsl:value-of select="my:frame($new)"/>, filled with zeros.</xsl:otherwise>
    </xsl:choose>
  </xsl:template>
</xsl:stylesheet>
