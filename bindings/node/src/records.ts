/** A growing array of records, each of `size` floats. It keeps its memory from frame to frame. */
export class Records {
  floats = new Float32Array(1024);
  count = 0;
  readonly #size: number;

  constructor(size: number) {
    this.#size = size;
  }

  /** Makes room for a record, and gives its offset in `floats`. */
  add(): number {
    const offset = this.count++ * this.#size;
    if (offset + this.#size > this.floats.length) {
      const grown = new Float32Array(2 * this.floats.length);
      grown.set(this.floats);
      this.floats = grown;
    }
    return offset;
  }

  written(): Float32Array {
    return this.floats.subarray(0, this.count * this.#size);
  }
}
