import { renderToString } from 'diorama-three';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Scene } from 'three';
import { camera, crowd, knot, size, type Sharing } from './scenes.js';
import { heading, median, ms, row, target } from './table.js';

const rounds = 7;
const frames = 40;

/** The median time of a step, over one turn of the scene. */
function timeTurn(scene: Scene, step: () => unknown): number {
  const times = Array.from({ length: frames }, () => {
    scene.rotation.y += (2 * Math.PI) / frames;
    const start = performance.now();
    step();
    return performance.now() - start;
  });
  return median(times);
}

const drawn = (faces: boolean): string => (faces ? 'faces' : 'wire');

export async function benchKnots(peerPath: string): Promise<void> {
  heading('Torus knot', '`renderToString`', 'Target', 'From C++', 'Ratio', 'Target');
  for (const [segments, sides, limit] of [
    [80, 12, 0.35],
    [600, 60, 1],
    [2500, 200, 5],
  ] as const) {
    const scene = knot(segments, sides);
    // The finest knot is too smooth to have feature edges.
    for (const faces of sides < 200 ? [true, false] : [true]) {
      const peer = spawn(peerPath, [drawn(faces), segments, sides, frames].map(String), {
        stdio: ['pipe', 'pipe', 'inherit'],
      });
      const answers = createInterface(peer.stdout);
      const ours: number[] = [];
      const theirs: number[] = [];
      while (ours.length < rounds) {
        ours.push(timeTurn(scene, () => renderToString(scene, camera, { ...size, faces })));
        peer.stdin.write('\n');
        theirs.push(Number(await once(answers, 'line')));
      }
      peer.stdin.end();
      const [time, peerTime] = [median(ours), median(theirs)];
      row(
        `${(2 * segments * sides).toLocaleString('en')} triangles, ${drawn(faces)}`,
        ms(time),
        target(`${limit} ms`, time <= limit),
        ms(peerTime),
        `${(time / peerTime).toFixed(2)}x`,
        target('1.3x', time <= 1.3 * peerTime),
      );
    }
  }
}

export function benchCrowds(): void {
  heading('Boxes', '`renderToString`', 'Target', "Three.js's `updateMatrixWorld` alone");
  const cases: [number, Sharing][] = [
    [10_000, 'geometry and material'],
    [10_000, 'geometry'],
    [10_000, 'only their size'],
    [10_000, 'nothing'],
    [100_000, 'geometry and material'],
  ];
  for (const [count, sharing] of cases) {
    const scene = crowd(count, sharing);
    const typical = (step: () => unknown): number =>
      median(Array.from({ length: count > 10_000 ? 1 : 3 }, () => timeTurn(scene, step)));
    for (const faces of [true, false]) {
      const time = typical(() => renderToString(scene, camera, { ...size, faces }));
      row(
        `${count.toLocaleString('en')} that share ${sharing}, ${drawn(faces)}`,
        ms(time),
        count > 10_000 ? '' : target('5 ms', time <= 5),
        ms(typical(() => scene.updateMatrixWorld())),
      );
    }
  }
}
