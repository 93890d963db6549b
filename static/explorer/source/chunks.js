const CHUNK_LINES = 40;

/** A line end, or something within which a line end or a comment's opening means nothing. */
const C_PIECES = /\n|\\\r?\n|\/\*[^]*?(?:\*\/|$)|\/\/.*|"(?:\\[^]|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'/g;

/** @typedef {{text: string, firstLine: number, lines: number}} Chunk */

/**
 * Cuts a file into runs of lines that can each be coloured alone: never within a comment or a macro.
 * @param {string} text @param {string | null} language @returns {Chunk[]}
 */
export function cutIntoChunks(text, language) {
  const body = text.replace(/\n$/, '');
  const chunks = [];
  let start = 0;
  let firstLine = 1;
  let lines = 0;
  for (const { 0: piece, index } of body.matchAll(language === 'c' ? C_PIECES : /\n/g)) {
    lines += piece.split('\n').length - 1;
    if (piece !== '\n' || lines < CHUNK_LINES) continue;
    chunks.push({ text: body.slice(start, index), firstLine, lines });
    start = index + 1;
    firstLine += lines;
    lines = 0;
  }
  return [...chunks, { text: body.slice(start), firstLine, lines: lines + 1 }];
}
