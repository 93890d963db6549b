// docs/openapi.yaml as the tests see it, and a client that holds every reply to it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv/dist/2020.js';
import { parse } from 'yaml';
import { root } from './tracedeck.js';

export const specPath = join(root, 'docs/openapi.yaml');

/** A limit from 2^53 on stays a bigint. */
const exactly = (_, value) => (typeof value === 'bigint' && Number.isSafeInteger(Number(value)) ? Number(value) : value);
const spec = parse(readFileSync(specPath, 'utf8'), exactly, { intAsBigInt: true });

const resolved = (node) => (node?.$ref ? node.$ref.split('/').slice(1).reduce((parent, name) => parent[name], spec) : node);

/** Each as { name, method, path, parameters, requestBody, responses, isOwners }, with its parameters' schemas resolved. */
export const operations = Object.entries(spec.paths).flatMap(([path, { parameters: common = [], ...methods }]) =>
  Object.entries(methods).map(([method, { operationId, parameters = [], requestBody, responses, security }]) => ({
    name: operationId,
    method: method.toUpperCase(),
    path,
    parameters: [...common, ...parameters].map(resolved).map((each) => ({ ...each, schema: resolved(each.schema) })),
    requestBody: resolved(requestBody),
    responses,
    isOwners: Boolean(security),
  })));

/** The file leaves room for later members. The tests leave none, so that a new one must be described. */
function closed(node) {
  if (Array.isArray(node)) return node.map(closed);
  if (typeof node !== 'object' || node === null) return typeof node === 'bigint' ? Number(node) : node;
  const { allOf: [base] = [], ...own } = node;
  const { properties, required = [] } = resolved(base) ?? {};
  if (base) Object.assign(own, { properties: { ...properties, ...own.properties }, required: [...required, ...(own.required ?? [])] });
  const copy = Object.fromEntries(Object.entries(own).map(([key, value]) => [key, closed(value)]));
  return copy.properties ? { additionalProperties: false, ...copy } : copy;
}

const ajv = new Ajv({ allowUnionTypes: true, keywords: ['components'] });
const components = { schemas: closed(spec.components.schemas) };
const validators = new Map();

export function assertFits(schema, value, what) {
  if (!validators.has(schema)) validators.set(schema, ajv.compile({ ...closed(schema), components }));
  const fits = validators.get(schema);
  assert.ok(fits(value), `${what}: ${JSON.stringify(fits.errors)}`);
}

/** Text that goes into a URL as it is. */
export const raw = (text) => ({ raw: text });
const encode = (value) => value.raw ?? encodeURIComponent(value);

/** A value that is a list is given once for each item. */
export function urlOf({ path }, values) {
  const query = Object.entries(values).filter(([name, value]) => value !== undefined && !path.includes(`{${name}}`));
  const pairs = query.flatMap(([name, value]) => [value].flat().map((item) => `${name}=${encode(item)}`));
  return path.replace(/{(\w+)}/g, (_, name) => encode(values[name])) + (pairs.length ? `?${pairs.join('&')}` : '');
}

/** Asserts that the operation may give this status, type and body. Returns the JSON, or else the text. */
export function checkReply({ responses }, { status, type, text }, what) {
  const response = resolved(responses[status] ?? responses[`${String(status)[0]}XX`]);
  assert.ok(response && (responses[status] || response.description.includes(status)), `${what}: the status ${status} is not described`);
  const content = response.content[type.split(';')[0]];
  assert.ok(content, `${what}: the type ${type} is not described`);
  if (!content.schema) return text;
  const body = JSON.parse(text);
  assertFits(content.schema, body, what);
  return body;
}

/** Asks by `send`, such as a server's get or asOwner. Returns { status, body, what }, where `what` names the request. */
export async function call(send, name, values = {}, body = undefined) {
  const operation = operations.find((each) => each.name === name);
  const url = urlOf(operation, values);
  const response = await send(url, { method: operation.method, body });
  const [status, type] = [response.status, response.headers.get('content-type')];
  const text = await (type === 'text/event-stream' ? response.body.cancel() : response.text());
  const what = `${operation.method} ${url.slice(0, 200)}`;
  return { status, what, body: checkReply(operation, { status, type, text }, what) };
}
