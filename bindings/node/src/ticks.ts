import { setImmediate, setTimeout } from 'node:timers/promises';

export interface Tick {
  /** Seconds since the start. */
  readonly time: number;
  /** Seconds since the last tick. */
  readonly delta: number;
}

/** Ticks at once, and then by deadline until the signal aborts. Time that was lost is not made up. */
export async function* ticks(fps: number, signal: AbortSignal | undefined): AsyncGenerator<Tick> {
  const interval = 1000 / fps;
  const start = performance.now();
  for (let now = start, last = start, due = start; !signal?.aborted; last = now, now = performance.now()) {
    due = now - due < interval ? due + interval : now + interval;
    yield { time: (now - start) / 1000, delta: (now - last) / 1000 };
    const wait = due - performance.now();
    // A late tick too gives way to input. Either rejects only on an abort, which ends the loop.
    await (wait > 0 ? setTimeout(wait, undefined, { signal }) : setImmediate()).catch(() => undefined);
  }
}
