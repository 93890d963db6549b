// Browsers cap an element's height, so a long list gets a shorter scroll bar. Content pixels measure the
// whole list, and bar pixels the element that really scrolls. Near the ends they correspond one to one.

const MAX_BAR_PX = 6_000_000;
const EDGE_PX = 100_000;
/** A wheel or a finger moves less than this in one frame, and the bar's thumb more. */
const JUMP_PX = 2500;

/** @param {number} contentRangePx */
export const barRangePx = (contentRangePx) => Math.min(contentRangePx, MAX_BAR_PX);

/** @param {number} px @param {number} fromRangePx @param {number} toRangePx */
function rescale(px, fromRangePx, toRangePx) {
  if (fromRangePx === toRangePx || px <= EDGE_PX) return px;
  if (px >= fromRangePx - EDGE_PX) return toRangePx - (fromRangePx - px);
  return EDGE_PX + ((px - EDGE_PX) * (toRangePx - 2 * EDGE_PX)) / (fromRangePx - 2 * EDGE_PX);
}

/** @param {number} contentPx @param {number} contentRangePx */
export const toBarPx = (contentPx, contentRangePx) => rescale(contentPx, contentRangePx, barRangePx(contentRangePx));

/**
 * Where the content is after the bar has moved. A small move scrolls by just as much, so every row can be reached.
 * @param {number} contentPx @param {number} contentRangePx @param {number} fromBarPx @param {number} nowBarPx
 */
export function afterScroll(contentPx, contentRangePx, fromBarPx, nowBarPx) {
  const rangePx = barRangePx(contentRangePx);
  const relative =
    rangePx < contentRangePx && Math.abs(nowBarPx - fromBarPx) < JUMP_PX && nowBarPx > 0 && nowBarPx < rangePx - 1;
  const px = relative ? contentPx + nowBarPx - fromBarPx : rescale(nowBarPx, rangePx, contentRangePx);
  return Math.max(0, Math.min(px, contentRangePx));
}

const REST_MS = 200;

/** Drives an element's own scroll bar for content of any height. */
export class Scroller {
  topPx = 0;
  #rangePx = 0;
  #barPx = 0;
  #restTimer = 0;
  #element;
  #spacer;
  #onScroll;

  /**
   * @param {HTMLElement} element
   * @param {HTMLElement} spacer follows a child that fills the element
   * @param {(movedPx: number) => void} onScroll is told of the user's moves alone
   */
  constructor(element, spacer, onScroll) {
    this.#element = element;
    this.#spacer = spacer;
    this.#onScroll = onScroll;
    element.addEventListener('scroll', () => this.#notice());
  }

  #notice() {
    const element = this.#element;
    if (element.scrollTop === this.#barPx || !element.clientHeight) return;
    const movedPx = element.scrollTop - this.#barPx;
    this.topPx = afterScroll(this.topPx, this.#rangePx, this.#barPx, element.scrollTop);
    this.#barPx = element.scrollTop;
    clearTimeout(this.#restTimer);
    // The bar may have moved again with its event still to come, and that move must not be undone.
    this.#restTimer = setTimeout(() => element.scrollTop === this.#barPx && this.scrollTo(this.topPx), REST_MS);
    this.#onScroll(movedPx);
  }

  get isAtEnd() {
    return this.topPx >= this.#rangePx - 1;
  }

  /** @param {number} rangePx how much taller the content is than its window */
  setRange(rangePx) {
    if (Math.max(0, rangePx) === this.#rangePx) return;
    this.#notice();
    this.#rangePx = Math.max(0, rangePx);
    this.#spacer.style.height = `${barRangePx(this.#rangePx)}px`;
    this.scrollTo(this.topPx);
  }

  /** @param {number} topPx */
  scrollTo(topPx) {
    this.topPx = Math.max(0, Math.min(topPx, this.#rangePx));
    const barPx = toBarPx(this.topPx, this.#rangePx);
    if (Math.abs(barPx - this.#element.scrollTop) >= 1) this.#element.scrollTop = barPx;
    this.#barPx = this.#element.scrollTop;
  }
}
