import { frameToString, type Frame } from 'diorama-three';
import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { colorAt, extent, geometryOf, inked, onGrid, tile, unlit } from './support.js';

const corners: [number, number][] = [
  [-2.5, 1.5],
  [2.5, 1.5],
  [2.5, -1.5],
  [-2.5, -1.5],
];

/** The cells within `corners`. */
function picture(frame: Frame): string[] {
  return frameToString(frame)
    .split('\n')
    .slice(2, 6)
    .map((line) => line.slice(5, 11));
}

test('lines, loops, segments and points', () => {
  const geometry = geometryOf(...corners);
  assert.deepEqual(picture(onGrid(new THREE.Line(geometry))), ['######', '     #', '     #', '######']);
  assert.deepEqual(picture(onGrid(new THREE.LineLoop(geometry))), ['######', '#    #', '#    #', '######']);
  assert.deepEqual(picture(onGrid(new THREE.LineSegments(geometry))), ['######', '      ', '      ', '######']);
  assert.deepEqual(picture(onGrid(new THREE.Points(geometry))), ['#    #', '      ', '      ', '#    #']);
});

test('indexed lines, and a last segment that lacks its end', () => {
  const lines = new THREE.LineSegments(geometryOf(...corners).setIndex([0, 3, 1, 2, 0]));
  assert.deepEqual(picture(onGrid(lines)), ['#    #', '#    #', '#    #', '#    #']);
});

test('a wireframe has no diagonals, unless it is a material that asks for one among faces', () => {
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(5, 3), new THREE.MeshBasicMaterial({ wireframe: true }));
  assert.deepEqual(picture(onGrid(mesh, { faces: false })), ['######', '#    #', '#    #', '######']);
  assert.deepEqual(picture(onGrid(mesh)), ['######', '#  ###', '###  #', '######']);
});

test('every way to store positions draws the same', () => {
  const plain = new THREE.BoxGeometry(1, 1, 1).rotateX(0.5).rotateY(0.5).scale(1, 0.6, 1);
  const source = plain.getAttribute('position');
  const draw = (geometry: THREE.BufferGeometry): string => {
    const mesh = new THREE.Mesh(geometry);
    mesh.scale.setScalar(8);
    return frameToString(onGrid(mesh, { mode: 'braille' }));
  };
  const stores = [
    new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(new Float32Array(24 * 7), 7), 3, 4),
    new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(new Int16Array(24 * 4), 4), 3, 1, true),
    new THREE.Float16BufferAttribute(new Uint16Array(24 * 3), 3),
    new THREE.BufferAttribute(new Float32Array(24 * 4), 4),
    new THREE.BufferAttribute(new Int8Array(24 * 3), 3, true),
  ];
  for (const store of stores) {
    const exact = new THREE.BufferAttribute(new Float32Array(24 * 3), 3);
    for (let i = 0; i < 24; ++i) {
      store.setXYZ(i, source.getX(i), source.getY(i), source.getZ(i));
      exact.setXYZ(i, store.getX(i), store.getY(i), store.getZ(i));
    }
    const expected = draw(plain.clone().setAttribute('position', exact).toNonIndexed());
    assert.match(expected, /⣿/);
    assert.equal(draw(plain.clone().setAttribute('position', store)), expected);
  }
});

test('what is drawn lies in both the draw range and a group', async () => {
  const geometry = geometryOf(...Array.from({ length: 16 }, (_, i): [number, number] => [i - 7.5, 0.5]));
  const points = new THREE.Points(geometry, [new THREE.PointsMaterial()]);
  const range = fc.tuple(fc.nat(20), fc.oneof(fc.nat(20), fc.constant(Infinity)));
  const property = fc.property(range, range, fc.boolean(), (drawn, group, reversed) => {
    const order = Array.from({ length: 16 }, (_, i) => (reversed ? 15 - i : i));
    geometry.setIndex(reversed ? order : null).setDrawRange(...drawn);
    geometry.clearGroups();
    geometry.addGroup(...group);
    const expected = order.filter((_, i) => [drawn, group].every(([start, count]) => i >= start && i < start + count));
    assert.deepEqual(new Set(inked(onGrid(points)).map(([x]) => x)), new Set(expected));
  });
  await fc.assert(property, { seed: 1 });
});

