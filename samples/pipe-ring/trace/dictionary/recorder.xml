<dictionary>
  <event name="tracedeck_start">
    <description>The recording starts.</description>
  </event>
  <event name="tracedeck_stop">
    <description>The recording stops.</description>
  </event>
  <event name="tracedeck_overflow">
    <description>This CPU's buffer for the channel is full: its events are lost from here on.</description>
  </event>
  <event name="tracedeck_resume">
    <description>This CPU's buffer for the channel has room again, after losing this many events.</description>
  </event>
  <event name="tracedeck_error">
    <description>Something went wrong with the recording.</description>
  </event>
  <event name="tracedeck_flush">
    <description>What the buffers hold is written to the disk.</description>
  </event>
  <event name="tracedeck_filter">
    <description>From here on, a process or some events are recorded, or no longer are.</description>
  </event>
  <event name="tracedeck_missed">
    <description>A probe could not run on this many hits since it was last reported.</description>
  </event>
</dictionary>
