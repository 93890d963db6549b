<?xml version="1.0" encoding="UTF-8"?>
<!-- Steps through template.svg by mapping.xml. Templates added here override those that it imports. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:import href="tracedeck:uml"/>
  <xsl:variable name="mapping" select="document('mapping.xml')/mapping"/>
</xsl:stylesheet>
