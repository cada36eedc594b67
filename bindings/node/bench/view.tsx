import { renderToString, type RenderOptions } from 'diorama-three';
import { DioramaView } from 'diorama-three/ink';
import { render, Text } from 'ink';
import { Writable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { useEffect, useState, type ReactElement } from 'react';
import { camera, knot, size } from './scenes.js';
import { heading, median, ms, row, target } from './table.js';

const fps = 60;
const seconds = 2;

/** Runs an app on a terminal that takes everything at once. Gives the frames a second, and Ink's time for one. */
async function run(app: ReactElement): Promise<[number, number]> {
  const sink = new Writable({ decodeStrings: false, write: (_chunk, _encoding, done) => done() });
  const stdout = Object.assign(sink, { isTTY: true, columns: 200, rows: 60 });
  const times: number[] = [];
  const ink = render(app, {
    stdout,
    interactive: true,
    patchConsole: false,
    maxFps: 2 * fps,
    onRender: ({ renderTime }) => times.push(renderTime),
  });
  await setTimeout(500);
  times.length = 0;
  const start = performance.now();
  await setTimeout(1000 * seconds);
  const rate = (1000 * times.length) / (performance.now() - start);
  ink.unmount();
  await ink.waitUntilExit();
  return [rate, median(times)];
}

/** Ink alone: it shows pictures that were drawn beforehand. */
function Replay({ pictures }: { pictures: string[] }): ReactElement {
  const [frame, setFrame] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setFrame((last) => last + 1), 1000 / fps);
    return () => clearInterval(timer);
  }, []);
  return <Text>{`${pictures[frame % pictures.length] ?? ''}\n${frame}`}</Text>;
}

export async function benchView(): Promise<void> {
  heading(
    '`DioramaView` in colour',
    'Frames a second',
    'Target',
    'Drawing',
    "Ink's output",
    'Ready-made pictures in a `Text`',
  );
  const scene = knot(80, 12);
  const turning = setInterval(() => (scene.rotation.y = performance.now() / 1000), 4);
  const cases: [string, RenderOptions][] = [
    ['200x50 faces', { faces: true }],
    ['200x50 wire', {}],
    ['120x40 faces', { width: 120, height: 40, faces: true }],
    ['80x24 faces', { width: 80, height: 24, faces: true }],
  ];
  for (const [name, own] of cases) {
    const options = { ...size, renderColor: true, ...own };
    const drawing: number[] = [];
    const pictures = Array.from({ length: 100 }, (_, i) => {
      scene.rotation.y = i / fps;
      const start = performance.now();
      const picture = renderToString(scene, camera, options);
      drawing.push(performance.now() - start);
      return picture;
    });
    const [rate, inkTime] = await run(<DioramaView scene={scene} camera={camera} fps={fps} {...options} />);
    const [replayRate] = await run(<Replay pictures={pictures} />);
    row(
      name,
      rate.toFixed(0),
      target(`${fps}`, Math.round(rate) >= fps),
      ms(median(drawing)),
      ms(inkTime),
      `${replayRate.toFixed(0)} a second`,
    );
  }
  clearInterval(turning);
}
