<?xml version="1.0" encoding="UTF-8"?>
<!--
  Which event each message of template.svg stands for, in the order in which they happen.
  fields chooses the values to show. An event named here must also be listed in view.xml.
-->
<mapping>
  <message id="m1" name="usb_mouse_probe" event="usb_mouse_probe_entry" fields="product"/>
  <message id="m2" name="input_register_device" event="input_register_device_entry" fields="name"/>
  <message id="m3" name="evdev_connect" event="evdev_connect_entry"/>
  <result of="m3" event="evdev_connect_return"/>
  <result of="m2" event="input_register_device_return"/>
  <reply id="m4" event="usb_mouse_probe_return"/>
  <message id="m5" name="evdev_open" event="evdev_open_entry" fields="minor"/>
  <message id="m6" name="input_open_device" event="input_open_device_entry"/>
  <message id="m7" name="usb_mouse_open" event="usb_mouse_open_entry"/>
  <message id="m8" name="usb_submit_urb" event="usb_submit_urb_entry" fields="length"/>
  <message id="m9" name="uhci_urb_enqueue" event="uhci_urb_enqueue_entry" fields="interval"/>
  <result of="m9" event="uhci_urb_enqueue_return"/>
  <result of="m8" event="usb_submit_urb_return"/>
  <result of="m7" event="usb_mouse_open_return"/>
  <result of="m6" event="input_open_device_return"/>
  <reply id="m10" event="evdev_open_return"/>
  <loop>
    <message id="m11" name="uhci_irq" event="uhci_irq_entry"/>
    <message id="m12" name="usb_hcd_giveback_urb" event="usb_hcd_giveback_urb_entry" fields="status"/>
    <message id="m13" name="usb_mouse_irq" event="usb_mouse_irq_entry" fields="data"/>
    <loop>
      <message id="m14" name="input_event" event="input_event_entry" fields="code value"/>
      <message id="m15" name="evdev_events" event="evdev_events_entry" fields="count"/>
      <result of="m15" event="evdev_events_return"/>
      <result of="m14" event="input_event_return"/>
    </loop>
    <message id="m16" name="usb_submit_urb" event="usb_submit_urb_entry" fields="length"/>
    <message id="m17" name="uhci_urb_enqueue" event="uhci_urb_enqueue_entry" fields="interval"/>
    <result of="m17" event="uhci_urb_enqueue_return"/>
    <result of="m16" event="usb_submit_urb_return"/>
    <result of="m13" event="usb_mouse_irq_return"/>
    <result of="m12" event="usb_hcd_giveback_urb_return"/>
    <result of="m11" event="uhci_irq_return"/>
    <message id="m18" name="evdev_read" event="evdev_read_entry" fields="count"/>
    <reply id="m19" event="evdev_read_return"/>
  </loop>
  <message id="m20" name="usb_mouse_disconnect" event="usb_mouse_disconnect_entry"/>
  <message id="m21" name="usb_kill_urb" event="usb_kill_urb_entry"/>
  <result of="m21" event="usb_kill_urb_return"/>
  <message id="m22" name="input_unregister_device" event="input_unregister_device_entry"/>
  <message id="m23" name="evdev_disconnect" event="evdev_disconnect_entry"/>
  <message id="m24" name="input_close_device" event="input_close_device_entry"/>
  <message id="m25" name="usb_mouse_close" event="usb_mouse_close_entry"/>
  <message id="m26" name="usb_kill_urb" event="usb_kill_urb_entry"/>
  <result of="m26" event="usb_kill_urb_return"/>
  <result of="m25" event="usb_mouse_close_return"/>
  <result of="m24" event="input_close_device_return"/>
  <result of="m23" event="evdev_disconnect_return"/>
  <result of="m22" event="input_unregister_device_return"/>
  <result of="m20" event="usb_mouse_disconnect_return"/>
</mapping>
