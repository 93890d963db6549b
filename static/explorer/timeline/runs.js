// Walks a slice's runs across a surface.
import { clamp } from '../../lib/clamp.js';

/** @import { Slice } from './types.js' */
/** @import { Surface } from './surface.js' */

/** The part of a slice that is drawn, between two dots. @typedef {{slice: Slice, from: number, to: number}} Piece */

/** The newest slice where it reaches, and the wider one at its sides. @param {Surface} surface @param {{slice: Slice | null, wide?: Slice | null}} [entry] @returns {Piece[]} */
export function piecesOf(surface, { slice, wide } = { slice: null }) {
  if (!slice) return [];
  const { width } = surface;
  if (!wide) return [{ slice, from: 0, to: width }];
  const { left, step } = surface.scaleOf(slice);
  const [from, to] = [left, left + slice.buckets * step].map((x) => clamp(Math.round(x), 0, width));
  const pieces = [
    { slice, from, to },
    { slice: wide, from: 0, to: from },
    { slice: wide, from: to, to: width },
  ];
  return pieces.filter((piece) => piece.to > piece.from);
}

/**
 * Visits the runs in sight, each at least a dot wide, with its index in the list.
 * @param {Surface} surface @param {Piece} piece @param {number[]} runs @param {number} stride numbers to a run, its length first
 * @param {(left: number, right: number, index: number) => void} visit
 */
export function eachRun(surface, { slice, from, to }, runs, stride, visit) {
  const { left, step } = surface.scaleOf(slice);
  let bucket = 0;
  for (let index = 0; index < runs.length; index += stride) {
    if (left + bucket * step > to) return;
    const x = Math.min(Math.round(left + bucket * step), to - 1);
    bucket += runs[index];
    const endX = Math.max(x + 1, Math.round(left + bucket * step));
    if (endX > from && runs[index] > 0) visit(Math.max(x, from), Math.min(endX, to), index);
  }
}

/** Visits the stretches in which the filter matches. @param {Surface} surface @param {Piece} piece @param {(left: number, right: number) => void} visit */
export const eachLit = (surface, piece, visit) =>
  eachRun(surface, piece, piece.slice.lit ?? [], 1, (left, right, index) => index % 2 === 1 && visit(left, right));

/** Where events were lost or the trace is damaged, at least wide enough to see. @param {Surface} surface @param {Slice | null | undefined} slice */
export function placedGaps(surface, slice) {
  if (!slice) return [];
  const { left, step } = surface.scaleOf(slice);
  const least = surface.dots(2);
  return slice.gaps.flatMap((gap) => {
    const x = Math.min(Math.round(left + gap.from * step), surface.width + least);
    const endX = Math.max(x + least, Math.round(left + (gap.to + 1) * step));
    const from = Math.max(0, x > surface.width ? x : Math.min(x, surface.width - least));
    return endX > 0 && from < surface.width ? [{ gap, x: from, width: Math.min(endX, surface.width) - from }] : [];
  });
}
