const counts = new Intl.NumberFormat('en-US');
const MAX_SECONDS_SHOWN = 90;

/** @type {[string, number][]} */
const UNITS_NS = [
  ['h', 3600e9],
  ['min', 60e9],
  ['s', 1e9],
  ['ms', 1e6],
  ['µs', 1e3],
];

/** As the server and a filter spell a character that cannot be shown. @param {string} character */
export function escaped(character) {
  const code = character.charCodeAt(0);
  return code < 0x80 ? `\\x${code.toString(16).padStart(2, '0')}` : `\\u${code.toString(16).padStart(4, '0')}`;
}

/** Spells out the controls in a name, which would be invisible or turn the words after it round. @param {string} text */
export const legible = (text) => text.replace(/(?!\s)\p{Cc}|[\u202a-\u202e\u2066-\u2069]/gu, escaped);

/** @param {number} count */
export const formatCount = (count) => counts.format(count);

/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

/** @param {number} fraction */
export const formatPercent = (fraction) => `${Math.floor(100 * fraction)}%`;

/** "42%, 12 s left". @param {{progress: number, seconds_left: number | null}} work */
export function formatProgress({ progress, seconds_left: seconds }) {
  if (!seconds) return formatPercent(progress);
  const left = seconds <= MAX_SECONDS_SHOWN ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
  return `${formatPercent(progress)}, ${left} left`;
}

/** To three figures: "12.3 ms". @param {bigint} durationNs */
export function formatDuration(durationNs) {
  for (const [unit, sizeNs] of UNITS_NS) {
    const amount = Number(durationNs) / sizeNs;
    if (amount >= 0.9995) return `${amount.toFixed(amount < 9.995 ? 2 : amount < 99.95 ? 1 : 0)} ${unit}`;
  }
  return `${durationNs} ns`;
}

/** Exact seconds: "1.234 567 890". @param {bigint} durationNs */
export function formatSeconds(durationNs) {
  const digits = String(durationNs < 0n ? -durationNs : durationNs).padStart(10, '0');
  const fraction = [digits.slice(-9, -6), digits.slice(-6, -3), digits.slice(-3)].join(' ');
  return `${durationNs < 0n ? '-' : ''}${digits.slice(0, -9)}.${fraction}`;
}

/**
 * Exact seconds since the trace began; nothing for an event without a clock.
 * @param {string | null} time @param {import('./types.js').TraceSummary | null} trace
 */
export const formatTime = (time, trace) =>
  time === null ? '' : formatSeconds(BigInt(time) - BigInt(trace?.begin ?? time));

/** The size and origin of a trace, in a few words each. @param {import('./types.js').TraceSummary} trace */
export function traceFacts({ events, begin, end, cpus, kernel, tracer }) {
  const duration = begin !== null && end !== null && formatDuration(BigInt(end) - BigInt(begin));
  const facts = [plural(events, 'event'), duration, cpus && plural(cpus, 'CPU'), kernel && `Linux ${kernel}`, tracer];
  return /** @type {string[]} */ (facts.filter(Boolean));
}
