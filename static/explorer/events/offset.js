// Clock offsets as the user writes them, and as they follow a trace's ID.
import { parseDuration } from './place.js';

/** @type {[string, number][]} */
const UNITS = [
  ['s', 9],
  ['ms', 6],
  ['µs', 3],
];
const MAX_NS = 2n ** 63n - 1n;

/** Reads "-1.5 ms"; a bare number is seconds, and nothing is 0. @param {string} text @returns {bigint | null} */
export function parseOffset(text) {
  const [, sign, amount] = text.trim().match(/^([-+−]?)(.*)$/s) ?? [];
  const sizeNs = sign || amount ? parseDuration(amount) : 0n;
  return sizeNs === null || sizeNs > MAX_NS ? null : sign && sign !== '+' ? -sizeNs : sizeNs;
}

/** Exact, in the largest unit that fits. @param {bigint} offsetNs */
export function formatOffset(offsetNs) {
  const digits = String(offsetNs < 0n ? -offsetNs : offsetNs);
  const [unit, decimals] = UNITS.find(([, count]) => digits.length > count) ?? ['ns', 0];
  const point = digits.length - decimals;
  const amount = `${digits.slice(0, point)}.${digits.slice(point)}`.replace(/\.?0*$/, '');
  return offsetNs === 0n ? '0' : `${offsetNs < 0n ? '-' : '+'}${amount} ${unit}`;
}

/**
 * @param {string} id with or without offsets
 * @param {{parts: number[]}[]} clocks
 * @param {bigint[]} offsetsNs one for each clock
 */
export function idWithOffsets(id, clocks, offsetsNs) {
  const runs = clocks.flatMap(({ parts }, index) => {
    const firsts = offsetsNs[index] ? parts.filter((part, i) => parts[i - 1] !== part - 1) : [];
    const lasts = parts.filter((part, i) => parts[i + 1] !== part + 1);
    return firsts.map((first, i) => `~${first}${lasts[i] > first ? `-${lasts[i]}` : ''}_${offsetsNs[index]}`);
  });
  return id.split('~')[0] + runs.join('');
}
