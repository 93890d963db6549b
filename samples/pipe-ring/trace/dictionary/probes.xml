<?xml version="1.0" encoding="UTF-8"?>
<dictionary>
  <event name="sched_switch">
    <description>The CPU stops running one thread and starts another.</description>
    <field name="prev_comm" type="char [16]"/>
    <field name="prev_tid" type="pid_t"/>
    <field name="prev_state" type="s64">
      <description>Why the thread leaves the CPU.</description>
      <enum value="0" label="runnable"/>
      <enum value="1" label="sleeping"/>
      <enum value="2" label="uninterruptible"/>
      <enum value="4" label="stopped"/>
      <enum value="8" label="traced"/>
      <enum value="16" label="dead"/>
      <enum value="32" label="zombie"/>
      <enum value="64" label="parked"/>
      <enum value="128" label="idle"/>
      <enum value="256" label="preempted"/>
    </field>
    <field name="next_comm" type="char [16]"/>
    <field name="next_tid" type="pid_t"/>
  </event>
  <event name="sched_waking">
    <description>The running thread or interrupt begins to wake a thread.</description>
    <field name="comm" type="char [16]"/>
    <field name="tid" type="pid_t"/>
  </event>
  <event name="sched_wakeup">
    <description>A thread that was woken is on a run queue.</description>
    <field name="comm" type="char [16]"/>
    <field name="tid" type="pid_t"/>
  </event>
  <event name="sched_wakeup_new">
    <description>A new thread joins a run queue for the first time.</description>
    <field name="comm" type="char [16]"/>
    <field name="tid" type="pid_t"/>
  </event>
  <event name="sched_migrate_task">
    <description>A thread moves to another CPU&apos;s run queue.</description>
    <field name="comm" type="char [16]"/>
    <field name="tid" type="pid_t"/>
    <field name="dest_cpu" type="int"/>
  </event>
  <event name="sched_pi_setprio">
    <description>A thread that holds a lock inherits the priority of one that waits for it, or gives it back.</description>
    <field name="comm" type="char [16]"/>
    <field name="tid" type="pid_t"/>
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
  <event name="syscall_entry_open">
    <description>Opens a file, and returns the lowest free descriptor.</description>
    <field name="flags" type="s32" base="16">
      <flag mask="0x3" value="0x0" label="O_RDONLY"/>
      <flag mask="0x3" value="0x1" label="O_WRONLY"/>
      <flag mask="0x3" value="0x2" label="O_RDWR"/>
      <flag value="0x40" label="O_CREAT"/>
      <flag value="0x80" label="O_EXCL"/>
      <flag value="0x100" label="O_NOCTTY"/>
      <flag value="0x200" label="O_TRUNC"/>
      <flag value="0x400" label="O_APPEND"/>
      <flag value="0x800" label="O_NONBLOCK"/>
      <flag mask="0x101000" value="0x1000" label="O_DSYNC"/>
      <flag value="0x101000" label="O_SYNC"/>
      <flag value="0x2000" label="O_ASYNC"/>
      <flag value="0x4000" label="O_DIRECT"/>
      <flag value="0x8000" label="O_LARGEFILE"/>
      <flag mask="0x410000" value="0x10000" label="O_DIRECTORY"/>
      <flag value="0x410000" label="O_TMPFILE"/>
      <flag value="0x20000" label="O_NOFOLLOW"/>
      <flag value="0x40000" label="O_NOATIME"/>
      <flag value="0x80000" label="O_CLOEXEC"/>
      <flag value="0x200000" label="O_PATH"/>
    </field>
  </event>
  <event name="syscall_reread_open">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_open">
    <description>Opens a file, and returns the lowest free descriptor.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_entry_openat">
    <description>Opens a file relative to a folder, and returns the lowest free descriptor.</description>
    <field name="dfd" type="s32">
      <enum value="-100" label="AT_FDCWD"/>
    </field>
    <field name="flags" type="s32" base="16">
      <flag mask="0x3" value="0x0" label="O_RDONLY"/>
      <flag mask="0x3" value="0x1" label="O_WRONLY"/>
      <flag mask="0x3" value="0x2" label="O_RDWR"/>
      <flag value="0x40" label="O_CREAT"/>
      <flag value="0x80" label="O_EXCL"/>
      <flag value="0x100" label="O_NOCTTY"/>
      <flag value="0x200" label="O_TRUNC"/>
      <flag value="0x400" label="O_APPEND"/>
      <flag value="0x800" label="O_NONBLOCK"/>
      <flag mask="0x101000" value="0x1000" label="O_DSYNC"/>
      <flag value="0x101000" label="O_SYNC"/>
      <flag value="0x2000" label="O_ASYNC"/>
      <flag value="0x4000" label="O_DIRECT"/>
      <flag value="0x8000" label="O_LARGEFILE"/>
      <flag mask="0x410000" value="0x10000" label="O_DIRECTORY"/>
      <flag value="0x410000" label="O_TMPFILE"/>
      <flag value="0x20000" label="O_NOFOLLOW"/>
      <flag value="0x40000" label="O_NOATIME"/>
      <flag value="0x80000" label="O_CLOEXEC"/>
      <flag value="0x200000" label="O_PATH"/>
    </field>
  </event>
  <event name="syscall_reread_openat">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_openat">
    <description>Opens a file relative to a folder, and returns the lowest free descriptor.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_entry_newfstatat">
    <description>Reads a file&apos;s size, type, owner and times.</description>
    <field name="dfd" type="s32">
      <enum value="-100" label="AT_FDCWD"/>
    </field>
  </event>
  <event name="syscall_reread_newfstatat">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_newfstatat">
    <description>Reads a file&apos;s size, type, owner and times.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_entry_lseek">
    <description>Moves an open file&apos;s position.</description>
    <field name="whence" type="u32">
      <enum value="0" label="SEEK_SET"/>
      <enum value="1" label="SEEK_CUR"/>
      <enum value="2" label="SEEK_END"/>
      <enum value="3" label="SEEK_DATA"/>
      <enum value="4" label="SEEK_HOLE"/>
    </field>
  </event>
  <event name="syscall_exit_lseek">
    <description>Moves an open file&apos;s position.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_entry_fcntl">
    <description>Reads or changes a descriptor or its open file.</description>
    <field name="cmd" type="u32">
      <enum value="0" label="F_DUPFD"/>
      <enum value="1" label="F_GETFD"/>
      <enum value="2" label="F_SETFD"/>
      <enum value="3" label="F_GETFL"/>
      <enum value="4" label="F_SETFL"/>
      <enum value="5" label="F_GETLK"/>
      <enum value="6" label="F_SETLK"/>
      <enum value="7" label="F_SETLKW"/>
      <enum value="8" label="F_SETOWN"/>
      <enum value="9" label="F_GETOWN"/>
      <enum value="1030" label="F_DUPFD_CLOEXEC"/>
      <enum value="1031" label="F_SETPIPE_SZ"/>
      <enum value="1032" label="F_GETPIPE_SZ"/>
    </field>
  </event>
  <event name="syscall_exit_fcntl">
    <description>Reads or changes a descriptor or its open file.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_entry_dup3">
    <description>Makes newfd refer to the same open file as oldfd, with flags of its own.</description>
    <field name="flags" type="s32" base="16">
      <flag value="0x800" label="O_NONBLOCK"/>
      <flag value="0x4000" label="O_DIRECT"/>
      <flag value="0x80000" label="O_CLOEXEC"/>
    </field>
  </event>
  <event name="syscall_exit_dup3">
    <description>Makes newfd refer to the same open file as oldfd, with flags of its own.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_entry_pipe">
    <description>Makes a pipe: the first descriptor reads, the second writes.</description>
  </event>
  <event name="syscall_exit_pipe">
    <description>Makes a pipe: the first descriptor reads, the second writes.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_entry_pipe2">
    <description>Makes a pipe: the first descriptor reads, the second writes.</description>
    <field name="flags" type="s32" base="16">
      <flag value="0x800" label="O_NONBLOCK"/>
      <flag value="0x4000" label="O_DIRECT"/>
      <flag value="0x80000" label="O_CLOEXEC"/>
    </field>
  </event>
  <event name="syscall_exit_pipe2">
    <description>Makes a pipe: the first descriptor reads, the second writes.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_entry_socketpair">
    <description>Makes two sockets that are connected to each other.</description>
  </event>
  <event name="syscall_exit_socketpair">
    <description>Makes two sockets that are connected to each other.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_entry_mmap">
    <description>Maps a file or fresh memory into the process&apos;s address space.</description>
    <field name="prot" type="s32" base="16">
      <flag mask="0x7" value="0x0" label="PROT_NONE"/>
      <flag value="0x1" label="PROT_READ"/>
      <flag value="0x2" label="PROT_WRITE"/>
      <flag value="0x4" label="PROT_EXEC"/>
    </field>
    <field name="flags" type="s32" base="16">
      <flag mask="0xf" value="0x1" label="MAP_SHARED"/>
      <flag mask="0xf" value="0x2" label="MAP_PRIVATE"/>
      <flag mask="0xf" value="0x3" label="MAP_SHARED_VALIDATE"/>
      <flag value="0x10" label="MAP_FIXED"/>
      <flag value="0x20" label="MAP_ANONYMOUS"/>
      <flag value="0x100" label="MAP_GROWSDOWN"/>
      <flag value="0x800" label="MAP_DENYWRITE"/>
      <flag value="0x2000" label="MAP_LOCKED"/>
      <flag value="0x4000" label="MAP_NORESERVE"/>
      <flag value="0x8000" label="MAP_POPULATE"/>
      <flag value="0x20000" label="MAP_STACK"/>
      <flag value="0x40000" label="MAP_HUGETLB"/>
      <flag value="0x100000" label="MAP_FIXED_NOREPLACE"/>
    </field>
  </event>
  <event name="syscall_exit_mmap">
    <description>Maps a file or fresh memory into the process&apos;s address space.</description>
  </event>
  <event name="syscall_entry_mprotect">
    <description>Changes what the process may do with a range of its memory.</description>
    <field name="prot" type="u64" base="16">
      <flag mask="0x7" value="0x0" label="PROT_NONE"/>
      <flag value="0x1" label="PROT_READ"/>
      <flag value="0x2" label="PROT_WRITE"/>
      <flag value="0x4" label="PROT_EXEC"/>
    </field>
  </event>
  <event name="syscall_exit_mprotect">
    <description>Changes what the process may do with a range of its memory.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_entry_brk">
    <description>Moves the end of the heap, and returns where it now is.</description>
  </event>
  <event name="syscall_exit_brk">
    <description>Moves the end of the heap, and returns where it now is.</description>
  </event>
  <event name="syscall_entry_clone">
    <description>Creates a process or a thread. The flags say what it shares with its parent.</description>
    <field name="flags" type="u64" base="16">
      <flag mask="0xff" value="0x11" label="SIGCHLD"/>
      <flag value="0x100" label="CLONE_VM"/>
      <flag value="0x200" label="CLONE_FS"/>
      <flag value="0x400" label="CLONE_FILES"/>
      <flag value="0x800" label="CLONE_SIGHAND"/>
      <flag value="0x1000" label="CLONE_PIDFD"/>
      <flag value="0x2000" label="CLONE_PTRACE"/>
      <flag value="0x4000" label="CLONE_VFORK"/>
      <flag value="0x8000" label="CLONE_PARENT"/>
      <flag value="0x10000" label="CLONE_THREAD"/>
      <flag value="0x20000" label="CLONE_NEWNS"/>
      <flag value="0x40000" label="CLONE_SYSVSEM"/>
      <flag value="0x80000" label="CLONE_SETTLS"/>
      <flag value="0x100000" label="CLONE_PARENT_SETTID"/>
      <flag value="0x200000" label="CLONE_CHILD_CLEARTID"/>
      <flag value="0x800000" label="CLONE_UNTRACED"/>
      <flag value="0x1000000" label="CLONE_CHILD_SETTID"/>
      <flag value="0x2000000" label="CLONE_NEWCGROUP"/>
      <flag value="0x4000000" label="CLONE_NEWUTS"/>
      <flag value="0x8000000" label="CLONE_NEWIPC"/>
      <flag value="0x10000000" label="CLONE_NEWUSER"/>
      <flag value="0x20000000" label="CLONE_NEWPID"/>
      <flag value="0x40000000" label="CLONE_NEWNET"/>
    </field>
  </event>
  <event name="syscall_exit_clone">
    <description>Creates a process or a thread. The flags say what it shares with its parent.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_entry_kill">
    <description>Sends a signal to a process or a group of processes.</description>
    <field name="sig" type="s32">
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
  </event>
  <event name="syscall_exit_kill">
    <description>Sends a signal to a process or a group of processes.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_entry_tgkill">
    <description>Sends a signal to one thread.</description>
    <field name="sig" type="s32">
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
  </event>
  <event name="syscall_exit_tgkill">
    <description>Sends a signal to one thread.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_entry_rt_sigaction">
    <description>Reads or sets what a signal does.</description>
    <field name="sig" type="s32">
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
  </event>
  <event name="syscall_exit_rt_sigaction">
    <description>Reads or sets what a signal does.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_entry_clock_nanosleep">
    <description>Sleeps for a time, or until one.</description>
    <field name="which_clock" type="s32">
      <enum value="0" label="CLOCK_REALTIME"/>
      <enum value="1" label="CLOCK_MONOTONIC"/>
      <enum value="2" label="CLOCK_PROCESS_CPUTIME_ID"/>
      <enum value="3" label="CLOCK_THREAD_CPUTIME_ID"/>
      <enum value="4" label="CLOCK_MONOTONIC_RAW"/>
      <enum value="7" label="CLOCK_BOOTTIME"/>
      <enum value="11" label="CLOCK_TAI"/>
    </field>
  </event>
  <event name="syscall_exit_clock_nanosleep">
    <description>Sleeps for a time, or until one.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_entry_read">
    <description>Reads from a descriptor, and returns how many bytes; 0 is the end.</description>
  </event>
  <event name="syscall_exit_read">
    <description>Reads from a descriptor, and returns how many bytes; 0 is the end.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_entry_write">
    <description>Writes to a descriptor, and returns how many bytes.</description>
  </event>
  <event name="syscall_exit_write">
    <description>Writes to a descriptor, and returns how many bytes.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_entry_close">
    <description>Frees a descriptor.</description>
  </event>
  <event name="syscall_exit_close">
    <description>Frees a descriptor.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_entry_dup">
    <description>Makes the lowest free descriptor refer to the same open file.</description>
  </event>
  <event name="syscall_exit_dup">
    <description>Makes the lowest free descriptor refer to the same open file.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_entry_dup2">
    <description>Makes newfd refer to the same open file as oldfd.</description>
  </event>
  <event name="syscall_exit_dup2">
    <description>Makes newfd refer to the same open file as oldfd.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_entry_execve">
    <description>Replaces the process&apos;s program.</description>
  </event>
  <event name="syscall_exit_execve">
    <description>Replaces the process&apos;s program.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_entry_wait4">
    <description>Waits for a child to end or stop.</description>
  </event>
  <event name="syscall_exit_wait4">
    <description>Waits for a child to end or stop.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_entry_exit_group">
    <description>Ends every thread of the process.</description>
  </event>
  <event name="syscall_exit_exit_group">
    <description>Ends every thread of the process.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_entry_munmap">
    <description>Removes a range from the address space.</description>
  </event>
  <event name="syscall_exit_munmap">
    <description>Removes a range from the address space.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_entry_futex">
    <description>Waits on a word of memory, or wakes those who do.</description>
  </event>
  <event name="syscall_exit_futex">
    <description>Waits on a word of memory, or wakes those who do.</description>
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_accept">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_accept4">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_access">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_access">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_acct">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_acct">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_add_key">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_add_key">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_adjtimex">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_alarm">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_arch_prctl">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_bind">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_bpf">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_capget">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_capset">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_chdir">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_chdir">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_chmod">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_chmod">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_chown">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_chown">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_chroot">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_chroot">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_clock_adjtime">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_clock_getres">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_clock_gettime">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_clock_settime">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_clone3">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_close_range">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_connect">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_copy_file_range">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_creat">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_creat">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_delete_module">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_delete_module">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_epoll_create">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_epoll_create1">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_epoll_ctl">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_epoll_pwait">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_epoll_pwait2">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_epoll_wait">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_eventfd">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_eventfd2">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_execveat">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_exit">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_faccessat">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_faccessat">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_faccessat2">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_faccessat2">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_fadvise64">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_fallocate">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_fanotify_init">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_fanotify_mark">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_fanotify_mark">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_fchdir">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_fchmod">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_fchmodat">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_fchmodat">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_fchown">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_fchownat">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_fchownat">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_fdatasync">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_fgetxattr">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_fgetxattr">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_finit_module">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_flistxattr">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_flock">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_fork">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_fremovexattr">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_fremovexattr">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_fsconfig">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_fsetxattr">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_fsetxattr">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_fsmount">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_fsopen">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_fsopen">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_fspick">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_fspick">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_newfstat">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_fstatfs">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_fsync">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_ftruncate">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_futex_waitv">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_futimesat">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_futimesat">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_get_mempolicy">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_get_robust_list">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_getcpu">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_getcwd">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_getdents">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_getdents64">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_getegid">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_geteuid">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_getgid">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_getgroups">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_getitimer">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_getpeername">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_getpgid">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_getpgrp">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_getpid">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_getppid">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_getpriority">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_getrandom">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_getresgid">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_getresuid">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_getrlimit">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_getrusage">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_getsid">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_getsockname">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_getsockopt">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_gettid">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_gettimeofday">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_getuid">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_getxattr">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_getxattr">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_init_module">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_inotify_add_watch">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_inotify_add_watch">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_inotify_init">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_inotify_init1">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_inotify_rm_watch">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_io_cancel">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_io_destroy">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_io_getevents">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_io_pgetevents">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_io_setup">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_io_submit">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_io_uring_enter">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_io_uring_register">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_io_uring_setup">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_ioctl">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_ioperm">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_iopl">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_ioprio_get">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_ioprio_set">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_kcmp">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_kexec_file_load">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_kexec_load">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_keyctl">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_landlock_add_rule">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_landlock_create_ruleset">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_landlock_restrict_self">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_lchown">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_lchown">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_lgetxattr">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_lgetxattr">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_link">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_link">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_linkat">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_linkat">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_listen">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_listxattr">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_listxattr">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_llistxattr">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_llistxattr">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_lremovexattr">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_lremovexattr">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_lsetxattr">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_lsetxattr">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_newlstat">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_newlstat">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_madvise">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_mbind">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_membarrier">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_memfd_create">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_memfd_create">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_memfd_secret">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_migrate_pages">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_mincore">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_mkdir">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_mkdir">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_mkdirat">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_mkdirat">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_mknod">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_mknod">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_mknodat">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_mknodat">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_mlock">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_mlock2">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_mlockall">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_modify_ldt">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_mount">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_mount">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_mount_setattr">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_mount_setattr">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_move_mount">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_move_mount">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_move_pages">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_mq_getsetattr">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_mq_notify">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_mq_open">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_mq_open">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_mq_timedreceive">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_mq_timedsend">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_mq_unlink">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_mq_unlink">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_mremap">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_msgctl">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_msgget">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_msgrcv">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_msgsnd">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_msync">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_munlock">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_munlockall">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_name_to_handle_at">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_name_to_handle_at">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_nanosleep">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_open_by_handle_at">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_open_tree">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_open_tree">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_openat2">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_openat2">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_pause">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_perf_event_open">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_personality">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_pidfd_getfd">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_pidfd_open">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_pidfd_send_signal">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_pivot_root">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_pivot_root">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_pkey_alloc">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_pkey_free">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_pkey_mprotect">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_poll">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_ppoll">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_prctl">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_pread64">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_preadv">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_preadv2">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_prlimit64">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_process_madvise">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_process_mrelease">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_process_vm_readv">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_process_vm_writev">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_pselect6">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_ptrace">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_pwrite64">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_pwritev">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_pwritev2">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_quotactl">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_quotactl_fd">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_readahead">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_readlink">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_readlink">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_readlinkat">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_readlinkat">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_readv">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_reboot">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_recvfrom">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_recvmmsg">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_recvmsg">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_remap_file_pages">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_removexattr">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_removexattr">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_rename">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_rename">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_renameat">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_renameat">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_renameat2">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_renameat2">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_request_key">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_request_key">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_restart_syscall">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_rmdir">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_rmdir">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_rseq">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_rt_sigpending">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_rt_sigprocmask">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_rt_sigqueueinfo">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_rt_sigreturn">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_rt_sigsuspend">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_rt_sigtimedwait">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_rt_tgsigqueueinfo">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_sched_get_priority_max">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_sched_get_priority_min">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_sched_getaffinity">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_sched_getattr">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_sched_getparam">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_sched_getscheduler">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_sched_rr_get_interval">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_sched_setaffinity">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_sched_setattr">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_sched_setparam">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_sched_setscheduler">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_sched_yield">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_seccomp">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_select">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_semctl">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_semget">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_semop">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_semtimedop">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_sendfile64">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_sendmmsg">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_sendmsg">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_sendto">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_set_mempolicy">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_set_mempolicy_home_node">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_set_robust_list">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_set_tid_address">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_setdomainname">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_setdomainname">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_setfsgid">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_setfsuid">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_setgid">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_setgroups">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_sethostname">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_sethostname">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_setitimer">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_setns">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_setpgid">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_setpriority">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_setregid">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_setresgid">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_setresuid">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_setreuid">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_setrlimit">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_setsid">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_setsockopt">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_settimeofday">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_setuid">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_setxattr">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_setxattr">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_shmat">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_shmctl">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_shmdt">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_shmget">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_shutdown">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_sigaltstack">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_signalfd">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_signalfd4">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_socket">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_splice">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_newstat">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_newstat">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_statfs">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_statfs">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_statx">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_statx">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_swapoff">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_swapoff">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_swapon">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_swapon">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_symlink">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_symlink">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_symlinkat">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_symlinkat">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_sync">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_sync_file_range">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_syncfs">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_sysfs">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_sysinfo">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_syslog">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_tee">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_time">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_timer_create">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_timer_delete">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_timer_getoverrun">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_timer_gettime">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_timer_settime">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_timerfd_create">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_timerfd_gettime">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_timerfd_settime">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_times">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_tkill">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_truncate">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_truncate">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_umask">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_umount">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_umount">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_newuname">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_unlink">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_unlink">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_unlinkat">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_unlinkat">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_unshare">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_userfaultfd">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_ustat">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_utime">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_utime">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_utimensat">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_utimensat">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_reread_utimes">
    <description>A string whose page was not in memory at the entry, read at the return.</description>
  </event>
  <event name="syscall_exit_utimes">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_vfork">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_vhangup">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_vmsplice">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_waitid">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_writev">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="syscall_exit_unknown">
    <field name="ret" type="s64" as="errno"/>
  </event>
  <event name="pipe_read_entry">
    <field name="count" type="size_t"/>
    <field name="pipe" type="struct pipe_inode_info *" base="16"/>
    <field name="head" type="unsigned int">
      <description>Counts the slots that have been filled.</description>
    </field>
    <field name="tail" type="unsigned int">
      <description>Counts the slots that have been emptied.</description>
    </field>
    <field name="size" type="unsigned int"/>
    <field name="readers" type="unsigned int"/>
    <field name="writers" type="unsigned int"/>
    <field name="slots.offset" type="unsigned int"/>
    <field name="slots.len" type="unsigned int"/>
    <field name="rd_wait.comm" type="char [16]"/>
    <field name="wr_wait.comm" type="char [16]"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="pipe_read_return">
    <field name="ret" type="ssize_t" as="errno"/>
    <field name="count" type="size_t"/>
    <field name="pipe" type="struct pipe_inode_info *" base="16"/>
    <field name="head" type="unsigned int">
      <description>Counts the slots that have been filled.</description>
    </field>
    <field name="tail" type="unsigned int">
      <description>Counts the slots that have been emptied.</description>
    </field>
    <field name="size" type="unsigned int"/>
    <field name="readers" type="unsigned int"/>
    <field name="writers" type="unsigned int"/>
    <field name="slots.offset" type="unsigned int"/>
    <field name="slots.len" type="unsigned int"/>
    <field name="rd_wait.comm" type="char [16]"/>
    <field name="wr_wait.comm" type="char [16]"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="pipe_write_entry">
    <field name="count" type="size_t"/>
    <field name="pipe" type="struct pipe_inode_info *" base="16"/>
    <field name="head" type="unsigned int">
      <description>Counts the slots that have been filled.</description>
    </field>
    <field name="tail" type="unsigned int">
      <description>Counts the slots that have been emptied.</description>
    </field>
    <field name="size" type="unsigned int"/>
    <field name="readers" type="unsigned int"/>
    <field name="writers" type="unsigned int"/>
    <field name="slots.offset" type="unsigned int"/>
    <field name="slots.len" type="unsigned int"/>
    <field name="rd_wait.comm" type="char [16]"/>
    <field name="wr_wait.comm" type="char [16]"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="pipe_write_return">
    <field name="ret" type="ssize_t" as="errno"/>
    <field name="count" type="size_t"/>
    <field name="pipe" type="struct pipe_inode_info *" base="16"/>
    <field name="head" type="unsigned int">
      <description>Counts the slots that have been filled.</description>
    </field>
    <field name="tail" type="unsigned int">
      <description>Counts the slots that have been emptied.</description>
    </field>
    <field name="size" type="unsigned int"/>
    <field name="readers" type="unsigned int"/>
    <field name="writers" type="unsigned int"/>
    <field name="slots.offset" type="unsigned int"/>
    <field name="slots.len" type="unsigned int"/>
    <field name="rd_wait.comm" type="char [16]"/>
    <field name="wr_wait.comm" type="char [16]"/>
    <field name="user_program" type="struct file *"/>
  </event>
</dictionary>