test('what lies outside the draw range may hold anything', () => {
  const geometry = geometryOf([0.5, 0.5], [NaN, 0]);
  geometry.setDrawRange(0, 1);
  assert.deepEqual(inked(onGrid(new THREE.Points(geometry))), [[8, 3]]);
});

test('each group has its material, and one without is left out', () => {
  const geometry = new THREE.PlaneGeometry(8, 2, 4, 1);
  for (const [i, material] of [1, 0, 2, 7].entries()) geometry.addGroup(6 * i, 6, material);
  const materials = [{ color: 'red' }, { color: 'blue' }, { visible: false }].map(
    (own) => new THREE.MeshBasicMaterial(own),
  );
  const frame = onGrid(new THREE.Mesh(geometry, materials), unlit);
  assert.deepEqual(
    [-3, -1, 1, 3].map((x) => colorAt(frame, x)),
    ['#0000ff', '#ff0000', undefined, undefined],
  );
});

test('hidden objects hide their children, and other layers do not', () => {
  const hidden = tile().add(tile(undefined, 4));
  hidden.visible = false;
  assert.deepEqual(inked(onGrid(hidden)), []);
  hidden.visible = true;
  hidden.layers.set(3);
  assert.deepEqual(extent(onGrid(hidden)), { left: 11, top: 3, width: 2, height: 2 });
});

test('world matrices end up as updateMatrixWorld leaves them', async () => {
  const node = fc.record({
    parent: fc.nat(),
    x: fc.nat(9),
    visible: fc.boolean(),
    automatic: fc.boolean(),
    special: fc.boolean(),
  });
  const property = fc.property(fc.array(node, { minLength: 1 }), (nodes) => {
    const build = (): THREE.Object3D[] => {
      const objects = [new THREE.Object3D()];
      for (const { parent, x, visible, automatic, special } of nodes) {
        const object = Object.assign(special ? new THREE.Camera() : tile(), { visible, matrixAutoUpdate: automatic });
        object.position.x = x;
        object.matrix.makeRotationZ(x);
        objects[parent % objects.length]?.add(object);
        objects.push(object);
      }
      return objects;
    };
    const [ours, theirs] = [build(), build()];
    onGrid(ours.slice(0, 1));
    theirs[0]?.updateMatrixWorld();
    const matrices = (objects: THREE.Object3D[]): number[] =>
      objects.flatMap((each) => each.matrixWorld.elements.map((number) => number + 0));
    assert.deepEqual(matrices(ours), matrices(theirs));
  });
  await fc.assert(property, { seed: 1 });
});

test('a LOD shows the level for its distance', () => {
  const lod = new THREE.LOD().addLevel(tile(undefined, -4), 0).addLevel(tile(), 5).addLevel(tile(undefined, 4), 50);
  assert.deepEqual(extent(onGrid(lod)), { left: 7, top: 3, width: 2, height: 2 });
});

test('unsupported objects are skipped, but not their children', () => {
  const batched = new THREE.BatchedMesh(1, 4, 6, new THREE.MeshBasicMaterial());
  batched.addInstance(batched.addGeometry(new THREE.PlaneGeometry(9, 9)));
  const flat = new THREE.BufferGeometry().setAttribute(
    'position',
    new THREE.Float32BufferAttribute([0, 0, 5, 0, 0, 5], 2),
  );
  const instanced = new THREE.InstancedBufferGeometry().setAttribute(
    'position',
    geometryOf(...corners).getAttribute('position'),
  );
  const skipped = [
    new THREE.Sprite(),
    batched,
    new THREE.Mesh(),
    new THREE.Mesh(flat),
    new THREE.Points(instanced),
    new THREE.RectAreaLight(),
  ];
  assert.deepEqual(inked(onGrid(skipped)), []);
  assert.equal(inked(onGrid(new THREE.Sprite().add(tile()))).length, 4);
});
