// Draws a lane of any number of runs at a cost by its width: as a line of pixels, which is then stretched.

const GROWTH_LINES = 64;

export class Strips {
  #sheet = document.createElement('canvas');
  #image = new ImageData(1, 1);
  /** @type {{top: number, height: number, line: Uint32Array}[]} */
  #strips = [];
  /** Lines to use again. @type {Uint32Array[]} */
  #lines = [];

  /** A transparent line to fill in. @param {number} width @param {number} top @param {number} height */
  add(width, top, height) {
    const index = this.#strips.length;
    if (this.#lines[index]?.length !== width) this.#lines[index] = new Uint32Array(width);
    const line = this.#lines[index].fill(0);
    this.#strips.push({ top, height, line });
    return line;
  }

  /** Draws the lines in the order in which they were added. @param {CanvasRenderingContext2D} context */
  flush(context) {
    const strips = this.#strips.splice(0);
    if (strips.length === 0) return;
    const width = strips[0].line.length;
    if (this.#image.width !== width || this.#image.height < strips.length) {
      this.#image = new ImageData(width, strips.length + GROWTH_LINES);
      Object.assign(this.#sheet, { width, height: this.#image.height });
    }
    const pixels = new Uint32Array(this.#image.data.buffer);
    strips.forEach(({ line }, index) => pixels.set(line, index * width));
    this.#sheet.getContext('2d')?.putImageData(this.#image, 0, 0, 0, 0, width, strips.length);
    strips.forEach(({ top, height }, index) =>
      context.drawImage(this.#sheet, 0, index, width, 1, 0, top, width, height),
    );
  }
}
