// A reporter for node:test that hands each result to tests/run.js, as a line of JSON.
import { inspect } from 'node:util';

function result(type, { name, skip, details }) {
  const seconds = details.duration_ms / 1000;
  if (type === 'test:pass') return details.type !== 'suite' && { name, seconds, skip };
  const { error } = details;
  return error.failureType !== 'subtestsFailed' && { name, seconds, failure: inspect(error.cause ?? error) };
}

export default async function* report(events) {
  for await (const { type, data } of events) {
    const isOutput = type === 'test:stderr' || type === 'test:stdout';
    const line = isOutput ? { output: data.message } : /^test:(pass|fail)$/.test(type) && result(type, data);
    if (line) yield `${JSON.stringify(line)}\n`;
  }
}
