<?xml version="1.0" encoding="UTF-8"?>
<!-- Laid under every kernel trace. It names only the numbers that x86, Arm and RISC-V share. -->
<dictionary>
  <event name="*syscall_exit_mmap">
    <field name="ret" base="16" as="errno"/>
  </event>
  <event name="*syscall_exit_brk">
    <field name="ret" base="16"/>
  </event>
  <event name="*syscall_exit_*">
    <description>The system call returns to the program.</description>
    <field name="ret" as="errno">
      <description>The result; a small negative number is an error.</description>
    </field>
  </event>
  <event name="exit_syscall">
    <description>The system call returns to the program.</description>
    <field name="ret" as="errno"/>
  </event>
  <event name="*syscall_entry_openat">
    <field name="dfd">
      <enum value="-100" label="AT_FDCWD"/>
    </field>
    <field name="flags" base="16">
      <flag mask="3" value="0" label="O_RDONLY"/>
      <flag mask="3" value="1" label="O_WRONLY"/>
      <flag mask="3" value="2" label="O_RDWR"/>
      <flag value="0x40" label="O_CREAT"/>
      <flag value="0x80" label="O_EXCL"/>
      <flag value="0x100" label="O_NOCTTY"/>
      <flag value="0x200" label="O_TRUNC"/>
      <flag value="0x400" label="O_APPEND"/>
      <flag value="0x800" label="O_NONBLOCK"/>
      <flag value="0x80000" label="O_CLOEXEC"/>
      <flag value="0x200000" label="O_PATH"/>
    </field>
    <field name="mode" base="8"/>
  </event>
  <event name="*syscall_entry_m*">
    <field name="prot">
      <flag value="0" label="PROT_NONE"/>
      <flag value="1" label="PROT_READ"/>
      <flag value="2" label="PROT_WRITE"/>
      <flag value="4" label="PROT_EXEC"/>
    </field>
  </event>
  <event name="*syscall_entry_*">
    <description>A program enters the kernel through a system call.</description>
  </event>
  <event name="sched_switch">
    <description>The scheduler takes the CPU from one thread and gives it to another.</description>
    <field name="prev_state">
      <description>0 if the thread could have run on; 1 or 2 if it waits, interruptibly or not.</description>
    </field>
  </event>
  <event name="sched_waking">
    <description>A thread or an interrupt starts to wake a waiting thread.</description>
  </event>
  <event name="sched_wakeup">
    <description>A woken thread is put on a run queue.</description>
  </event>
  <event name="sched_wakeup_new">
    <description>A new thread is put on a run queue for the first time.</description>
  </event>
  <event name="sched_migrate_task">
    <description>A thread moves to the run queue of another CPU.</description>
  </event>
  <event name="sched_process_fork">
    <description>A thread creates a process or a thread.</description>
  </event>
  <event name="sched_process_exec">
    <description>A process has replaced its program.</description>
  </event>
  <event name="sched_process_exit">
    <description>A thread begins to exit. Its files are still open.</description>
  </event>
  <event name="sched_process_free">
    <description>The kernel frees what was left of a thread.</description>
  </event>
  <event name="irq_handler_entry">
    <description>The handler of a hardware interrupt starts.</description>
  </event>
  <event name="irq_handler_exit">
    <description>The handler of a hardware interrupt ends.</description>
  </event>
  <event name="*softirq_*">
    <field name="vec">
      <description>The kind of deferred work.</description>
      <enum value="0" label="HI"/>
      <enum value="1" label="TIMER"/>
      <enum value="2" label="NET_TX"/>
      <enum value="3" label="NET_RX"/>
      <enum value="4" label="BLOCK"/>
      <enum value="5" label="IRQ_POLL"/>
      <enum value="6" label="TASKLET"/>
      <enum value="7" label="SCHED"/>
      <enum value="8" label="HRTIMER"/>
      <enum value="9" label="RCU"/>
    </field>
  </event>
  <event name="signal_*">
    <field name="sig">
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
      <enum value="16" label="SIGSTKFLT"/>
      <enum value="17" label="SIGCHLD"/>
      <enum value="18" label="SIGCONT"/>
      <enum value="19" label="SIGSTOP"/>
      <enum value="20" label="SIGTSTP"/>
    </field>
  </event>
</dictionary>
