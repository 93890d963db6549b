<?xml version="1.0" encoding="UTF-8"?>
<!--
  The three lines above the picture. Of each kind, the first whose step names the event and whose `if` holds is
  shown. A line has room for about 80 characters. The variables are those of transform.xsl and state.xsl.
-->
<captions>
  <step>
    <says if="$ret &lt; 0">The call fails with {{ret | errno}}: {{ret | errno-text}}.</says>
    <why if="$ret &lt; 0"/>
  </step>

  <step events="do_sys_openat2_return">
    <call>open("{{filename}}") = {{ret}}</call>
    <says>A new open file is made for {{$what}}, and gets the lowest free descriptor, {{ret}}.</says>
    <why if="$descriptor/field[@name = 'cloexec'] = 1">O_CLOEXEC marks the descriptor, so that exec will close it.</why>
    <why if="$twins">It was open already: there is one inode, but each open has its own position.</why>
    <why if="count($state/latest[@name = 'threads']/item[field[@name = 'table'] = $address]) > 1">Every thread that shares the table has this descriptor at once.</why>
    <why>The open file holds the flags and the position; the inode stands for the file itself.</why>
  </step>

  <step events="do_pipe2_return">
    <call>pipe() = {{ret}}</call>
    <says>A new pipe: what is written to descriptor {{writer}} can be read from descriptor {{reader}}.</says>
    <why>Each end is an open file of its own, and both lead to one inode.</why>
  </step>

  <step events="syscall_exit_dup">
    <call>dup({{fd}}) = {{ret}}</call>
    <says>Descriptor {{ret}}, the lowest free one, now leads to the same open file as {{fd}}.</says>
    <why>No open file is made: the one there is gains a reference.</why>
  </step>

  <step events="do_dup2_return">
    <call>dup2({{$oldfd}}, {{fd}}) = {{ret}}</call>
    <says>Descriptor {{fd}} now leads to the same open file as {{$oldfd}}, that of {{$what}}.</says>
    <why if="$ret = 1">This is a redirection: whatever is written to standard output now goes there.</why>
    <why if="$ret = 0">This is a redirection: standard input now comes from there.</why>
    <why if="$old-fds/field[@name = 'fd'] = $ret">The open file that {{fd}} led to before has lost a reference.</why>
    <why>Unlike dup, dup2 lets the program choose the number.</why>
  </step>

  <step events="syscall_exit_fcntl">
    <call if="$event/field[@name = 'cmd'] = 2">fcntl({{fd}}, F_SETFD, {{td:choose(td:field('arg') mod 2, 'FD_CLOEXEC', 0)}}) = {{ret}}</call>
    <says if="$event/field[@name = 'cmd'] = 2">Descriptor {{fd}} will {{td:choose(td:field('arg') mod 2, 'be closed by', 'stay open across')}} exec.</says>
    <why if="$event/field[@name = 'cmd'] = 2">This flag belongs to the descriptor; all others belong to the open file.</why>
    <call if="$event/field[@name = 'cmd'] = 4">fcntl({{fd}}, F_SETFL, {{arg | octal}}) = {{ret}}</call>
    <says if="$event/field[@name = 'cmd'] = 4">The flags of descriptor {{fd}}'s open file are set.</says>
    <why if="$event/field[@name = 'cmd'] = 4">They hold for every descriptor that leads to it, in any process.</why>
    <call>fcntl({{fd}}, F_DUPFD{{td:choose(td:field('cmd') = 0, '', '_CLOEXEC')}}, {{arg}}) = {{ret}}</call>
    <says>Descriptor {{ret}} now leads to the same open file as {{fd}}.</says>
    <why>This is dup, but it takes the lowest free number from {{arg}} on.</why>
  </step>

  <step events="ksys_read_return">
    <call>read({{fd}}, …, {{count}}) = {{ret}}</call>
    <says if="$ret = 0">Descriptor {{fd}} is at the end of {{$what}}: there is nothing more to read.</says>
    <why if="$ret = 0 and $file/@type = 1">A pipe ends once it is empty and no write end is open in any process.</why>
    <says>{{ret}} {{td:choose($ret = 1, 'byte is', 'bytes are')}} read from {{$what}} through descriptor {{fd}}.</says>
  </step>

  <step events="ksys_write_return">
    <call>write({{fd}}, …, {{count}}) = {{ret}}</call>
    <says>{{ret}} {{td:choose($ret = 1, 'byte is', 'bytes are')}} written to {{$what}} through descriptor {{fd}}.</says>
    <why if="$event/field[@name = 'fd'] = 1 and $file/@type = 8">The program only knows descriptor 1; the table decides where that leads.</why>
  </step>

  <step events="syscall_exit_lseek">
    <call>lseek({{fd}}, {{offset}}, SEEK_{{td:flags(td:field('whence'), 'SET=0/7 CUR=1/7 END=2/7 DATA=3/7 HOLE=4/7')}}) = {{ret}}</call>
    <says>The position in {{$what}} is set to {{ret}} through descriptor {{fd}}.</says>
  </step>

  <step events="ksys_read_return ksys_write_return syscall_exit_lseek">
    <why if="$file/@type = 1">A pipe has no position: bytes wait in it until they are read.</why>
    <why if="$file/@type = 2 and $named &lt; 3">A program inherits descriptors 0, 1 and 2, which usually lead to its terminal.</why>
    <why if="$file/@type != 8"/>
    <why if="$file/@holders > 1">The {{$file/@holders}} descriptors that lead to this open file share its position.</why>
    <why if="$twins">Only this open file's position moves; another open of {{$what}} keeps its own.</why>
    <why>The position is kept in the open file, whoever moved it last.</why>
  </step>

  <step events="close_fd_return file_close_fd_return">
    <call>close({{fd}}) = {{ret}}</call>
    <says if="not($file)">Descriptor {{fd}} is free again.</says>
    <says>Descriptor {{fd}} is free again, and its open file loses a reference.</says>
    <why if="$file/@refs = 0 and $inferred">That was the last descriptor that is known to lead to it.</why>
    <why if="$file/@refs = 0">That was the last one, so the open file will be freed next.</why>
    <why if="$file and $inferred">The open file stays, since other descriptors lead to it.</why>
    <why if="$file/@holders = 1">The open file stays, since another descriptor leads to it.</why>
    <why if="$file/@holders > 1">The open file stays, since {{$file/@holders}} other descriptors lead to it.</why>
    <why if="$file">The open file stays: a mapping, or a process that is not shown, still holds it.</why>
  </step>

  <step events="__fput_entry">
    <call>__fput()</call>
    <says if="not($file)">An open file that no descriptor led to is freed: {{path}}.</says>
    <says if="$file/@type = 1">The kernel frees the pipe's {{td:choose(starts-with($file/@flags, 'RD'), 'read', 'write')}} end, which has no reference left.</says>
    <says>The kernel frees an open file of {{$what}}, which has no reference left.</says>
    <why if="$twins">The inode stays in use, through another open file.</why>
    <why if="$file/@type = 8">Its position is forgotten. The file itself stays, as long as it has a name.</why>
  </step>

  <step events="copy_process_return">
    <call if="$event/field[@name = 'shared'] = 1">clone(CLONE_FILES) = {{child_tid}}</call>
    <says if="$event/field[@name = 'shared'] = 1">The new {{td:choose(td:field('child_pid') = td:field('child_tid'), 'process', 'thread')}}, {{child_tid}}, shares the descriptor table of {{$tid}}.</says>
    <why if="$event/field[@name = 'shared'] = 1">Nothing is copied, so no open file gains a reference.</why>
    <call>fork() = {{child_tid}}</call>
    <says>The child, {{child_tid}}, gets a copy of its parent's descriptor table.</says>
    <why>The open files are not copied: both tables lead to them, and their counts rise.</why>
  </step>

  <step events="do_close_on_exec_return">
    <call>execve(…)</call>
    <says if="$closed">exec closes what is marked close-on-exec: {{$closed-list}}.</says>
    <says if="$old-table">exec finds no descriptor that is marked close-on-exec.</says>
    <says>exec has closed any descriptor that was marked close-on-exec.</says>
    <why>All other descriptors stay open for the new program.</why>
  </step>

  <step events="program_started">
    <call>execve("{{filename}}") = 0</call>
    <says>Process {{$pid}} now runs {{$comm}}.</says>
    <why>The program is new, but the descriptor table is the one that the process had.</why>
  </step>

  <step events="do_exit_entry">
    <call if="$event/field[@name = 'signal'] != 0">killed by signal {{signal}}</call>
    <call>exit({{status}})</call>
    <says if="count($event/field[@name = 'threads']/item) > 1">Thread {{$tid}} begins to exit.</says>
    <says>Process {{$pid}} begins to exit, with {{count($fds)}} descriptor{{td:choose(count($fds) = 1, '', 's')}} still open.</says>
  </step>

  <step events="exit_files_return">
    <call>exit_files()</call>
    <says if="$table">Thread {{gone}} lets go of the descriptor table.</says>
    <why if="$table">Another thread still uses the table, so nothing is closed.</why>
    <says>The kernel closes every descriptor that {{gone}} left open, and frees its table.</says>
    <why>Each descriptor gives up one reference to its open file.</why>
  </step>

  <step>
    <call if="$inferred">{{$event/@call}}(…) = {{ret}}</call>
    <call>{{substring-after($event/@name, 'syscall_exit_')}}(…) = {{ret}}</call>
    <says if="$made">The call makes descriptor{{td:choose($made[2], 's', '')}} {{td:join($made/@key, ' and ')}}.</says>
    <says if="$closed">The call closes {{$closed-list}}.</says>
    <says if="$files[@pos != @old-pos]">The call moves the position in {{td:join($files[@pos != @old-pos]/@name, ' and ')}}.</says>
    <says>These are the descriptors after the call.</says>
  </step>
</captions>
