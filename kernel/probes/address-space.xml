<probes name="address-space">
  <description>A process's mappings and page tables after each change, for the view of that name. x86-64 only.</description>

  <!-- The walk down the page tables. Bit 0 of an entry says that it is present, and bit 7 that it is a huge page. -->
  <define name="ram" as="(u64 *)page_offset_base"/>
  <define name="frame_bits" as="0xffffffffff000"/>
  <define name="pgd_of(m, a)" as="((u64 *)m->pgd)[a >> pgdir_shift &amp; 511]"/>
  <define name="p4d_of(m, a)"
          as="pgdir_shift == 39 ? pgd_of(m, a) : ram[(pgd_of(m, a) &amp; frame_bits) / 8 + (a >> 39 &amp; 511)]"/>
  <define name="pud_of(m, a)" as="ram[(p4d_of(m, a) &amp; frame_bits) / 8 + (a >> 30 &amp; 511)]"/>
  <define name="pmd_of(m, a)" as="ram[(pud_of(m, a) &amp; frame_bits) / 8 + (a >> 21 &amp; 511)]"/>
  <define name="has_pmd(m, a)"
          as="pgd_of(m, a) &amp; 1 and p4d_of(m, a) &amp; 1 and (pud_of(m, a) &amp; 0x81) == 1 and pmd_of(m, a) &amp; 1"/>
  <define name="pte_of(m, a)"
          as="pmd_of(m, a) &amp; 0x80 ? pmd_of(m, a) + (a &amp; 0x1ff000) : ram[(pmd_of(m, a) &amp; frame_bits) / 8 + (a >> 12 &amp; 511)]"/>
  <define name="pte_or_0(m, a)" as="has_pmd(m, a) ? pte_of(m, a) : 0"/>

  <define name="is_special" as="(u64)area->vm_ops == (u64)&amp;special_mapping_vmops"/>
  <define name="area_kind"
          as="area->vm_file ? 1 : is_special ? 2
              : area->vm_start &lt; area->vm_mm->brk and area->vm_end > area->vm_mm->start_brk ? 3
              : area->vm_flags &amp; 0x100 ? 4 : 0"/>
  <define name="area_name"
          as="area->vm_file ? (char *)area->vm_file->f_path.dentry->d_name.name
              : is_special ? *(char **)area->vm_private_data : (char *)&amp;empty_zero_page"/>
  <define name="area_pages" as="(area->vm_end - area->vm_start) >> 12"/>
  <define name="listed_pages" as="area->vm_flags &amp; 2 and area_pages &lt;= 64 ? area_pages : 0"/>
  <define name="page_address" as="area->vm_start + (u64)$index * 4096"/>

  <labels name="access">
    <flag value="0x1" label="VM_READ"/>
    <flag value="0x2" label="VM_WRITE"/>
    <flag value="0x4" label="VM_EXEC"/>
    <flag value="0x8" label="VM_SHARED"/>
  </labels>
  <labels name="kinds">
    <enum value="0" label="anonymous"/>
    <enum value="1" label="file"/>
    <enum value="2" label="special"/>
    <enum value="3" label="heap"/>
    <enum value="4" label="stack"/>
  </labels>

  <group name="space">
    <field name="owner" from="$task->tgid"/>
    <field name="parent" from="$task->real_parent->tgid"/>
    <field name="space" from="$task->mm"><description>The struct mm_struct. Threads share one.</description></field>
    <list name="areas" from="$task->mm" item="area" max="96">
      <description>The mappings, from the lowest address up.</description>
      <field name="start" from="area->vm_start" base="16"/>
      <field name="length" from="area_pages"><description>In pages of 4 KiB.</description></field>
      <field name="access" from="area->vm_flags &amp; 15" type="u8" base="16" labels="access"/>
      <field name="kind" from="area_kind" type="u8" labels="kinds"/>
      <field name="name" from="area_name" as="kernel-string" max="40"/>
      <list name="pages" count="listed_pages" if="pte_or_0(area->vm_mm, page_address) &amp; 1">
        <description>The pages that are in memory, if the mapping is writable and at most 64 pages long.</description>
        <field name="page" from="$index" type="u8"/>
        <field name="pte" from="pte_of(area->vm_mm, page_address)" base="16">
          <description>The page-table entry: the frame from bit 12 on, and in bit 1 whether it may be written.</description>
        </field>
      </list>
    </list>
  </group>

  <function name="vm_mmap_pgoff" event="space_mmap">
    <description>Adds a mapping.</description>
    <return if="$return &lt; -4095UL">
      <field name="address" from="$return" base="16"/><field name="len"/><use group="space" task="$current"/>
    </return>
  </function>

  <function name="__vm_munmap" event="space_munmap">
    <description>Removes a range of addresses.</description>
    <return if="!$return"><field name="address" from="start" base="16"/><field name="len"/><use group="space" task="$current"/></return>
  </function>

  <function name="do_mprotect_pkey" event="space_mprotect">
    <description>Changes what may be done with a range of addresses.</description>
    <return if="!$return"><field name="address" from="start" base="16"/><field name="len"/><use group="space" task="$current"/></return>
  </function>

  <syscall name="mremap" event="space_mremap">
    <description>Resizes or moves a mapping.</description>
    <return if="(u64)$return &lt; -4095UL">
      <field name="address" from="$return" type="u64" base="16"/><use group="space" task="$current"/>
    </return>
  </syscall>

  <syscall name="brk" event="space_brk">
    <description>Moves the end of the heap.</description>
    <return if="$return == brk">
      <field name="address" from="brk - 1" base="16"><description>The heap's last byte.</description></field>
      <use group="space" task="$current"/>
    </return>
  </syscall>

  <function name="handle_mm_fault" event="space_fault">
    <description>Handles a page fault: finds, fills or copies the page.</description>
    <return if="$entry(vma->vm_mm) == $current->mm">
      <field name="address" base="16"/>
      <field name="flags" flags="fault_flag"/>
      <field name="outcome" from="$return" flags="vm_fault_reason"/>
      <field name="old_pte" from="$entry(pte_or_0(vma->vm_mm, address))" base="16"/>
      <field name="new_pte" from="pte_or_0($current->mm, address)" base="16"/>
      <use group="space" task="$current"/>
    </return>
  </function>

  <function name="copy_process" event="space_fork">
    <description>fork has copied the page tables, and write-protected the private pages in both copies.</description>
    <return if="(u64)$return &lt; -4095UL and $return->mm != $current->mm">
      <field name="child" from="$return->tgid"/><use group="space" task="$current"/>
    </return>
  </function>

  <function name="wake_up_new_task" event="space_child">
    <description>The child of a fork, just before it first runs.</description>
    <entry if="p->mm != $current->mm"><use group="space" task="p"/></entry>
  </function>

  <function name="begin_new_exec" event="space_exec">
    <description>exec has replaced the address space with one that holds only a stack.</description>
    <return if="!$return"><field name="filename" from="bprm->filename"/><use group="space" task="$current"/></return>
  </function>

  <tracepoint name="sched_process_exec" event="space_loaded">
    <description>exec has mapped the new program.</description>
    <field name="filename" from="bprm->filename"/><use group="space" task="$current"/>
  </tracepoint>

  <function name="exit_mmap" event="space_exit">
    <description>The last user of an address space has exited.</description>
    <entry if="!$current->mm">
      <field name="owner" from="$current->tgid"/>
      <field name="parent" from="$current->real_parent->tgid"/>
      <field name="space" from="mm"/>
    </entry>
  </function>
</probes>
