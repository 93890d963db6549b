/** @type {Record<string, number>} */
const UNIT_DIGITS = { s: 9, ms: 6, us: 3, µs: 3, ns: 0 };
/** No trace has as many events, so a bare number this long is a time on the trace's clock. */
const CLOCK_DIGITS = 11;

/**
 * Reads a rank ("7502", "#7,502"), a time since the trace began ("1.5", "20 ms"), or nanoseconds on its clock.
 * @param {string} text @param {bigint} beginNs @returns {{from: number} | {at: string} | null}
 */
export function parsePlace(text, beginNs) {
  const bare = text.toLowerCase().replace(/[\s,_]/g, '');
  if (/^#?\d+$/.test(bare)) {
    const digits = bare.replace('#', '');
    return digits.length >= CLOCK_DIGITS && digits === bare ? { at: digits } : { from: Number(digits) };
  }
  const time = bare.match(/^(?=\.?\d)(\d*)(?:\.(\d*))?([mnuµ]?s)?$/);
  if (!time) return null;
  const [, whole, fraction = '', unit = 's'] = time;
  const digits = UNIT_DIGITS[unit];
  return { at: String(beginNs + BigInt(whole + fraction.padEnd(digits, '0').slice(0, digits))) };
}
