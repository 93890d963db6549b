<probes name="syscalls">
  <description>Every system call, with its arguments and its result.</description>

  <syscall name="open">
    <description>Opens a file, and returns the lowest free descriptor.</description>
    <entry>
      <parameters>
        <field name="flags" base="16" labels="open-flags"/>
        <field name="mode" base="8"/>
      </parameters>
    </entry>
    <return><result/></return>
  </syscall>

  <syscall name="openat">
    <description>Opens a file relative to a folder, and returns the lowest free descriptor.</description>
    <entry>
      <parameters>
        <field name="dfd" labels="directory-descriptor"/>
        <field name="flags" base="16" labels="open-flags"/>
        <field name="mode" base="8"/>
      </parameters>
    </entry>
    <return><result/></return>
  </syscall>

  <syscall name="newfstatat">
    <description>Reads a file's size, type, owner and times.</description>
    <entry>
      <parameters>
        <field name="dfd" labels="directory-descriptor"/>
      </parameters>
    </entry>
    <return><result/></return>
  </syscall>

  <syscall name="lseek">
    <description>Moves an open file's position.</description>
    <entry>
      <parameters>
        <field name="whence" labels="seek-origins"/>
      </parameters>
    </entry>
    <return><result/></return>
  </syscall>

  <syscall name="fcntl">
    <description>Reads or changes a descriptor or its open file.</description>
    <entry>
      <parameters>
        <field name="cmd" labels="fcntl-commands"/>
      </parameters>
    </entry>
    <return><result/></return>
  </syscall>

  <syscall name="dup3">
    <description>Makes newfd refer to the same open file as oldfd, with flags of its own.</description>
    <entry>
      <parameters>
        <field name="flags" base="16" labels="descriptor-flags"/>
      </parameters>
    </entry>
    <return><result/></return>
  </syscall>

  <syscall name="pipe">
    <description>Makes a pipe: the first descriptor reads, the second writes.</description>
    <entry><parameters/></entry>
    <return>
      <result/>
      <list name="fildes" from="(int *)fildes" count="$return ? 0 : 2" value="$item"/>
    </return>
  </syscall>

  <syscall name="pipe2">
    <description>Makes a pipe: the first descriptor reads, the second writes.</description>
    <entry>
      <parameters>
        <field name="flags" base="16" labels="descriptor-flags"/>
      </parameters>
    </entry>
    <return>
      <result/>
      <list name="fildes" from="(int *)fildes" count="$return ? 0 : 2" value="$item"/>
    </return>
  </syscall>

  <syscall name="socketpair">
    <description>Makes two sockets that are connected to each other.</description>
    <entry><parameters/></entry>
    <return>
      <result/>
      <list name="socket" from="(int *)usockvec" count="$return ? 0 : 2" value="$item"/>
    </return>
  </syscall>

  <syscall name="mmap">
    <description>Maps a file or fresh memory into the process's address space.</description>
    <entry>
      <parameters>
        <field name="prot" base="16" labels="protections"/>
        <field name="flags" base="16" labels="mmap-flags"/>
      </parameters>
    </entry>
    <return>
      <field name="ret" from="$return" base="16"/>
    </return>
  </syscall>

  <syscall name="mprotect">
    <description>Changes what the process may do with a range of its memory.</description>
    <entry>
      <parameters>
        <field name="prot" base="16" labels="protections"/>
      </parameters>
    </entry>
    <return><result/></return>
  </syscall>

  <syscall name="brk">
    <description>Moves the end of the heap, and returns where it now is.</description>
    <entry><parameters/></entry>
    <return>
      <field name="ret" from="$return" base="16"/>
    </return>
  </syscall>

  <syscall name="clone">
    <description>Creates a process or a thread. The flags say what it shares with its parent.</description>
    <entry>
      <parameters>
        <field name="flags" base="16" labels="clone-flags"/>
      </parameters>
    </entry>
    <return><result/></return>
  </syscall>

  <syscall name="kill">
    <description>Sends a signal to a process or a group of processes.</description>
    <entry>
      <parameters>
        <field name="sig" labels="signals"/>
      </parameters>
    </entry>
    <return><result/></return>
  </syscall>

  <syscall name="tgkill">
    <description>Sends a signal to one thread.</description>
    <entry>
      <parameters>
        <field name="sig" labels="signals"/>
      </parameters>
    </entry>
    <return><result/></return>
  </syscall>

  <syscall name="rt_sigaction">
    <description>Reads or sets what a signal does.</description>
    <entry>
      <parameters>
        <field name="sig" labels="signals"/>
      </parameters>
    </entry>
    <return><result/></return>
  </syscall>

  <syscall name="clock_nanosleep">
    <description>Sleeps for a time, or until one.</description>
    <entry>
      <parameters>
        <field name="which_clock" labels="clocks"/>
      </parameters>
    </entry>
    <return><result/></return>
  </syscall>

  <syscall name="read"><description>Reads from a descriptor, and returns how many bytes; 0 is the end.</description></syscall>
  <syscall name="write"><description>Writes to a descriptor, and returns how many bytes.</description></syscall>
  <syscall name="close"><description>Frees a descriptor.</description></syscall>
  <syscall name="dup"><description>Makes the lowest free descriptor refer to the same open file.</description></syscall>
  <syscall name="dup2"><description>Makes newfd refer to the same open file as oldfd.</description></syscall>
  <syscall name="execve"><description>Replaces the process's program.</description></syscall>
  <syscall name="wait4"><description>Waits for a child to end or stop.</description></syscall>
  <syscall name="exit_group"><description>Ends every thread of the process.</description></syscall>
  <syscall name="munmap"><description>Removes a range from the address space.</description></syscall>
  <syscall name="futex"><description>Waits on a word of memory, or wakes those who do.</description></syscall>

  <syscall name="*"/>
</probes>
