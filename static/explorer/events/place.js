/** @type {Record<string, number>} */
const UNIT_DIGITS = { s: 9, ms: 6, us: 3, µs: 3, ns: 0 };
/** No trace has as many events, so a bare number this long is a time on the trace's clock. */
const CLOCK_DIGITS = 11;

/** @param {string} text */
const tidy = (text) => text.toLowerCase().replace(/[\s,_]/g, '');

/** Reads "20 ms" as nanoseconds; a bare number is seconds. @param {string} text @returns {bigint | null} */
export function parseDuration(text) {
  const time = tidy(text).match(/^(?=\.?\d)(\d*)(?:\.(\d*))?([mnuµ]?s)?$/);
  if (!time) return null;
  const [, whole, fraction = '', unit = 's'] = time;
  const digits = UNIT_DIGITS[unit];
  return BigInt(whole + fraction.padEnd(digits, '0').slice(0, digits));
}

/**
 * Reads a rank ("7502", "#7,502"), a time since the trace began ("1.5", "20 ms"), or nanoseconds on its clock.
 * @param {string} text @param {bigint} beginNs @returns {{from: number} | {at: string} | null}
 */
export function parsePlace(text, beginNs) {
  const bare = tidy(text);
  if (/^#?\d+$/.test(bare)) {
    const digits = bare.replace('#', '');
    return digits.length >= CLOCK_DIGITS && digits === bare ? { at: digits } : { from: Number(digits) };
  }
  const sinceNs = parseDuration(text);
  return sinceNs === null ? null : { at: String(beginNs + sinceNs) };
}
