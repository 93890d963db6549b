<probes name="irq">
  <description>Interrupt handlers, soft interrupts and timers that expire, on every CPU.</description>

  <group name="softirq">
    <field name="vec" from="vec_nr">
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
  </group>

  <tracepoint name="irq_handler_entry" system-wide="true">
    <description>A driver's interrupt handler starts.</description>
    <field name="irq"/>
    <field name="name" from="action->name"/>
  </tracepoint>

  <tracepoint name="irq_handler_exit" system-wide="true">
    <description>A driver's interrupt handler returns.</description>
    <field name="irq"/>
    <field name="ret">
      <enum value="0" label="IRQ_NONE"/>
      <enum value="1" label="IRQ_HANDLED"/>
      <enum value="2" label="IRQ_WAKE_THREAD"/>
    </field>
  </tracepoint>

  <tracepoint name="softirq_raise" event="irq_softirq_raise" system-wide="true">
    <description>Work is put off to a soft interrupt on this CPU.</description>
    <use group="softirq"/>
  </tracepoint>

  <tracepoint name="softirq_entry" event="irq_softirq_entry" system-wide="true">
    <description>A soft interrupt starts.</description>
    <use group="softirq"/>
  </tracepoint>

  <tracepoint name="softirq_exit" event="irq_softirq_exit" system-wide="true">
    <description>A soft interrupt ends.</description>
    <use group="softirq"/>
  </tracepoint>

  <tracepoint name="hrtimer_expire_entry" event="timer_hrtimer_expire_entry" system-wide="true">
    <description>A high-resolution timer has expired, and its function starts.</description>
    <field name="hrtimer"/>
    <field name="now" from="*now" optional="true"/>
    <field name="now" optional="true"/>
    <field name="function" from="hrtimer->function"/>
  </tracepoint>

  <tracepoint name="hrtimer_expire_exit" event="timer_hrtimer_expire_exit" system-wide="true">
    <description>A high-resolution timer's function returns.</description>
    <field name="hrtimer"/>
  </tracepoint>
</probes>
