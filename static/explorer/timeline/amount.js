const plain = new Intl.NumberFormat('en-US', { maximumFractionDigits: 3 });
const short = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 4 });

/** @type {Record<string, {base: number, names: string[]}>} */
const SCALED = {
  bytes: { base: 1024, names: ['B', 'KiB', 'MiB', 'GiB', 'TiB'] },
  Hz: { base: 1000, names: ['Hz', 'kHz', 'MHz', 'GHz'] },
  kHz: { base: 1000, names: ['kHz', 'MHz', 'GHz'] },
};

/** A counter's value: "1.5 GHz", "37%". @param {number} value */
export function formatAmount(value, unit = '') {
  if (unit === '%') return `${Math.round(value)}%`;
  if (!Object.hasOwn(SCALED, unit)) return `${(Math.abs(value) < 1 ? short : plain).format(value)} ${unit}`.trim();
  const { base, names } = SCALED[unit];
  let power = 0;
  while (power < names.length - 1 && Math.abs(value) >= base ** (power + 1)) power++;
  return `${short.format(value / base ** power)} ${names[power]}`;
}
