<?xml version="1.0" encoding="UTF-8"?>
<view id="fd-tables" title="File descriptor tables">
  <description>Each process's descriptors, the open files they lead to, and their inodes. Recorded with --probes fd-tables, or else inferred from system calls.</description>
  <match priority="50"
         filter='fds present and threads present or gone present and users present or $name == "__fput_entry" and user_stack present'/>
  <match priority="-20"
         filter='($name matches "^(syscall_exit_|syscalls:sys_exit_)(open|openat2?|creat|close|close_range|dup[23]?|fcntl|pipe2?|socket|socketpair|accept4?|eventfd2?|epoll_create1?|read|write|lseek|execve)$"
                  or $name == "exit_syscall" or $name matches "^(sched:)?sched_process_(fork|exec|exit)$") and not (fds present)'/>
  <template href="template.svg"/>
  <transform href="transform.xsl"/>

  <latest name="tables" key="table" filter="fds present and threads present" max="32" fields="fds fd file cloexec marks field">
    <until filter="gone present and users == 0" key="table"/>
  </latest>
  <latest name="threads" each="threads" key="tid" filter="fds present and threads present">
    <until filter="gone present" key="gone"/>
  </latest>
  <latest name="files" each="fds" key="file" filter="fds present and threads present" max="2048"
          fields="pos flags refs path inode ino mode size">
    <until filter='$name == "__fput_entry"' key="file"/>
  </latest>
  <!-- A table that has dropped a file no longer lists it, so the new count comes by itself. -->
  <latest name="drops" key="file" filter="file present and refs present" fields="refs">
    <until filter='$name == "__fput_entry"' key="file"/>
  </latest>
  <!-- An inode's size may last have been read through a file that is closed by now. -->
  <latest name="inodes" each="fds" key="inode" filter="fds present and threads present" max="32" fields="size"/>
  <history name="dup2" same="$tid" before="1" filter='$name == "ksys_dup3_entry"'/>
  <model name="files"/>
</view>
