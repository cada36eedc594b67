import { frameToString, modes, renderToFrame, renderToString } from 'diorama-three';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { flatCamera, grid, inked, onGrid, sceneOf, tile, unlit } from './support.js';
import { Screen } from './terminal.js';

const knot = sceneOf(
  new THREE.Mesh(new THREE.TorusKnotGeometry(2, 0.6), new THREE.MeshBasicMaterial({ color: 'teal' })),
);

test('the defaults are a wireframe of full blocks at 80x40', () => {
  const text = renderToString(sceneOf(tile()), flatCamera);
  assert.match(text, /^([ █]{80}\n){39}[ █]{80}$/);
  assert.match(text, /█ {15,}█/);
});

test('a frame has the glyphs of the string, in every mode', () => {
  for (const mode of modes) {
    const text = renderToString(knot, flatCamera, { mode, faces: true });
    assert.equal(frameToString(renderToFrame(knot, flatCamera, { mode, faces: true })), text);
    assert.deepEqual(
      text.split('\n').map((line) => Array.from(line).length),
      Array(40).fill(80),
    );
    assert.notEqual(text.trim(), '');
  }
});

test('a colour frame gives the same filled shape as a frame without colour', () => {
  for (const mode of ['half', 'quadrant', 'sextant', 'octant'] as const) {
    assert.equal(
      frameToString(renderToFrame(knot, flatCamera, { mode, faces: true, renderColor: true })),
      renderToString(knot, flatCamera, { mode, faces: true }),
    );
  }
  assert.equal(frameToString(onGrid([], { background: '#102030' })).trim(), '');
});

test('coloured text puts the cells of the frame on a terminal', async () => {
  const options = { mode: 'quadrant', faces: true, renderColor: true } as const;
  const screen = new Screen(80, 40);
  await screen.write(renderToString(knot, flatCamera, options));
  screen.assertShows(renderToFrame(knot, flatCamera, options));
});

test('the character, the ramp, the depth and the background', () => {
  const scene = sceneOf(tile());
  assert.match(renderToString(scene, flatCamera, { ...grid, character: '𝐀b' }), / 𝐀𝐀 /);
  assert.match(renderToString(scene, flatCamera, { ...grid, ...unlit, mode: 'shade', characterRamp: '.o@' }), /\.@@\./);
  assert.ok(
    renderToString(scene, flatCamera, { ...grid, renderColor: true, colorDepth: 'ansi256' }).includes('[38;5;'),
  );
  assert.deepEqual(onGrid([], { background: '#102030' }).lines[0]?.[0]?.background, { r: 16, g: 32, b: 48 });
});

test('ascii keeps to ASCII, and dithering turns shading into dots', () => {
  assert.match(renderToString(knot, flatCamera, { mode: 'ascii', faces: true }), /^[ -~\n]+$/);
  const dim = { ...grid, mode: 'braille', lighting: { ambientIntensity: 0.5, diffuseIntensity: 0 } } as const;
  assert.match(renderToString(sceneOf(tile()), flatCamera, dim), / ⣿⣿ /);
  assert.match(renderToString(sceneOf(tile()), flatCamera, { ...dim, dither: true }), / [⠁-⣾]{2} /);
});

test('hidden edges, creases and silhouettes', () => {
  const wire = { faces: false, width: 160, height: 80 };
  const [front, behind] = [tile().translateZ(1), tile()];
  front.scale.setScalar(2);
  const outline = inked(onGrid(front, wire)).length;
  assert.ok(inked(onGrid([front, behind], wire)).length > outline);
  assert.equal(inked(onGrid([front, behind], { ...wire, hiddenEdges: false })).length, outline);
  const ball = new THREE.Mesh(new THREE.IcosahedronGeometry(3, 5));
  assert.deepEqual(inked(onGrid(ball, { ...wire, creaseAngle: 30 })), []);
  const rim = inked(onGrid(ball, { ...wire, creaseAngle: 30, silhouettes: true }));
  assert.ok(rim.length > 100 && rim.every(([x, y]) => Math.abs(Math.hypot(x - 79.5, y - 39.5) - 30) < 1.5));
});
