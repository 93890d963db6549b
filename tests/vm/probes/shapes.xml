<probes name="shapes">
  <define name="twice(n)" as="n + n"/>
  <define name="first" as="shape->slots[0]"/>
  <labels name="sides"><enum value="4" label="four &amp; no more"/></labels>

  <function name="shapes:shapes_show">
    <description>Shows a
      shape.</description>
    <entry>
      <field name="name" from="shape->name"/>
      <field name="title" from="shape->title"/>
      <field name="cut" from="shape->title" max="6"/>
      <field name="exact" from="shape->title" max="13"/>
      <field name="colour" from="shape->colour"/>
      <field name="state" from="1" enum="pid_type"/>
      <field name="trim" from="shape->trim" flags="trim"/>
      <field name="sides" from="shape->sides" labels="sides"><description>How many.</description></field>
      <field name="tilt" from="shape->tilt"/>
      <field name="port" from="be16_to_cpu(shape->port)"/>
      <field name="raw" from="shape->raw"/>
      <field name="users" from="shape->users"/>
      <field name="corner" from="shape->corner"/>
      <field name="draw" from="shape->draw"/>
      <field name="key" from="shape->slots[shape->sides / 2]->next->key"/>
      <field name="absent" from="shape->slots[1]->key"/>
      <field name="sum" from="twice(first->key + 1) * 2"/>
      <field name="shiny" from="(shape->trim &amp; SHINY) != 0"/>
      <field name="cast" from="(u8)shape->tilt"/>
      <field name="outer" from="container_of(shape->leaves.prev, struct leaf, link)->key"/>
      <field name="distance" from="leaf - first"/>
      <field name="bytes" from="shape->title" as="bytes" count="shape->sides"/>
      <field name="fewer" from="shape->title" as="bytes" count="13" max="2"/>
      <field name="total" from="shapes_total"/>
      <field name="init" from="((struct task_struct *)&amp;init_task)->comm"/>
      <field name="other_cpu" from="per_cpu(shapes_per_cpu, 1)"/>
      <field name="is_running" from="runqueues.curr == $current"/>
      <field name="no_cpu" from="per_cpu_ptr(shape, 9999)"/>
      <field name="is_square" from="shape->name == 'square' and shape->title == 'a fi*' and shape->name != 'squ'"/>
      <field name="version" from="shape->newer" optional="true"/>
      <field name="version" from="2" optional="true"/>
      <field name="version" from="3" optional="true"/>
    </entry>
    <return>
      <result/>
      <field name="before" from="$entry(shape->corner.x)"/>
      <field name="after" from="shape->corner.x"/>
      <field name="lost" from="$entry(shape->slots[1]->key)"/>
      <stack max="2"/>
    </return>
  </function>

  <function name="shapes_show" event="lists">
    <entry>
      <list name="slots" from="shape->slots">
        <field name="slot" from="$index"/>
        <field name="key" from="$item->key"/>
      </list>
      <list name="all" from="shape->slots" nulls="true" value="$item->key"/>
      <list name="leaves" from="shape->leaves" type="struct leaf" member="link" max="3" item="outer">
        <list name="digits" from="outer->digits" max="2" value="$item + outer->key"/>
      </list>
      <list name="bucket" from="&amp;shape->bucket" type="struct leaf" member="bucket" value="$item->key"/>
      <list name="tree" from="shape->tree" type="struct leaf" member="node" max="100" value="$item->key"/>
      <list name="odd" from="shape->tree" type="struct leaf" member="node" if="$item->key % 33 == 1" value="$index"/>
      <list name="ring" from="leaf" next="$item->next" max="2" value="$item->key"/>
      <list name="broken" from="shape->broken" type="struct leaf" member="link" value="$index"/>
      <list name="nowhere" from="shape->slots[1]->digits" count="shape->slots[1]->key" value="$item"/>
      <list name="cpus" count="2" value="per_cpu(shapes_per_cpu, $index)"/>
      <list name="endless" from="leaf" next="$item->next" if="0" value="$item->key"/>
    </entry>
  </function>

  <function name="shapes_many"/>

  <function name="shapes_many" event="again">
    <return><parameters/></return>
  </function>

  <function name="shapes_wild">
    <entry>
      <field name="word" from="*(u64 *)pointer"/>
      <field name="text" from="pointer" as="string"/>
      <field name="bytes" from="pointer" as="bytes" count="16"/>
      <field name="path" from="(struct file *)pointer" as="path"/>
      <list name="links" from="(struct list_head *)pointer" type="struct leaf" member="link" value="$item->key"/>
      <list name="tree" from="(struct rb_root *)pointer" type="struct leaf" member="node" value="$item->key"/>
      <list name="mappings" from="(struct mm_struct *)pointer" value="$item->vm_start"/>
    </entry>
  </function>

  <function name="shapes_wild" event="picked" if="pointer == 8 or pointer == 0x10000">
    <entry/>
    <return if="pointer != 8"><field name="pointer"/></return>
  </function>

  <function name="shapes_wild" event="readable" if="*(u8 *)pointer >= 0">
    <entry/>
  </function>

  <function name="note@shapes.c"/>
  <function name="shapes_fill@shapes.c"><entry><field name="value" from="*value"/></entry></function>
  <at place="shapes.c:80" event="line"/>
</probes>
