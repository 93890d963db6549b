// Against Debian's linux-source archive, with real traces.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { test } from 'node:test';
import { sourceOf, traceOfSites } from '../support/source.js';
import { events, needsShared, refuses, sample, shared } from '../support/tracedeck.js';

const archive = '/usr/src/linux-source-6.1.tar.xz';
const needsLinux = { skip: !existsSync(archive) && 'linux-source-6.1 is not installed' };
const pipeline = sample('lttng-pipeline');
const first = (trace, filter) => events(trace, '--filter', filter, '--limit', 1)[0].rank;
const find = (trace, rank) => sourceOf(trace, rank, ['--source', archive]);

test('every kernel event of the LTTng sample leads to a line that names it', needsLinux, () => {
  const ranks = new Map(events(pipeline).map(({ name, rank }) => [name, rank]));
  assert.ok(ranks.size > 100);
  for (const [name, rank] of ranks) {
    if (/^lttng_statedump|_unknown$/.test(name)) {
      refuses(['source', pipeline, '--event', rank], 1, /written by the tracer itself|does not say which call/);
      continue;
    }
    const call = /^syscall_(?:entry|exit)_(.*)/.exec(name)?.[1];
    const pattern = call ? `^SYSCALL_DEFINE\\d\\(${call}[,)]` : `\\strace_${name.replace(/^irq_(?=softirq)|^power_/, '')}\\(`;
    const found = find(pipeline, rank);
    assert.match(found.text.split('\n')[found.line - 1], new RegExp(pattern), name);
    assert.doesNotMatch(found.file, /^arch\/(?!x86)|^tools|nommu|stubs/, name);
  }
});

test('of several places, the one that ran comes first', needsLinux, () => {
  for (const [filter, function_, line] of [
    ['$name == "irq_handler_entry"', '__handle_irq_event_percpu', /trace_irq_handler_entry/],
    ['$name == "power_cpu_idle" && state == 4294967295', 'cpuidle_enter_state', /PWR_EVENT_EXIT/],
    ['$name == "signal_deliver"', 'get_signal', /\(signr,/],
    ['$name == "syscall_entry_mmap"', 'sys_mmap', /SYSCALL_DEFINE6/],
  ]) {
    const found = find(pipeline, first(pipeline, filter));
    assert.equal(found.function, function_);
    assert.match(found.line_text, line);
  }
});

test('functions are found in the kernel and in its modules', needsLinux, () => {
  const files = {
    do_sys_openat2: 'fs/open.c',
    __x64_sys_dup2: 'fs/file.c',
    exc_page_fault: 'arch/x86/mm/fault.c',
    __switch_to: 'arch/x86/kernel/process_64.c',
    do_mmap: 'mm/mmap.c',
    'usb_mouse_irq&module=usbmouse': 'drivers/hid/usbhid/usbmouse.c',
    'uhci_irq&module=uhci_hcd': 'drivers/usb/host/uhci-hcd.c',
  };
  const trace = traceOfSites(Object.keys(files).map((name) => `function-entry?symbol=${name}`));
  assert.deepEqual(Object.keys(files).map((_, rank) => find(trace, rank).file), Object.values(files));
});

test('old LTTng and perf traces get their lines, with a word on the version', { skip: needsLinux.skip || needsShared.skip }, () => {
  const old = shared('traces/tracecompass/scp_src');
  const softirq = find(old, first(old, '$name == "softirq_entry"'));
  assert.match(softirq.line_text, /trace_softirq_entry\(/);
  assert.match(softirq.notes.join(), /the trace is from Linux 3\.6\.11/);
  refuses(['source', old, '--event', first(old, '$name == "inet_connect"'), '--source', archive], 1, /does not have the tracepoint inet_connect/);
  const perf = shared('traces/tracecompass/perf-taskset2');
  assert.equal(find(perf, first(perf, '$name == "sched:sched_switch"')).function, '__schedule');
});
