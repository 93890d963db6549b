<?xml version="1.0" encoding="UTF-8"?>
<lanes id="cpu-frequency" title="CPU frequency" label="CPU {key}" unit="Hz">
  <description>
    Each CPU's clock, as a band and as a counter. The kernel's cpu_frequency tracepoint gives it in kHz, in the
    field "state", and need not fire on the CPU that it is about.
  </description>

  <state name="slow" label="Under 1 GHz" color="#9ecae1"/>
  <state name="medium" label="1 to 2 GHz" color="#a1d99b"/>
  <state name="fast" label="2 to 3 GHz" color="#fdd069"/>
  <state name="fastest" label="3 GHz or more" color="#fc9272"/>

  <set key="cpu_id" state="slow" filter='$name == "*cpu_frequency" and state &lt; 1000000'/>
  <set key="cpu_id" state="medium" filter='$name == "*cpu_frequency" and state >= 1000000 and state &lt; 2000000'/>
  <set key="cpu_id" state="fast" filter='$name == "*cpu_frequency" and state >= 2000000 and state &lt; 3000000'/>
  <set key="cpu_id" state="fastest" filter='$name == "*cpu_frequency" and state >= 3000000'/>
  <value key="cpu_id" from="state" scale="1000" filter='$name == "*cpu_frequency"'/>
</lanes>
