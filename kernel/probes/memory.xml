<probes name="memory">
  <description>Mappings, page faults, copy-on-write, and the kernel's own allocations.</description>

  <labels name="access">
    <flag value="0x1" label="VM_READ"/>
    <flag value="0x2" label="VM_WRITE"/>
    <flag value="0x4" label="VM_EXEC"/>
    <flag value="0x8" label="VM_SHARED"/>
    <flag value="0x100" label="VM_GROWSDOWN"/>
  </labels>

  <group name="space">
    <field name="mm" from="$current->mm">
      <description>The address space. Threads share one.</description>
    </field>
    <list name="mappings" from="$current->mm" max="128">
      <field name="start" from="$item->vm_start" base="16"/>
      <field name="end" from="$item->vm_end" base="16"/>
      <field name="flags" from="$item->vm_flags" base="16" labels="access"/>
      <field name="path" from="$item->vm_file" as="path" max="255"/>
    </list>
  </group>

  <function name="vm_mmap_pgoff">
    <description>Adds a mapping to the address space. No page is filled until it is touched.</description>
    <entry>
      <field name="path" from="file" as="path"/>
      <field name="addr" base="16"/>
      <field name="len"/>
      <field name="prot" base="16" labels="protections"/>
      <field name="flags" from="flag" base="16" labels="mmap-flags"/>
      <field name="pgoff"/>
    </entry>
    <return><field name="ret" from="$return" base="16"/><use group="space"/></return>
  </function>

  <function name="__vm_munmap">
    <description>Removes a range from the address space.</description>
    <entry><field name="start" base="16"/><field name="len"/></entry>
    <return><result/><use group="space"/></return>
  </function>

  <function name="do_brk_flags">
    <description>Grows the heap.</description>
    <entry><field name="addr" base="16"/><field name="len"/></entry>
    <return><result/><use group="space"/></return>
  </function>

  <function name="handle_mm_fault">
    <description>Handles a page fault: finds, fills or copies the page.</description>
    <entry>
      <field name="address" base="16"/>
      <field name="flags" flags="fault_flag"/>
      <field name="start" from="vma->vm_start" base="16"/>
      <field name="path" from="vma->vm_file" as="path"/>
    </entry>
    <return><field name="ret" from="$return" flags="vm_fault_reason"/></return>
  </function>

  <function name="do_wp_page">
    <description>Handles a write to a write-protected page, by copying it if it is still shared.</description>
    <entry><field name="address" from="vmf->address" base="16"/></entry>
  </function>

  <tracepoint name="kmalloc" event="kmem_kmalloc">
    <description>The kernel allocates memory for itself.</description>
    <field name="call_site" as="symbol"/>
    <field name="ptr"/>
    <field name="bytes_req"/>
    <field name="bytes_alloc"/>
    <field name="gfp_flags" base="16"/>
  </tracepoint>

  <tracepoint name="kfree" event="kmem_kfree" if="ptr">
    <description>The kernel frees memory from kmalloc.</description>
    <field name="call_site" as="symbol"/>
    <field name="ptr"/>
  </tracepoint>

  <tracepoint name="mm_page_alloc" event="kmem_mm_page_alloc">
    <description>The page allocator hands out 2^order pages.</description>
    <field name="page"/>
    <field name="order"/>
    <field name="gfp_flags" base="16"/>
    <field name="migratetype"/>
  </tracepoint>

  <tracepoint name="mm_page_free" event="kmem_mm_page_free">
    <description>The page allocator takes back 2^order pages.</description>
    <field name="page"/>
    <field name="order"/>
  </tracepoint>
</probes>
