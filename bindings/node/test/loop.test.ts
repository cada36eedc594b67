import { renderLoop, renderToString, type Frame, type Tick } from 'diorama-three';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { extent, failure, flatCamera, grid, sceneOf, tile } from './support.js';

const ignore = (): void => undefined;

test('each frame shows the scene and the viewport as they are, until the signal aborts', async () => {
  const mesh = tile();
  const stop = new AbortController();
  const frames: Frame[] = [];
  const ticks: Tick[] = [];
  await renderLoop(sceneOf(mesh), flatCamera, {
    fps: 1000,
    signal: stop.signal,
    options: grid,
    update: (tick) => (mesh.position.x = ticks.push(tick)),
    viewport: () => ({ height: 8 + frames.length }),
    sink: (frame) => {
      if (frames.push(frame) === 3) stop.abort();
    },
  });
  assert.deepEqual(
    frames.map((frame) => [extent(frame).left, frame.height]),
    [
      [8, 8],
      [9, 9],
      [10, 10],
    ],
  );
  assert.deepEqual(ticks[0], { time: 0, delta: 0 });
  assert.ok(Math.abs(ticks.reduce((sum, tick) => sum + tick.delta, 0) - (ticks[2]?.time ?? NaN)) < 1e-9);
});

test('a slow sink is waited for, and may take strings', async () => {
  const stop = new AbortController();
  const log: string[] = [];
  const sink = async (text: string): Promise<void> => {
    log.push(text);
    await setTimeout(5);
    if (log.push('done') === 4) stop.abort();
  };
  await renderLoop(sceneOf(), flatCamera, {
    fps: 1000,
    signal: stop.signal,
    render: renderToString,
    options: { width: 2, height: 1 },
    sink,
  });
  assert.deepEqual(log, ['  ', 'done', '  ', 'done']);
});

test('an abort ends a long wait, a sink that never answers, and a loop that has not begun', async () => {
  for (const answer of [undefined, new Promise(ignore)]) {
    const stop = new AbortController();
    let frames = 0;
    const sink = (): unknown => {
      ++frames;
      setImmediate(() => stop.abort());
      return answer;
    };
    await renderLoop(sceneOf(), flatCamera, { fps: 0.01, signal: stop.signal, sink });
    await renderLoop(sceneOf(), flatCamera, { signal: stop.signal, sink });
    assert.equal(frames, 1);
  }
});

test('a failure has its kind and its cause', async () => {
  const cause = new Error('broken');
  const broken = (): never => {
    throw cause;
  };
  const run = (loop: object): Promise<void> => renderLoop(sceneOf(), flatCamera, { sink: ignore, ...loop });
  await assert.rejects(run({ sink: () => Promise.reject(cause) }), { kind: 'sinkFailed', cause });
  await assert.rejects(run({ update: broken }), { kind: 'loopFailed', cause });
  await assert.rejects(run({ render: broken }), { kind: 'renderFailed', cause });
  await assert.rejects(run({ viewport: () => ({ width: 0 }) }), failure('invalidViewport'));
  await assert.rejects(run({ fps: 0 }), failure('invalidOptions', /loop.fps/));
  await assert.rejects(run({ sink: undefined }), failure('invalidOptions', /loop.sink/));
});

test('what the terminal lacks is refused', async () => {
  const run = (options: object): Promise<void> =>
    renderLoop(sceneOf(), flatCamera, {
      sink: ignore,
      signal: AbortSignal.abort(),
      capabilities: { unicode: false, trueColor: false },
      options,
    });
  for (const options of [{}, { mode: 'braille' }, { mode: 'shade' }, { character: '#', renderColor: true }])
    await assert.rejects(run(options), failure('unsupportedTerminal'));
  await run({ character: '#', renderColor: true, colorDepth: 'ansi256' });
  await run({ mode: 'shade', characterRamp: ' .#' });
  await run({ mode: 'ascii' });
});
