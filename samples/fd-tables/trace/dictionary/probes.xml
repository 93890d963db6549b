<?xml version="1.0" encoding="UTF-8"?>
<dictionary>
  <event name="do_sys_openat2_return">
    <description>Makes a new open file, and points the lowest free descriptor at it.</description>
    <field name="filename" type="const char *"/>
    <field name="flags" type="__u64" base="8">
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
    <field name="ret" type="long int" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="do_pipe2_return">
    <description>Makes a pipe: one inode, and an open file and a descriptor for each end.</description>
    <field name="ret" type="int" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_dup">
    <description>Points the lowest free descriptor at the open file of another.</description>
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="ksys_dup3_entry">
    <description>Begins dup2 or dup3.</description>
    <field name="oldfd" type="unsigned int"/>
    <field name="newfd" type="unsigned int"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="do_dup2_return">
    <description>Points a chosen descriptor at the open file of another, closing it first if need be.</description>
    <field name="fd" type="unsigned int"/>
    <field name="ret" type="int" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_fcntl">
    <description>Duplicates a descriptor, or sets its flag or those of its open file.</description>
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
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="ksys_read_return">
    <description>Reads from an open file, and moves its position on.</description>
    <field name="fd" type="unsigned int"/>
    <field name="count" type="size_t"/>
    <field name="ret" type="ssize_t" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="ksys_write_return">
    <description>Writes to an open file, and moves its position on.</description>
    <field name="fd" type="unsigned int"/>
    <field name="count" type="size_t"/>
    <field name="ret" type="ssize_t" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_lseek">
    <description>Sets the position of an open file.</description>
    <field name="whence" type="u32">
      <enum value="0" label="SEEK_SET"/>
      <enum value="1" label="SEEK_CUR"/>
      <enum value="2" label="SEEK_END"/>
      <enum value="3" label="SEEK_DATA"/>
      <enum value="4" label="SEEK_HOLE"/>
    </field>
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="close_fd_return">
    <description>Frees a descriptor, and drops its reference to the open file.</description>
    <field name="fd" type="unsigned int"/>
    <field name="ret" type="int" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="filp_close_return">
    <description>Drops one descriptor&apos;s reference to an open file.</description>
    <field name="file" type="struct file *" base="16"/>
    <field name="refs" type="u32">
      <description>The references that are left.</description>
    </field>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="__fput_entry">
    <description>Frees an open file whose last reference has gone.</description>
    <field name="file" type="struct file *" base="16"/>
    <field name="path" type="struct file *"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="dup_fd_entry">
    <description>Copies a descriptor table, adding a reference to each open file.</description>
    <field name="original" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="copy_process_return">
    <description>Makes a process or a thread, which has not run yet. The table is the new one&apos;s.</description>
    <field name="child_tid" type="pid_t"/>
    <field name="child_pid" type="pid_t"/>
    <field name="shared" type="u8">
      <description>Whether it uses its parent&apos;s table instead of a copy.</description>
    </field>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="do_close_on_exec_return">
    <description>Closes the descriptors that are marked close-on-exec.</description>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="program_started">
    <description>The process now runs another program, with the descriptors that are left.</description>
    <field name="filename" type="const char *"/>
    <field name="gone" type="s32">
      <description>The id that the thread gave up, if it was not the first of its process.</description>
    </field>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="do_exit_entry">
    <description>A thread begins to exit.</description>
    <field name="signal" type="u8">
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
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="exit_files_return">
    <description>An exiting thread lets go of its table. The last one to do so closes every descriptor.</description>
    <field name="gone" type="pid_t">
      <description>The thread.</description>
    </field>
    <field name="table" type="struct files_struct *" base="16"/>
    <field name="users" type="s32">
      <description>The threads that still use the table.</description>
    </field>
  </event>
  <event name="syscall_exit_socket">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_socketpair">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_accept">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_accept4">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_eventfd">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_eventfd2">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_epoll_create">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_epoll_create1">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_signalfd">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_signalfd4">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_inotify_init">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_inotify_init1">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_timerfd_create">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_memfd_create">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_pidfd_open">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_pidfd_getfd">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_recvmsg">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_close_range">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_unshare">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_ioctl">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_readv">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_preadv2">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_writev">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_pwrite64">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_pwritev">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_pwritev2">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_sendfile64">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_splice">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_tee">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_vmsplice">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_copy_file_range">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_getdents">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_getdents64">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_ftruncate">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_truncate">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="syscall_exit_fallocate">
    <field name="ret" type="s64" as="errno"/>
    <field name="table" type="struct files_struct *" base="16">
      <description>The descriptor table, a struct files_struct.</description>
    </field>
    <field name="fds">
      <description>The open descriptors.</description>
    </field>
    <field name="fds.cloexec" type="u8">
      <description>Whether exec closes this descriptor.</description>
    </field>
    <field name="fds.file" type="struct file *" base="16">
      <description>The open file, a struct file.</description>
    </field>
    <field name="fds.pos" type="loff_t">
      <description>Where the next read or write begins.</description>
    </field>
    <field name="fds.flags" type="unsigned int" base="8">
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
    <field name="fds.refs" type="u32">
      <description>How many descriptors, mappings and running calls hold the open file.</description>
    </field>
    <field name="fds.path" type="struct file *"/>
    <field name="fds.inode" type="struct inode *" base="16"/>
    <field name="fds.ino" type="long unsigned int">
      <description>The inode&apos;s number.</description>
    </field>
    <field name="fds.mode" type="umode_t" base="8">
      <flag mask="0xf000" value="0x8000" label="S_IFREG"/>
      <flag mask="0xf000" value="0x4000" label="S_IFDIR"/>
      <flag mask="0xf000" value="0x2000" label="S_IFCHR"/>
      <flag mask="0xf000" value="0x6000" label="S_IFBLK"/>
      <flag mask="0xf000" value="0x1000" label="S_IFIFO"/>
      <flag mask="0xf000" value="0xa000" label="S_IFLNK"/>
      <flag mask="0xf000" value="0xc000" label="S_IFSOCK"/>
    </field>
    <field name="fds.size" type="s64">
      <description>A file&apos;s length, or the bytes that wait in a pipe: -1 if they take more than one buffer.</description>
    </field>
    <field name="threads">
      <description>The threads of the process, and the table that each uses.</description>
    </field>
    <field name="threads.tid" type="pid_t"/>
    <field name="threads.pid" type="pid_t"/>
    <field name="threads.comm" type="char [16]"/>
    <field name="threads.table" type="struct files_struct *" base="16"/>
    <field name="user_program" type="struct file *"/>
  </event>
</dictionary>
