// A file with line numbers. All of its text is in the page, so the browser's search finds it, but only
// the chunks near the window are laid out and coloured.
import { make } from '../../lib/dom.js';
import { cutIntoChunks } from './chunks.js';

/** @typedef {string | {type: string, content: Token | Token[]}} Token */
/** @typedef {{languages: Record<string, object>, tokenize: (text: string, grammar: object) => Token[]}} Highlighter */

const KEPT_FILES = 8;
const CHUNKS_IN_SECTION = 16;
const MAX_COLOURED_CHARACTERS = 100_000;
const LINES_ABOVE = 3;
/** @type {Record<string, string>} */
const GRAMMARS = { c: 'c', cpp: 'c', xml: 'markup' };

const prism = /** @type {{Prism?: Highlighter}} */ (globalThis).Prism;

/** @param {Token | Token[]} token @returns {(Node | string)[]} */
function tokenNodes(token) {
  if (Array.isArray(token)) return token.flatMap(tokenNodes);
  return [typeof token === 'string' ? token : make('span', `token-${token.type}`, ...tokenNodes(token.content))];
}

/** @param {string} text */
function longestLineColumns(text) {
  return text
    .split('\n')
    .reduce((longest, line) => Math.max(longest, line.length + 7 * (line.split('\t').length - 1)), 0);
}

/** In every frame the browser looks at each element that it may skip, so a long file's chunks lie in sections. @param {{lines: number, element: HTMLElement}[]} chunks */
function makeSections(chunks) {
  return Array.from({ length: Math.ceil(chunks.length / CHUNKS_IN_SECTION) }, (_, index) => {
    const own = chunks.slice(index * CHUNKS_IN_SECTION, (index + 1) * CHUNKS_IN_SECTION);
    const section = make('div', 'section', ...own.map(({ element }) => element));
    section.style.setProperty('--lines', String(own.reduce((sum, { lines }) => sum + lines, 0)));
    return section;
  });
}

/** @param {string} text @param {string} grammarName */
function makeSheet(text, grammarName) {
  const chunks = cutIntoChunks(text.replaceAll('\r', ''), grammarName).map((chunk) => {
    const numbers = make('pre', { className: 'numbers', ariaHidden: 'true' });
    const code = make('pre', 'text', chunk.text);
    const element = make('div', 'chunk', numbers, code);
    element.style.setProperty('--lines', String(chunk.lines));
    return { ...chunk, numbers, code, element };
  });
  const element = make('div', 'sheet', ...makeSections(chunks));
  element.style.setProperty('--columns', String(longestLineColumns(text)));
  return { text, grammarName, chunks, element, near: /** @type {HTMLElement[]} */ ([]) };
}

/** @typedef {ReturnType<typeof makeSheet>} Sheet */

/** @param {Sheet['chunks'][number]} chunk @param {string} grammarName */
function finishChunk({ text, firstLine, lines, numbers, code, element }, grammarName) {
  if (element.classList.contains('finished')) return;
  element.classList.add('finished');
  numbers.dataset.numbers = Array.from({ length: lines }, (_, index) => firstLine + index).join('\n');
  const grammar = prism?.languages[grammarName];
  if (grammar && text.length < MAX_COLOURED_CHARACTERS)
    code.replaceChildren(...tokenNodes(prism.tokenize(text, grammar)));
}

export class CodeView {
  /** The most recently shown first. @type {Sheet[]} */
  #sheets = [];
  #mark = make('div', 'line-mark');
  #extent = make('div', 'extent-mark');
  /** @type {number | null} */
  #line = null;
  /** As it was when last in sight; 0 while hidden. */
  #shownLinePx = 0;

  /** @param {string} label */
  constructor(label) {
    this.element = make('div', { className: 'code', tabIndex: 0, role: 'group', ariaLabel: label });
    this.element.onscroll = () => this.#finishNearby();
    new ResizeObserver(() => {
      if (this.#shownLinePx !== this.#linePx) this.reveal();
      else this.#finishNearby();
      this.#shownLinePx = this.element.clientHeight && this.#linePx;
    }).observe(this.element);
  }

  get #linePx() {
    return parseFloat(getComputedStyle(this.element).lineHeight);
  }

  /** @param {{text: string, language: string | null, line?: number, end_line?: number | null}} file */
  show({ text, language, line, end_line: endLine }) {
    const sheet = this.#sheets.find((kept) => kept.text === text) ?? makeSheet(text, GRAMMARS[language ?? ''] ?? '');
    const moved = sheet !== this.#sheets[0] || line !== this.#line;
    if (sheet !== this.#sheets[0]) this.#bringToFront(sheet);
    this.#line = line ?? null;
    if (line) {
      if (this.#mark.parentNode !== sheet.element) sheet.element.prepend(this.#mark, this.#extent);
      for (const mark of [this.#mark, this.#extent]) mark.style.setProperty('--line', String(line));
      this.#extent.style.setProperty('--lines', String(Math.max(line, endLine ?? 0) - line + 1));
    }
    if (moved) this.reveal();
  }

  /** The others stay in the page unseen, where they keep their layout. @param {Sheet} sheet */
  #bringToFront(sheet) {
    this.#sheets = [sheet, ...this.#sheets.filter((kept) => kept !== sheet)];
    for (const { element } of this.#sheets.splice(KEPT_FILES)) element.remove();
    for (const kept of this.#sheets) kept.element.classList.toggle('behind', kept !== sheet);
    if (!sheet.element.parentNode) this.element.append(sheet.element);
  }

  /** Scrolls to the marked line. */
  reveal() {
    if (this.#line) {
      const linePx = this.#linePx;
      const fitting = Math.floor(this.element.clientHeight / linePx);
      const above = Math.min(Math.max(LINES_ABOVE, Math.floor(fitting / 4)), Math.floor(fitting / 2));
      this.element.scrollTo(0, (this.#line - 1 - above) * linePx);
    }
    this.#finishNearby();
  }

  #finishNearby() {
    const [sheet] = this.#sheets;
    const { scrollTop, clientHeight } = this.element;
    if (!sheet || !clientHeight) return;
    const linePx = this.#linePx;
    const [from, to] = [(scrollTop - clientHeight / 2) / linePx, (scrollTop + 1.5 * clientHeight) / linePx];
    const near = sheet.chunks.filter(({ firstLine, lines }) => firstLine <= to && firstLine + lines >= from);
    // Left to itself, the browser would lay out a chunk one frame late.
    const wanted = near.flatMap(({ element }) => [element, /** @type {HTMLElement} */ (element.parentElement)]);
    for (const element of sheet.near) if (!wanted.includes(element)) element.classList.remove('near');
    for (const element of (sheet.near = wanted)) element.classList.toggle('near', true);
    for (const chunk of near) finishChunk(chunk, sheet.grammarName);
  }
}
