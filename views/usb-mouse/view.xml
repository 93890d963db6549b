<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE view [
  <!-- The events that mapping.xml names. -->
  <!ENTITY events '
    $name matches "^(usb_mouse_(probe|open|irq|disconnect|close)|evdev_(connect|open|events|read|disconnect))_(entry|return)$"
    or $name matches "^(input_(event|(register|unregister|open|close)_device)|usb_(submit|kill|hcd_giveback)_urb)_(entry|return)$"
    or $name matches "^uhci_(irq|urb_enqueue)_(entry|return)$"
  '>
]>
<view id="usb-mouse" title="The life of a USB mouse">
  <description>The usbmouse driver between the USB stack and the input layer: probe, open, each report, disconnect.</description>
  <match priority="1" filter='&events;'/>
  <template href="template.svg"/>
  <transform href="transform.xsl"/>
  <history name="messages" filter='&events;' before="250"/>
  <latest name="messages" filter='&events;' key="$name"/>
</view>
