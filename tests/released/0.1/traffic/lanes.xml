<lanes id="traffic" title="Ring traffic" label="{key}">
  <state name="moving" label="Moving bytes" color="#2ca02c"/>
  <set filter='text present' key="$comm" state="moving"/>
  <clear filter='$name == "ring_close"' key="$comm"/>
</lanes>
