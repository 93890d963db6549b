<?xml version="1.0" encoding="UTF-8"?>
<probes name="fd-tables">
  <description>A process's descriptor table, its open files and their inodes, after each call that changes them.</description>

  <define name="is_pipe(inode)" as="(inode->i_mode &amp; 0xf000) == 0x1000"/>
  <define name="is_device(inode)" as="(inode->i_mode &amp; 0xf000) == 0x2000"/>
  <define name="is_fdinfo(open)" as='open->f_path.dentry->d_parent->d_name.name == "fdinfo"'/>
  <define name="waiting(pipe)" as="pipe->head == pipe->tail ? 0 : pipe->head != pipe->tail + 1 ? -1
                                   : (s64)pipe->bufs[pipe->tail &amp; (pipe->ring_size - 1)].len"/>

  <!-- The fd-tables view takes every event that has these fields as one step. -->
  <group name="table">
    <field name="table" from="$task->files"><description>The descriptor table, a struct files_struct.</description></field>
    <list name="fds" from="$task->files->fdt->fd" count="$task->files->fdt->max_fds" max="64">
      <description>The open descriptors.</description>
      <field name="fd" from="$index"/>
      <field name="cloexec" from="$task->files->fdt->close_on_exec[$index / 64] >> $index % 64 &amp; 1" type="u8">
        <description>Whether exec closes this descriptor.</description>
      </field>
      <field name="file" from="$item"><description>The open file, a struct file.</description></field>
      <field name="pos" from="$item->f_pos"><description>Where the next read or write begins.</description></field>
      <field name="flags" from="$item->f_flags" base="8" labels="open-flags"/>
      <field name="refs" from="$item->f_count.counter" type="u32">
        <description>How many descriptors, mappings and running calls hold the open file.</description>
      </field>
      <field name="path" from="$item" as="path" max="255"/>
      <field name="inode" from="$item->f_inode"/>
      <field name="ino" from="$item->f_inode->i_ino"><description>The inode's number.</description></field>
      <field name="mode" from="$item->f_inode->i_mode" base="8" labels="file-types"/>
      <field name="size" from="is_pipe($item->f_inode) ? waiting($item->f_inode->i_pipe) : $item->f_inode->i_size" type="s64">
        <description>A file's length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
      </field>
    </list>
    <list name="threads" from="$task->signal->thread_head" type="struct task_struct" member="thread_node" if="$item->files" max="32">
      <description>The threads of the process, and the table that each uses.</description>
      <field name="tid" from="$item->pid"/>
      <field name="pid" from="$item->tgid"/>
      <field name="comm" from="$item->comm"/>
      <field name="table" from="$item->files"/>
    </list>
    <user-caller/>
  </group>

  <!--
    Reading /proc/self/fdinfo and writing to a terminal through standard error are left out, so that a program
    can print its descriptors without adding steps of its own.
  -->

  <function name="do_sys_openat2">
    <description>Makes a new open file, and points the lowest free descriptor at it.</description>
    <return if='filename != "/proc/self/fdinfo/*"'>
      <field name="filename" as="user-string"/>
      <field name="flags" from="$entry(how->flags)" base="8" labels="open-flags"/>
      <result/><use group="table"/>
    </return>
  </function>

  <function name="do_pipe2">
    <description>Makes a pipe: one inode, and an open file and a descriptor for each end.</description>
    <return>
      <field name="reader" from="$return ? -1 : fildes[0]" type="s32"/>
      <field name="writer" from="$return ? -1 : fildes[1]" type="s32"/>
      <result/><use group="table"/>
    </return>
  </function>

  <syscall name="dup">
    <description>Points the lowest free descriptor at the open file of another.</description>
    <return><field name="fd" from="fildes"/><result/><use group="table"/></return>
  </syscall>

  <function name="ksys_dup3">
    <description>Begins dup2 or dup3.</description>
    <entry><field name="oldfd"/><field name="newfd"/><user-caller/></entry>
  </function>

  <function name="do_dup2">
    <description>Points a chosen descriptor at the open file of another, closing it first if need be.</description>
    <return><field name="fd"/><result/><use group="table"/></return>
  </function>

  <!-- F_DUPFD, F_SETFD, F_SETFL and F_DUPFD_CLOEXEC -->
  <syscall name="fcntl" if="cmd == 0 or cmd == 2 or cmd == 4 or cmd == 1030">
    <description>Duplicates a descriptor, or sets its flag or those of its open file.</description>
    <return><field name="fd"/><field name="cmd" labels="fcntl-commands"/><field name="arg"/><result/><use group="table"/></return>
  </syscall>

  <function name="ksys_read">
    <description>Reads from an open file, and moves its position on.</description>
    <return><field name="fd"/><field name="count"/><result/><use group="table"/></return>
  </function>

  <function name="ksys_write">
    <description>Writes to an open file, and moves its position on.</description>
    <return if="fd != 2 or $return &lt; 0 or !is_device($current->files->fdt->fd[2]->f_inode)">
      <field name="fd"/><field name="count"/><result/><use group="table"/>
    </return>
  </function>

  <syscall name="lseek">
    <description>Sets the position of an open file.</description>
    <return><field name="fd"/><field name="offset"/><field name="whence" labels="seek-origins"/><result/><use group="table"/></return>
  </syscall>

  <function name="close_fd">
    <description>Frees a descriptor, and drops its reference to the open file.</description>
    <return if="$return &lt; 0 or !is_fdinfo($entry($current->files->fdt->fd[fd]))">
      <field name="fd"/><result/><use group="table"/>
    </return>
  </function>

  <!-- Linux 6.12 closes through this function, and drops the reference just after it. -->
  <function name="file_close_fd" optional="true">
    <description>Frees a descriptor; its reference to the open file is dropped next.</description>
    <return if="!$return or !is_fdinfo($return)">
      <field name="fd"/>
      <field name="ret" from="$return ? 0 : -9" as="errno"/>
      <field name="file" from="$return"/>
      <field name="refs" from="$return ? $return->f_count.counter - 1 : 0" type="u32">
        <description>The references that will be left.</description>
      </field>
      <use group="table"/>
    </return>
  </function>

  <!-- A file that has left a table is in none of its lists, yet its count has changed. -->
  <function name="filp_close" if="!is_fdinfo(filp)">
    <description>Drops one descriptor's reference to an open file.</description>
    <return>
      <field name="file" from="filp"/>
      <field name="refs" from="filp->f_count.counter" type="u32"><description>The references that are left.</description></field>
      <user-caller/>
    </return>
  </function>

  <!-- 0x20 marks the file of a running program, which never had a descriptor. -->
  <function name="__fput" if="!(file->f_flags &amp; 0x20) and !is_fdinfo(file)">
    <description>Frees an open file whose last reference has gone.</description>
    <entry><field name="file"/><field name="path" from="file" as="path" max="255"/><user-caller/></entry>
  </function>

  <function name="dup_fd">
    <description>Copies a descriptor table, adding a reference to each open file.</description>
    <entry><field name="original" from="oldf"/><user-caller/></entry>
  </function>

  <function name="copy_process">
    <description>Makes a process or a thread, which has not run yet. The table is the new one's.</description>
    <return if="(u64)$return &lt; (u64)-4095 and $return->files">
      <field name="child_tid" from="$return->pid"/>
      <field name="child_pid" from="$return->tgid"/>
      <field name="shared" from="$return->files == $current->files" type="u8">
        <description>Whether it uses its parent's table instead of a copy.</description>
      </field>
      <use group="table" task="$return"/>
    </return>
  </function>

  <function name="do_close_on_exec">
    <description>Closes the descriptors that are marked close-on-exec.</description>
    <return><use group="table"/></return>
  </function>

  <tracepoint name="sched_process_exec" event="program_started">
    <description>The process now runs another program, with the descriptors that are left.</description>
    <field name="filename" from="bprm->filename"/>
    <field name="gone" from="old_pid == p->pid ? 0 : old_pid" type="s32">
      <description>The id that the thread gave up, if it was not the first of its process.</description>
    </field>
    <use group="table"/>
  </tracepoint>

  <function name="do_exit">
    <description>A thread begins to exit.</description>
    <entry if="$current->files">
      <field name="status" from="code >> 8 &amp; 0xff" type="u8"/>
      <field name="signal" from="code &amp; 0x7f" type="u8" labels="signals"/>
      <use group="table"/>
    </entry>
  </function>

  <function name="exit_files" if="tsk == $current and tsk->files">
    <description>An exiting thread lets go of its table. The last one to do so closes every descriptor.</description>
    <return>
      <field name="gone" from="tsk->pid"><description>The thread.</description></field>
      <field name="table" from="$entry(tsk->files)"/>
      <field name="users" from="$entry(tsk->files->count.counter) - 1" type="s32">
        <description>The threads that still use the table.</description>
      </field>
    </return>
  </function>

  <!-- The other calls that make descriptors... -->
  <syscall name="socket*"><return><result/><use group="table"/></return></syscall>
  <syscall name="accept*"><return><result/><use group="table"/></return></syscall>
  <syscall name="eventfd*"><return><result/><use group="table"/></return></syscall>
  <syscall name="epoll_create*"><return><result/><use group="table"/></return></syscall>
  <syscall name="signalfd*"><return><result/><use group="table"/></return></syscall>
  <syscall name="inotify_init*"><return><result/><use group="table"/></return></syscall>
  <syscall name="timerfd_create"><return><result/><use group="table"/></return></syscall>
  <syscall name="memfd_create"><return><result/><use group="table"/></return></syscall>
  <syscall name="pidfd_open"><return><result/><use group="table"/></return></syscall>
  <syscall name="pidfd_getfd"><return><result/><use group="table"/></return></syscall>
  <syscall name="recvmsg"><return if="$return >= 0 and ((struct user_msghdr *)msg)->msg_controllen"><result/><use group="table"/></return></syscall>

  <!-- ...that change a table or its flags (for ioctl: FIONBIO, FIONCLEX and FIOCLEX)... -->
  <syscall name="close_range"><return><result/><use group="table"/></return></syscall>
  <syscall name="unshare"><return><result/><use group="table"/></return></syscall>
  <syscall name="ioctl" if="cmd == 0x5421 or cmd == 0x5450 or cmd == 0x5451"><return><result/><use group="table"/></return></syscall>

  <!-- ...and that move a position or change a size. -->
  <syscall name="readv"><return><result/><use group="table"/></return></syscall>
  <syscall name="preadv2"><return><result/><use group="table"/></return></syscall>
  <syscall name="writev"><return><result/><use group="table"/></return></syscall>
  <syscall name="pwrite*"><return><result/><use group="table"/></return></syscall>
  <syscall name="sendfile*"><return><result/><use group="table"/></return></syscall>
  <syscall name="splice"><return><result/><use group="table"/></return></syscall>
  <syscall name="tee"><return><result/><use group="table"/></return></syscall>
  <syscall name="vmsplice"><return><result/><use group="table"/></return></syscall>
  <syscall name="copy_file_range"><return><result/><use group="table"/></return></syscall>
  <syscall name="getdents*"><return><result/><use group="table"/></return></syscall>
  <syscall name="*truncate"><return><result/><use group="table"/></return></syscall>
  <syscall name="fallocate"><return><result/><use group="table"/></return></syscall>
</probes>
