<?xml version="1.0" encoding="UTF-8"?>
<!-- What the view needs: a pipe's ring and wait queues, on either side of each read and write. -->
<probes name="pipe-ring">
  <define name="pipe" as="((struct pipe_inode_info *)iocb->ki_filp->private_data)"/>
  <define name="slot(n)" as="((pipe->tail + n) % pipe->ring_size)"/>

  <group name="ring">
    <field name="pipe" from="pipe"/>
    <field name="head" from="pipe->head"><description>Counts the slots that have been filled.</description></field>
    <field name="tail" from="pipe->tail"><description>Counts the slots that have been emptied.</description></field>
    <field name="size" from="pipe->ring_size"/>
    <field name="readers" from="pipe->readers"/>
    <field name="writers" from="pipe->writers"/>
    <list name="slots" count="pipe->head - pipe->tail" max="256">
      <field name="slot" from="slot($index)"/>
      <field name="offset" from="pipe->bufs[slot($index)].offset"/>
      <field name="len" from="pipe->bufs[slot($index)].len"/>
    </list>
    <list name="rd_wait" from="pipe->rd_wait.head" type="struct wait_queue_entry" member="entry">
      <field name="comm" from="((struct task_struct *)$item->private)->comm"/>
    </list>
    <list name="wr_wait" from="pipe->wr_wait.head" type="struct wait_queue_entry" member="entry">
      <field name="comm" from="((struct task_struct *)$item->private)->comm"/>
    </list>
    <user-caller/>
  </group>

  <function name="pipe_read">
    <entry><field name="count" from="to->count"/><use group="ring"/></entry>
    <return><result/><field name="count" from="$entry(to->count)"/><use group="ring"/></return>
  </function>
  <function name="pipe_write">
    <entry><field name="count" from="from->count"/><use group="ring"/></entry>
    <return><result/><field name="count" from="$entry(from->count)"/><use group="ring"/></return>
  </function>
</probes>
