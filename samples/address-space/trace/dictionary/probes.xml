<?xml version="1.0" encoding="UTF-8"?>
<dictionary>
  <event name="space_mmap_return">
    <description>Adds a mapping.</description>
    <field name="address" type="long unsigned int" base="16"/>
    <field name="len" type="long unsigned int"/>
    <field name="owner" type="pid_t"/>
    <field name="parent" type="pid_t"/>
    <field name="space" type="struct mm_struct *" base="16">
      <description>The struct mm_struct. Threads share one.</description>
    </field>
    <field name="areas">
      <description>The mappings, from the lowest address up.</description>
    </field>
    <field name="areas.start" type="long unsigned int" base="16"/>
    <field name="areas.length" type="u64">
      <description>In pages of 4 KiB.</description>
    </field>
    <field name="areas.access" type="u8" base="16">
      <flag value="0x1" label="VM_READ"/>
      <flag value="0x2" label="VM_WRITE"/>
      <flag value="0x4" label="VM_EXEC"/>
      <flag value="0x8" label="VM_SHARED"/>
    </field>
    <field name="areas.kind" type="u8">
      <enum value="0" label="anonymous"/>
      <enum value="1" label="file"/>
      <enum value="2" label="special"/>
      <enum value="3" label="heap"/>
      <enum value="4" label="stack"/>
    </field>
    <field name="areas.name" type="char *"/>
    <field name="areas.pages">
      <description>The pages that are in memory, if the mapping is writable and at most 64 pages long.</description>
    </field>
    <field name="areas.pages.pte" type="u64" base="16">
      <description>The page-table entry: the frame from bit 12 on, and in bit 1 whether it may be written.</description>
    </field>
  </event>
  <event name="space_munmap_return">
    <description>Removes a range of addresses.</description>
    <field name="address" type="long unsigned int" base="16"/>
    <field name="len" type="size_t"/>
    <field name="owner" type="pid_t"/>
    <field name="parent" type="pid_t"/>
    <field name="space" type="struct mm_struct *" base="16">
      <description>The struct mm_struct. Threads share one.</description>
    </field>
    <field name="areas">
      <description>The mappings, from the lowest address up.</description>
    </field>
    <field name="areas.start" type="long unsigned int" base="16"/>
    <field name="areas.length" type="u64">
      <description>In pages of 4 KiB.</description>
    </field>
    <field name="areas.access" type="u8" base="16">
      <flag value="0x1" label="VM_READ"/>
      <flag value="0x2" label="VM_WRITE"/>
      <flag value="0x4" label="VM_EXEC"/>
      <flag value="0x8" label="VM_SHARED"/>
    </field>
    <field name="areas.kind" type="u8">
      <enum value="0" label="anonymous"/>
      <enum value="1" label="file"/>
      <enum value="2" label="special"/>
      <enum value="3" label="heap"/>
      <enum value="4" label="stack"/>
    </field>
    <field name="areas.name" type="char *"/>
    <field name="areas.pages">
      <description>The pages that are in memory, if the mapping is writable and at most 64 pages long.</description>
    </field>
    <field name="areas.pages.pte" type="u64" base="16">
      <description>The page-table entry: the frame from bit 12 on, and in bit 1 whether it may be written.</description>
    </field>
  </event>
  <event name="space_mprotect_return">
    <description>Changes what may be done with a range of addresses.</description>
    <field name="address" type="long unsigned int" base="16"/>
    <field name="len" type="size_t"/>
    <field name="owner" type="pid_t"/>
    <field name="parent" type="pid_t"/>
    <field name="space" type="struct mm_struct *" base="16">
      <description>The struct mm_struct. Threads share one.</description>
    </field>
    <field name="areas">
      <description>The mappings, from the lowest address up.</description>
    </field>
    <field name="areas.start" type="long unsigned int" base="16"/>
    <field name="areas.length" type="u64">
      <description>In pages of 4 KiB.</description>
    </field>
    <field name="areas.access" type="u8" base="16">
      <flag value="0x1" label="VM_READ"/>
      <flag value="0x2" label="VM_WRITE"/>
      <flag value="0x4" label="VM_EXEC"/>
      <flag value="0x8" label="VM_SHARED"/>
    </field>
    <field name="areas.kind" type="u8">
      <enum value="0" label="anonymous"/>
      <enum value="1" label="file"/>
      <enum value="2" label="special"/>
      <enum value="3" label="heap"/>
      <enum value="4" label="stack"/>
    </field>
    <field name="areas.name" type="char *"/>
    <field name="areas.pages">
      <description>The pages that are in memory, if the mapping is writable and at most 64 pages long.</description>
    </field>
    <field name="areas.pages.pte" type="u64" base="16">
      <description>The page-table entry: the frame from bit 12 on, and in bit 1 whether it may be written.</description>
    </field>
  </event>
  <event name="syscall_exit_space_mremap">
    <description>Resizes or moves a mapping.</description>
    <field name="owner" type="pid_t"/>
    <field name="parent" type="pid_t"/>
    <field name="space" type="struct mm_struct *" base="16">
      <description>The struct mm_struct. Threads share one.</description>
    </field>
    <field name="areas">
      <description>The mappings, from the lowest address up.</description>
    </field>
    <field name="areas.start" type="long unsigned int" base="16"/>
    <field name="areas.length" type="u64">
      <description>In pages of 4 KiB.</description>
    </field>
    <field name="areas.access" type="u8" base="16">
      <flag value="0x1" label="VM_READ"/>
      <flag value="0x2" label="VM_WRITE"/>
      <flag value="0x4" label="VM_EXEC"/>
      <flag value="0x8" label="VM_SHARED"/>
    </field>
    <field name="areas.kind" type="u8">
      <enum value="0" label="anonymous"/>
      <enum value="1" label="file"/>
      <enum value="2" label="special"/>
      <enum value="3" label="heap"/>
      <enum value="4" label="stack"/>
    </field>
    <field name="areas.name" type="char *"/>
    <field name="areas.pages">
      <description>The pages that are in memory, if the mapping is writable and at most 64 pages long.</description>
    </field>
    <field name="areas.pages.pte" type="u64" base="16">
      <description>The page-table entry: the frame from bit 12 on, and in bit 1 whether it may be written.</description>
    </field>
  </event>
  <event name="syscall_exit_space_brk">
    <description>Moves the end of the heap.</description>
    <field name="address" type="void *" base="16">
      <description>The heap&apos;s last byte.</description>
    </field>
    <field name="owner" type="pid_t"/>
    <field name="parent" type="pid_t"/>
    <field name="space" type="struct mm_struct *" base="16">
      <description>The struct mm_struct. Threads share one.</description>
    </field>
    <field name="areas">
      <description>The mappings, from the lowest address up.</description>
    </field>
    <field name="areas.start" type="long unsigned int" base="16"/>
    <field name="areas.length" type="u64">
      <description>In pages of 4 KiB.</description>
    </field>
    <field name="areas.access" type="u8" base="16">
      <flag value="0x1" label="VM_READ"/>
      <flag value="0x2" label="VM_WRITE"/>
      <flag value="0x4" label="VM_EXEC"/>
      <flag value="0x8" label="VM_SHARED"/>
    </field>
    <field name="areas.kind" type="u8">
      <enum value="0" label="anonymous"/>
      <enum value="1" label="file"/>
      <enum value="2" label="special"/>
      <enum value="3" label="heap"/>
      <enum value="4" label="stack"/>
    </field>
    <field name="areas.name" type="char *"/>
    <field name="areas.pages">
      <description>The pages that are in memory, if the mapping is writable and at most 64 pages long.</description>
    </field>
    <field name="areas.pages.pte" type="u64" base="16">
      <description>The page-table entry: the frame from bit 12 on, and in bit 1 whether it may be written.</description>
    </field>
  </event>
  <event name="space_fault_return">
    <description>Handles a page fault: finds, fills or copies the page.</description>
    <field name="address" type="long unsigned int" base="16"/>
    <field name="flags" type="unsigned int" base="16">
      <flag value="0x1" label="FAULT_FLAG_WRITE"/>
      <flag value="0x2" label="FAULT_FLAG_MKWRITE"/>
      <flag value="0x4" label="FAULT_FLAG_ALLOW_RETRY"/>
      <flag value="0x8" label="FAULT_FLAG_RETRY_NOWAIT"/>
      <flag value="0x10" label="FAULT_FLAG_KILLABLE"/>
      <flag value="0x20" label="FAULT_FLAG_TRIED"/>
      <flag value="0x40" label="FAULT_FLAG_USER"/>
      <flag value="0x80" label="FAULT_FLAG_REMOTE"/>
      <flag value="0x100" label="FAULT_FLAG_INSTRUCTION"/>
      <flag value="0x200" label="FAULT_FLAG_INTERRUPTIBLE"/>
      <flag value="0x400" label="FAULT_FLAG_UNSHARE"/>
      <flag value="0x800" label="FAULT_FLAG_ORIG_PTE_VALID"/>
    </field>
    <field name="outcome" type="vm_fault_t" base="16">
      <flag value="0x1" label="VM_FAULT_OOM"/>
      <flag value="0x2" label="VM_FAULT_SIGBUS"/>
      <flag value="0x4" label="VM_FAULT_MAJOR"/>
      <flag value="0x8" label="VM_FAULT_WRITE"/>
      <flag value="0x10" label="VM_FAULT_HWPOISON"/>
      <flag value="0x20" label="VM_FAULT_HWPOISON_LARGE"/>
      <flag value="0x40" label="VM_FAULT_SIGSEGV"/>
      <flag value="0x100" label="VM_FAULT_NOPAGE"/>
      <flag value="0x200" label="VM_FAULT_LOCKED"/>
      <flag value="0x400" label="VM_FAULT_RETRY"/>
      <flag value="0x800" label="VM_FAULT_FALLBACK"/>
      <flag value="0x1000" label="VM_FAULT_DONE_COW"/>
      <flag value="0x2000" label="VM_FAULT_NEEDDSYNC"/>
      <flag value="0x4000" label="VM_FAULT_COMPLETED"/>
      <flag value="0xf0000" label="VM_FAULT_HINDEX_MASK"/>
    </field>
    <field name="owner" type="pid_t"/>
    <field name="parent" type="pid_t"/>
    <field name="space" type="struct mm_struct *" base="16">
      <description>The struct mm_struct. Threads share one.</description>
    </field>
    <field name="areas">
      <description>The mappings, from the lowest address up.</description>
    </field>
    <field name="areas.start" type="long unsigned int" base="16"/>
    <field name="areas.length" type="u64">
      <description>In pages of 4 KiB.</description>
    </field>
    <field name="areas.access" type="u8" base="16">
      <flag value="0x1" label="VM_READ"/>
      <flag value="0x2" label="VM_WRITE"/>
      <flag value="0x4" label="VM_EXEC"/>
      <flag value="0x8" label="VM_SHARED"/>
    </field>
    <field name="areas.kind" type="u8">
      <enum value="0" label="anonymous"/>
      <enum value="1" label="file"/>
      <enum value="2" label="special"/>
      <enum value="3" label="heap"/>
      <enum value="4" label="stack"/>
    </field>
    <field name="areas.name" type="char *"/>
    <field name="areas.pages">
      <description>The pages that are in memory, if the mapping is writable and at most 64 pages long.</description>
    </field>
    <field name="areas.pages.pte" type="u64" base="16">
      <description>The page-table entry: the frame from bit 12 on, and in bit 1 whether it may be written.</description>
    </field>
  </event>
  <event name="space_fork_return">
    <description>fork has copied the page tables, and write-protected the private pages in both copies.</description>
    <field name="child" type="pid_t"/>
    <field name="owner" type="pid_t"/>
    <field name="parent" type="pid_t"/>
    <field name="space" type="struct mm_struct *" base="16">
      <description>The struct mm_struct. Threads share one.</description>
    </field>
    <field name="areas">
      <description>The mappings, from the lowest address up.</description>
    </field>
    <field name="areas.start" type="long unsigned int" base="16"/>
    <field name="areas.length" type="u64">
      <description>In pages of 4 KiB.</description>
    </field>
    <field name="areas.access" type="u8" base="16">
      <flag value="0x1" label="VM_READ"/>
      <flag value="0x2" label="VM_WRITE"/>
      <flag value="0x4" label="VM_EXEC"/>
      <flag value="0x8" label="VM_SHARED"/>
    </field>
    <field name="areas.kind" type="u8">
      <enum value="0" label="anonymous"/>
      <enum value="1" label="file"/>
      <enum value="2" label="special"/>
      <enum value="3" label="heap"/>
      <enum value="4" label="stack"/>
    </field>
    <field name="areas.name" type="char *"/>
    <field name="areas.pages">
      <description>The pages that are in memory, if the mapping is writable and at most 64 pages long.</description>
    </field>
    <field name="areas.pages.pte" type="u64" base="16">
      <description>The page-table entry: the frame from bit 12 on, and in bit 1 whether it may be written.</description>
    </field>
  </event>
  <event name="space_child_entry">
    <description>The child of a fork, just before it first runs.</description>
    <field name="owner" type="pid_t"/>
    <field name="parent" type="pid_t"/>
    <field name="space" type="struct mm_struct *" base="16">
      <description>The struct mm_struct. Threads share one.</description>
    </field>
    <field name="areas">
      <description>The mappings, from the lowest address up.</description>
    </field>
    <field name="areas.start" type="long unsigned int" base="16"/>
    <field name="areas.length" type="u64">
      <description>In pages of 4 KiB.</description>
    </field>
    <field name="areas.access" type="u8" base="16">
      <flag value="0x1" label="VM_READ"/>
      <flag value="0x2" label="VM_WRITE"/>
      <flag value="0x4" label="VM_EXEC"/>
      <flag value="0x8" label="VM_SHARED"/>
    </field>
    <field name="areas.kind" type="u8">
      <enum value="0" label="anonymous"/>
      <enum value="1" label="file"/>
      <enum value="2" label="special"/>
      <enum value="3" label="heap"/>
      <enum value="4" label="stack"/>
    </field>
    <field name="areas.name" type="char *"/>
    <field name="areas.pages">
      <description>The pages that are in memory, if the mapping is writable and at most 64 pages long.</description>
    </field>
    <field name="areas.pages.pte" type="u64" base="16">
      <description>The page-table entry: the frame from bit 12 on, and in bit 1 whether it may be written.</description>
    </field>
  </event>
  <event name="space_exec_return">
    <description>exec has replaced the address space with one that holds only a stack.</description>
    <field name="filename" type="const char *"/>
    <field name="owner" type="pid_t"/>
    <field name="parent" type="pid_t"/>
    <field name="space" type="struct mm_struct *" base="16">
      <description>The struct mm_struct. Threads share one.</description>
    </field>
    <field name="areas">
      <description>The mappings, from the lowest address up.</description>
    </field>
    <field name="areas.start" type="long unsigned int" base="16"/>
    <field name="areas.length" type="u64">
      <description>In pages of 4 KiB.</description>
    </field>
    <field name="areas.access" type="u8" base="16">
      <flag value="0x1" label="VM_READ"/>
      <flag value="0x2" label="VM_WRITE"/>
      <flag value="0x4" label="VM_EXEC"/>
      <flag value="0x8" label="VM_SHARED"/>
    </field>
    <field name="areas.kind" type="u8">
      <enum value="0" label="anonymous"/>
      <enum value="1" label="file"/>
      <enum value="2" label="special"/>
      <enum value="3" label="heap"/>
      <enum value="4" label="stack"/>
    </field>
    <field name="areas.name" type="char *"/>
    <field name="areas.pages">
      <description>The pages that are in memory, if the mapping is writable and at most 64 pages long.</description>
    </field>
    <field name="areas.pages.pte" type="u64" base="16">
      <description>The page-table entry: the frame from bit 12 on, and in bit 1 whether it may be written.</description>
    </field>
  </event>
  <event name="space_loaded">
    <description>exec has mapped the new program.</description>
    <field name="filename" type="const char *"/>
    <field name="owner" type="pid_t"/>
    <field name="parent" type="pid_t"/>
    <field name="space" type="struct mm_struct *" base="16">
      <description>The struct mm_struct. Threads share one.</description>
    </field>
    <field name="areas">
      <description>The mappings, from the lowest address up.</description>
    </field>
    <field name="areas.start" type="long unsigned int" base="16"/>
    <field name="areas.length" type="u64">
      <description>In pages of 4 KiB.</description>
    </field>
    <field name="areas.access" type="u8" base="16">
      <flag value="0x1" label="VM_READ"/>
      <flag value="0x2" label="VM_WRITE"/>
      <flag value="0x4" label="VM_EXEC"/>
      <flag value="0x8" label="VM_SHARED"/>
    </field>
    <field name="areas.kind" type="u8">
      <enum value="0" label="anonymous"/>
      <enum value="1" label="file"/>
      <enum value="2" label="special"/>
      <enum value="3" label="heap"/>
      <enum value="4" label="stack"/>
    </field>
    <field name="areas.name" type="char *"/>
    <field name="areas.pages">
      <description>The pages that are in memory, if the mapping is writable and at most 64 pages long.</description>
    </field>
    <field name="areas.pages.pte" type="u64" base="16">
      <description>The page-table entry: the frame from bit 12 on, and in bit 1 whether it may be written.</description>
    </field>
  </event>
  <event name="space_exit_entry">
    <description>The last user of an address space has exited.</description>
    <field name="owner" type="pid_t"/>
    <field name="parent" type="pid_t"/>
    <field name="space" type="struct mm_struct *" base="16"/>
  </event>
  <event name="lttng_statedump_start">
    <description>The list of existing threads begins.</description>
  </event>
  <event name="lttng_statedump_process_state">
    <description>A thread that exists when the recording starts.</description>
    <field name="tid" type="pid_t"/>
    <field name="pid" type="pid_t"/>
    <field name="ppid" type="pid_t"/>
    <field name="name" type="char [16]"/>
    <field name="type" type="s32">
      <enum value="0" label="user thread"/>
      <enum value="1" label="kernel thread"/>
    </field>
    <field name="mode" type="s32">
      <enum value="5" label="unknown"/>
    </field>
    <field name="submode" type="s32">
      <enum value="0" label="none"/>
    </field>
    <field name="status" type="s32">
      <enum value="0" label="other"/>
      <enum value="2" label="runnable"/>
      <enum value="4" label="zombie"/>
      <enum value="5" label="waiting"/>
      <enum value="7" label="dead"/>
    </field>
    <field name="cpu" type="u32"/>
    <field name="file_table_address" type="struct files_struct *" base="16"/>
  </event>
  <event name="lttng_statedump_end">
    <description>The list of existing threads is complete.</description>
  </event>
  <event name="sched_process_fork">
    <description>A thread creates a process, or another thread of its own process.</description>
    <field name="parent_comm" type="char [16]"/>
    <field name="parent_tid" type="pid_t"/>
    <field name="parent_pid" type="pid_t"/>
    <field name="parent_ns_inum" type="unsigned int"/>
    <field name="child_comm" type="char [16]"/>
    <field name="child_tid" type="pid_t"/>
    <field name="vtids">
      <description>The child&apos;s id in each of its PID namespaces, outermost first.</description>
    </field>
    <field name="vtids" type="int"/>
    <field name="child_pid" type="pid_t"/>
    <field name="child_ns_inum" type="unsigned int"/>
  </event>
  <event name="sched_process_exec">
    <description>A process has replaced its program with another.</description>
    <field name="filename" type="const char *"/>
    <field name="tid" type="pid_t"/>
    <field name="old_tid" type="pid_t"/>
  </event>
  <event name="sched_process_wait">
    <description>A process begins to wait for a child.</description>
    <field name="comm" type="char [16]"/>
    <field name="tid" type="s32">
      <description>The child, or 0 for any.</description>
    </field>
  </event>
  <event name="sched_process_exit">
    <description>A thread ends. It stays a zombie until it has been waited for.</description>
    <field name="comm" type="char [16]"/>
    <field name="tid" type="pid_t"/>
  </event>
  <event name="sched_process_free">
    <description>The kernel frees the last of a thread that has ended.</description>
    <field name="comm" type="char [16]"/>
    <field name="tid" type="pid_t"/>
  </event>
  <event name="signal_generate">
    <description>A signal is sent.</description>
    <field name="sig" type="int">
      <enum value="1" label="SIGHUP"/>
      <enum value="2" label="SIGINT"/>
      <enum value="3" label="SIGQUIT"/>
      <enum value="4" label="SIGILL"/>
      <enum value="5" label="SIGTRAP"/>
      <enum value="6" label="SIGABRT"/>
      <enum value="7" label="SIGBUS"/>
      <enum value="8" label="SIGFPE"/>
      <enum value="9" label="SIGKILL"/>
      <enum value="10" label="SIGUSR1"/>
      <enum value="11" label="SIGSEGV"/>
      <enum value="12" label="SIGUSR2"/>
      <enum value="13" label="SIGPIPE"/>
      <enum value="14" label="SIGALRM"/>
      <enum value="15" label="SIGTERM"/>
      <enum value="17" label="SIGCHLD"/>
      <enum value="18" label="SIGCONT"/>
      <enum value="19" label="SIGSTOP"/>
      <enum value="20" label="SIGTSTP"/>
      <enum value="21" label="SIGTTIN"/>
      <enum value="22" label="SIGTTOU"/>
      <enum value="23" label="SIGURG"/>
      <enum value="24" label="SIGXCPU"/>
      <enum value="25" label="SIGXFSZ"/>
      <enum value="26" label="SIGVTALRM"/>
      <enum value="27" label="SIGPROF"/>
      <enum value="28" label="SIGWINCH"/>
      <enum value="29" label="SIGIO"/>
      <enum value="31" label="SIGSYS"/>
    </field>
    <field name="comm" type="char [16]"/>
    <field name="pid" type="pid_t"/>
    <field name="group" type="int"/>
    <field name="result" type="int">
      <enum value="0" label="delivered"/>
      <enum value="1" label="ignored"/>
      <enum value="2" label="already pending"/>
      <enum value="3" label="queue full"/>
      <enum value="4" label="delivered without its details"/>
    </field>
  </event>
  <event name="signal_deliver">
    <description>A thread takes a signal on its way back to user space.</description>
    <field name="sig" type="int">
      <enum value="1" label="SIGHUP"/>
      <enum value="2" label="SIGINT"/>
      <enum value="3" label="SIGQUIT"/>
      <enum value="4" label="SIGILL"/>
      <enum value="5" label="SIGTRAP"/>
      <enum value="6" label="SIGABRT"/>
      <enum value="7" label="SIGBUS"/>
      <enum value="8" label="SIGFPE"/>
      <enum value="9" label="SIGKILL"/>
      <enum value="10" label="SIGUSR1"/>
      <enum value="11" label="SIGSEGV"/>
      <enum value="12" label="SIGUSR2"/>
      <enum value="13" label="SIGPIPE"/>
      <enum value="14" label="SIGALRM"/>
      <enum value="15" label="SIGTERM"/>
      <enum value="17" label="SIGCHLD"/>
      <enum value="18" label="SIGCONT"/>
      <enum value="19" label="SIGSTOP"/>
      <enum value="20" label="SIGTSTP"/>
      <enum value="21" label="SIGTTIN"/>
      <enum value="22" label="SIGTTOU"/>
      <enum value="23" label="SIGURG"/>
      <enum value="24" label="SIGXCPU"/>
      <enum value="25" label="SIGXFSZ"/>
      <enum value="26" label="SIGVTALRM"/>
      <enum value="27" label="SIGPROF"/>
      <enum value="28" label="SIGWINCH"/>
      <enum value="29" label="SIGIO"/>
      <enum value="31" label="SIGSYS"/>
    </field>
    <field name="sa_handler" type="__sighandler_t" base="16"/>
    <field name="sa_flags" type="long unsigned int" base="16"/>
  </event>
</dictionary>
