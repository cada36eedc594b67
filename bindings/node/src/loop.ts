import type { Camera, Object3D } from 'three';
import { addon } from './addon.js';
import { DioramaError, messageOf, toDioramaError, type ErrorKind } from './errors.js';
import type { Frame } from './frame.js';
import { boolean, checkOptions, expecting, fields, frameRate, type Optional, type RenderOptions } from './options.js';
import { renderToFrame } from './render.js';
import { ticks, type Tick } from './ticks.js';

type Renderer<Picture> = (scene: Object3D, camera: Camera, options: RenderOptions) => Picture;

/** What the terminal can show. Each is true unless set. */
export type Capabilities = Optional<{ unicode: boolean; trueColor: boolean }>;

type LoopSettings<Picture> = Optional<{
  /** Ends the loop. */
  signal: AbortSignal;
  /** Default 30. */
  fps: number;
  /** Called before each frame, to move the scene. */
  update: (tick: Tick) => void;
  /** Asked for the size before each frame. */
  viewport: () => Pick<RenderOptions, 'width' | 'height'>;
  /** Default `renderToFrame`. */
  render: Renderer<Picture>;
  capabilities: Capabilities;
  options: RenderOptions;
}>;

export type Loop<Picture = Frame> = LoopSettings<Picture> & {
  /** Takes each picture. If it gives a promise, the next frame waits for it. */
  readonly sink: (picture: Picture) => unknown;
};

const callback = expecting('a function', (value) => typeof value === 'function');

const checkLoop = fields<Loop>({
  sink: callback,
  signal: expecting('an AbortSignal', (value) => value instanceof AbortSignal),
  fps: frameRate,
  update: callback,
  viewport: callback,
  render: callback,
  capabilities: fields<Capabilities>({ unicode: boolean, trueColor: boolean }),
  options: checkOptions,
});

async function blaming<T>(kind: ErrorKind, step: () => T): Promise<Awaited<T>> {
  try {
    return await step();
  } catch (cause) {
    throw kind === 'renderFailed' ? toDioramaError(cause, kind) : new DioramaError(kind, messageOf(cause), { cause });
  }
}

/** Waits for `work`, but no longer than the signal allows. */
async function unlessAborted(work: Promise<unknown>, signal: AbortSignal | undefined): Promise<void> {
  const aborted = Promise.withResolvers();
  signal?.addEventListener('abort', aborted.resolve);
  if (signal?.aborted) aborted.resolve(undefined);
  try {
    await Promise.race([work, aborted.promise]);
  } finally {
    signal?.removeEventListener('abort', aborted.resolve);
  }
}

/** Draws the live scene to a sink until the signal aborts, and then resolves. It rejects with a DioramaError. */
export function renderLoop<Picture>(
  scene: Object3D,
  camera: Camera,
  loop: Loop<Picture> & { render: Renderer<Picture> },
): Promise<void>;
export function renderLoop(scene: Object3D, camera: Camera, loop: Loop): Promise<void>;
export async function renderLoop(scene: Object3D, camera: Camera, loop: Loop): Promise<void> {
  callback(checkLoop(loop, 'loop').sink, 'loop.sink');
  const { sink, signal, fps = 30, update, viewport, render = renderToFrame, capabilities = {}, options = {} } = loop;
  const { unicode = true, trueColor = true } = capabilities;
  await blaming('renderFailed', () => addon.checkTerminal(checkOptions(options, 'options'), unicode, trueColor));
  for await (const tick of ticks(fps, signal)) {
    await blaming('loopFailed', () => update?.(tick));
    const size = await blaming('loopFailed', () => viewport?.());
    const picture = await blaming('renderFailed', () => render(scene, camera, { ...options, ...size }));
    if (!signal?.aborted)
      await unlessAborted(
        blaming('sinkFailed', () => sink(picture)),
        signal,
      );
  }
}
