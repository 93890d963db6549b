// A reporter for node:test: a line for each test, the failures in full, and the totals last.
import { basename } from 'node:path';
import { inspect } from 'node:util';

export default async function* report(events) {
  const failures = [];
  let passed = 0;
  let skipped = 0;
  for await (const { type, data } of events) {
    if (type === 'test:stderr' || type === 'test:stdout') yield data.message;
    if (type !== 'test:pass' && type !== 'test:fail') continue;
    const name = `${basename(data.file ?? '', '.test.js')}: ${data.name}`;
    const seconds = data.details.duration_ms / 1000;
    const time = seconds >= 1 ? ` (${seconds.toFixed(0)} s)` : '';
    if (type === 'test:fail') {
      if (data.details.error.failureType === 'subtestsFailed') continue;
      failures.push(`\nFAILED ${name}\n${inspect(data.details.error.cause ?? data.details.error)}\n`);
      yield `FAIL ${name}${time}\n`;
    } else if (data.skip) {
      skipped++;
      yield `skip ${name}${data.skip === true ? '' : `: ${data.skip}`}\n`;
    } else if (data.details.type !== 'suite') {
      passed++;
      yield `ok   ${name}${time}\n`;
    }
  }
  yield* failures;
  yield `${passed} passed, ${failures.length} failed${skipped ? `, ${skipped} skipped` : ''}\n`;
}
