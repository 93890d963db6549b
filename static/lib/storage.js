/** Null where the browser forbids storage. @template T @param {() => T} use */
export function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
