import { memoryInfo } from 'diorama-three';
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import * as THREE from 'three';
import { colorAt, extent, onGrid, tile, unlit } from './support.js';

const textured = (): THREE.MeshBasicMaterial =>
  new THREE.MeshBasicMaterial({ map: new THREE.DataTexture(new Uint8Array(4).fill(255)) });

test('disposed geometry and textures are freed, and can be drawn again', () => {
  const material = textured();
  const mesh = tile(material);
  for (let round = 0; round < 2; ++round) {
    assert.equal(extent(onGrid([mesh, mesh.clone()])).width, 2);
    assert.deepEqual(memoryInfo(), { meshes: 1, textures: 1 });
    mesh.geometry.dispose();
    material.map?.dispose();
    assert.deepEqual(memoryInfo(), { meshes: 0, textures: 0 });
  }
});

test('equal geometries are held once, until one changes or the last is disposed of', () => {
  const tiles = [-4, 0, 4].map((x) => {
    const mesh = tile(new THREE.MeshBasicMaterial({ vertexColors: true }), x);
    mesh.geometry.setAttribute('color', new THREE.Float32BufferAttribute(Array<number>(12).fill(1), 3));
    return mesh;
  });
  onGrid(tiles);
  assert.equal(memoryInfo().meshes, 1);

  tiles[0]?.geometry.setAttribute('color', new THREE.Float32BufferAttribute(12, 3));
  const frame = onGrid(tiles, unlit);
  assert.deepEqual([colorAt(frame, -4), colorAt(frame, 0), colorAt(frame, 4)], ['#000000', '#ffffff', '#ffffff']);
  const held = tiles.map(({ geometry }) => {
    geometry.dispose();
    return memoryInfo().meshes;
  });
  assert.deepEqual(held, [1, 1, 0]);
});

test('a draw range that grows leaves no meshes behind', () => {
  const line = new THREE.Line(new THREE.SphereGeometry());
  for (let count = 2; count < 50; ++count) {
    line.geometry.setDrawRange(0, count);
    onGrid(line);
    assert.equal(memoryInfo().meshes, 1);
  }
  line.geometry.dispose();
});

test('geometry crosses again only when its version or an attribute changes', () => {
  const buffer = new THREE.InterleavedBuffer(tile().geometry.getAttribute('position').array, 3);
  for (const position of [
    tile().geometry.getAttribute('position'),
    new THREE.InterleavedBufferAttribute(buffer, 3, 0),
  ]) {
    const mesh = tile();
    mesh.geometry.setAttribute('position', position);
    assert.equal(extent(onGrid(mesh)).width, 2);
    for (let i = 0; i < position.count; ++i) position.setX(i, 3 * position.getX(i));
    assert.equal(extent(onGrid(mesh)).width, 2);
    position.needsUpdate = true;
    assert.equal(extent(onGrid(mesh)).width, 6);
    mesh.geometry.setAttribute('position', new THREE.PlaneGeometry(4, 2).getAttribute('position'));
    assert.equal(extent(onGrid(mesh)).width, 4);
  }
});

test('what is dropped without being disposed of is freed too', async () => {
  (() => onGrid(tile(textured())))();
  assert.equal(memoryInfo().textures, 1);
  for (let tries = 0; tries < 200 && memoryInfo().meshes + memoryInfo().textures > 0; ++tries) {
    gc?.();
    await setTimeout(10);
  }
  assert.deepEqual(memoryInfo(), { meshes: 0, textures: 0 });
});

test('workers draw side by side, each with an engine of its own', async () => {
  const code = `import(${JSON.stringify(import.meta.resolve('./support.js'))}).then(({ inked, onGrid, tile }) =>
    process.exit(inked(onGrid(tile(), { width: 800, height: 400 })).length / 100))`;
  const exits = await Promise.all([1, 2, 3].map(() => once(new Worker(code, { eval: true }), 'exit')));
  assert.deepEqual(exits.flat(), [100, 100, 100]);
});
