// A request that was answered with no, or given up.

/** The server's refusal. A bad filter has a position and a length, in characters. */
export class ApiError extends Error {
  /** @param {number} status @param {{error?: string, position?: number, length?: number}} body */
  constructor(status, body) {
    super(body.error ?? `The server answered with status ${status}.`);
    this.status = status;
    this.body = body;
  }
}

/** Turns a refusal into a value: `await getJson(...).catch(refusal)`. @param {unknown} error */
export function refusal(error) {
  if (error instanceof ApiError) return error;
  throw error;
}

/** @param {unknown} error */
export function ignoreAbort(error) {
  if (!(error instanceof DOMException && error.name === 'AbortError')) throw error;
}
