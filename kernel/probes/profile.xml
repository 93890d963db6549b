<probes name="profile">
  <description>What each busy CPU is running, 250 times a second, for the profile report.</description>

  <define name="in_program(mm)" as="mm and $ip >= mm->start_code and $ip &lt; mm->end_code"/>

  <timer event="cpu_sample" period="4ms" system-wide="true" if="$current->pid and not ($current->comm == 'tracedeck')">
    <description>A timer interrupts the running thread to see where it is.</description>
    <field name="ip" from="$ip" as="symbol">
      <description>The instruction that was interrupted.</description>
    </field>
    <stack max="48"/>
    <field name="user_program" from="$current->mm ? $current->mm->exe_file : 0" as="path" max="255"/>
    <list name="user_stack" count="in_program($current->mm) ? 1 : 0" value="(u32)($ip - $current->mm->start_code)">
      <description>Where in its own code the program was interrupted, if it was there.</description>
    </list>
  </timer>
</probes>
