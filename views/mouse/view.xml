<?xml version="1.0" encoding="UTF-8"?>
<view id="mouse" title="The mouse">
  <description>A USB mouse's buttons, the bytes of its last report, and the path that its reports add up to.</description>
  <match filter='$name matches "^(usb_(mouse_[a-z]+|[a-z_]+_urb)|uhci_(irq|urb_enqueue)|evdev_[a-z]+|input_(event|[a-z]+_device))_(entry|return)$"'/>
  <template href="template.svg"/>
  <transform href="transform.xsl"/>
  <history name="reports" filter='$name == "usb_mouse_irq_entry" and status == 0 and data[2] present' before="150" after="50"/>
  <latest name="phase" filter='$name matches "^usb_mouse_(probe|open|close|disconnect)_entry$"'/>
</view>
