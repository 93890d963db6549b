<probes name="usb-mouse">
  <description>A USB mouse from probe to disconnect. Needs the modules uhci-hcd, evdev and usbmouse.</description>

  <!-- An interrupt transfer to a device other than the root hub. -->
  <define name="polls_device(urb)" as="urb->pipe >> 30 == 1 &amp;&amp; urb->dev->parent != 0"/>

  <function name="usbmouse:usb_mouse_probe" system-wide="true">
    <description>The USB core offers the driver an interface that says it is a mouse.</description>
    <entry><field name="product" from="container_of(((struct usb_interface *)$arg1)->dev.parent, struct usb_device, dev)->product" as="kernel-string"/></entry>
    <return><field name="ret" from="$return" type="int" as="errno"/></return>
  </function>
  <function name="input_register_device" system-wide="true">
    <description>Announces a new input device to the handlers that may want it.</description>
    <entry><field name="name" from="dev->name" as="kernel-string"/></entry>
  </function>
  <function name="evdev:evdev_connect" system-wide="true">
    <description>Creates /dev/input/eventN for the device.</description>
    <entry/>
  </function>

  <function name="evdev:evdev_open">
    <description>A program opens /dev/input/eventN.</description>
    <entry><field name="minor" from="inode->i_rdev &amp; 0xfffff"/><user-caller/></entry>
    <return><result/><user-caller/></return>
  </function>
  <function name="input_open_device">
    <description>The first user of an input device has its driver switch it on.</description>
    <entry/>
  </function>
  <function name="usbmouse:usb_mouse_open">
    <description>Starts polling the mouse.</description>
    <entry/>
  </function>
  <function name="usbcore:usb_submit_urb" system-wide="true">
    <description>Hands the USB core a request block (URB) to be filled with the next report.</description>
    <entry if="polls_device(urb)"><field name="urb"/><field name="length" from="urb->transfer_buffer_length"/></entry>
  </function>
  <function name="uhci_hcd:uhci_urb_enqueue" system-wide="true">
    <description>Puts the request on the schedule that the controller walks by itself.</description>
    <entry if="polls_device(urb)">
      <field name="urb"/>
      <field name="interval" from="urb->interval"><description>Milliseconds between polls.</description></field>
    </entry>
  </function>

  <function name="uhci_hcd:uhci_irq" system-wide="true">
    <description>The controller interrupts the CPU: a transfer has ended.</description>
    <entry if="hcd->self.bandwidth_int_reqs > 0"/>
  </function>
  <function name="usbcore:usb_hcd_giveback_urb" system-wide="true">
    <description>The controller's driver returns a finished request to the USB core.</description>
    <entry if="polls_device(urb)"><field name="urb"/><field name="status" as="errno"/></entry>
  </function>
  <function name="usbmouse:usb_mouse_irq" system-wide="true">
    <description>The driver turns a report into input events, and asks for the next.</description>
    <entry>
      <field name="status" from="((struct urb *)$arg1)->status" as="errno"/>
      <list name="data" from="(signed char *)((struct urb *)$arg1)->transfer_buffer" count="((struct urb *)$arg1)->actual_length" max="8" value="$item">
        <description>The report: the buttons' bits, then how far x, y and the wheel have moved.</description>
      </list>
    </entry>
  </function>
  <function name="input_event" system-wide="true">
    <description>Reports one button or axis. The input core drops what has not changed.</description>
    <entry if="dev->id.bustype == 3">
      <field name="code" from="type &lt;&lt; 16 | code" base="16">
        <description>The event's type in the high half, and its code in the low.</description>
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
      <field name="value"/>
    </entry>
  </function>
  <function name="evdev:evdev_events" system-wide="true">
    <description>Queues the changes of one report for each reader, and wakes it.</description>
    <entry><field name="count"/></entry>
  </function>
  <function name="evdev:evdev_read">
    <description>The program takes the queued events, 24 bytes each.</description>
    <entry><field name="count"/><user-caller/></entry>
    <return><result/><user-caller/></return>
  </function>

  <function name="usbmouse:usb_mouse_disconnect" system-wide="true">
    <description>The mouse has been unplugged.</description>
    <entry/>
  </function>
  <function name="usbcore:usb_kill_urb" system-wide="true">
    <description>Cancels a request, and waits until the controller has let go of it.</description>
    <entry if="polls_device(urb)"/>
  </function>
  <function name="input_unregister_device" system-wide="true">
    <description>Takes the input device away from its handlers.</description>
    <entry/>
  </function>
  <function name="evdev:evdev_disconnect" system-wide="true">
    <description>Removes /dev/input/eventN, and hangs up on its readers.</description>
    <entry/>
  </function>
  <function name="input_close_device" system-wide="true">
    <description>The last user of an input device has its driver switch it off.</description>
    <entry/>
  </function>
  <function name="usbmouse:usb_mouse_close" system-wide="true">
    <description>Stops polling the mouse.</description>
    <entry/>
  </function>
</probes>
