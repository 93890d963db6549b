<?xml version="1.0" encoding="UTF-8"?>
<dictionary>
  <event name="usb_mouse_probe_entry">
    <description>The USB core offers the driver an interface that says it is a mouse.</description>
    <field name="product" type="char *"/>
  </event>
  <event name="usb_mouse_probe_return">
    <description>The USB core offers the driver an interface that says it is a mouse.</description>
    <field name="ret" type="s32" as="errno"/>
  </event>
  <event name="input_register_device_entry">
    <description>Announces a new input device to the handlers that may want it.</description>
    <field name="name" type="const char *"/>
  </event>
  <event name="evdev_connect_entry">
    <description>Creates /dev/input/eventN for the device.</description>
  </event>
  <event name="evdev_open_entry">
    <description>A program opens /dev/input/eventN.</description>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="evdev_open_return">
    <description>A program opens /dev/input/eventN.</description>
    <field name="ret" type="int" as="errno"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="input_open_device_entry">
    <description>The first user of an input device has its driver switch it on.</description>
  </event>
  <event name="usb_mouse_open_entry">
    <description>Starts polling the mouse.</description>
  </event>
  <event name="usb_submit_urb_entry">
    <description>Hands the USB core a request block (URB) to be filled with the next report.</description>
    <field name="urb" type="struct urb *" base="16"/>
    <field name="length" type="u32"/>
  </event>
  <event name="uhci_urb_enqueue_entry">
    <description>Puts the request on the schedule that the controller walks by itself.</description>
    <field name="urb" type="struct urb *" base="16"/>
    <field name="interval" type="int">
      <description>Milliseconds between polls.</description>
    </field>
  </event>
  <event name="uhci_irq_entry">
    <description>The controller interrupts the CPU: a transfer has ended.</description>
  </event>
  <event name="usb_hcd_giveback_urb_entry">
    <description>The controller&apos;s driver returns a finished request to the USB core.</description>
    <field name="urb" type="struct urb *" base="16"/>
    <field name="status" type="int" as="errno"/>
  </event>
  <event name="usb_mouse_irq_entry">
    <description>The driver turns a report into input events, and asks for the next.</description>
    <field name="status" type="int" as="errno"/>
    <field name="data">
      <description>The report: the buttons&apos; bits, then how far x, y and the wheel have moved.</description>
    </field>
  </event>
  <event name="input_event_entry">
    <description>Reports one button or axis. The input core drops what has not changed.</description>
    <field name="code" type="s64" base="16">
      <description>The event&apos;s type in the high half, and its code in the low.</description>
      <enum value="0" label="SYN_REPORT"/>
      <enum value="0x10110" label="BTN_LEFT"/>
      <enum value="0x10111" label="BTN_RIGHT"/>
      <enum value="0x10112" label="BTN_MIDDLE"/>
      <enum value="0x10113" label="BTN_SIDE"/>
      <enum value="0x10114" label="BTN_EXTRA"/>
      <enum value="0x20000" label="REL_X"/>
      <enum value="0x20001" label="REL_Y"/>
      <enum value="0x20008" label="REL_WHEEL"/>
    </field>
    <field name="value" type="int"/>
  </event>
  <event name="evdev_events_entry">
    <description>Queues the changes of one report for each reader, and wakes it.</description>
    <field name="count" type="unsigned int"/>
  </event>
  <event name="evdev_read_entry">
    <description>The program takes the queued events, 24 bytes each.</description>
    <field name="count" type="size_t"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="evdev_read_return">
    <description>The program takes the queued events, 24 bytes each.</description>
    <field name="ret" type="ssize_t" as="errno"/>
    <field name="user_program" type="struct file *"/>
  </event>
  <event name="usb_mouse_disconnect_entry">
    <description>The mouse has been unplugged.</description>
  </event>
  <event name="usb_kill_urb_entry">
    <description>Cancels a request, and waits until the controller has let go of it.</description>
  </event>
  <event name="input_unregister_device_entry">
    <description>Takes the input device away from its handlers.</description>
  </event>
  <event name="evdev_disconnect_entry">
    <description>Removes /dev/input/eventN, and hangs up on its readers.</description>
  </event>
  <event name="input_close_device_entry">
    <description>The last user of an input device has its driver switch it off.</description>
  </event>
  <event name="usb_mouse_close_entry">
    <description>Stops polling the mouse.</description>
  </event>
</dictionary>
