import type { RenderOptions } from 'diorama-three';
import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { assertColor, colorAt, geometryOf, inked, onGrid, tile, unlit } from './support.js';

const basic = (own: THREE.MeshBasicMaterialParameters): THREE.Material => new THREE.MeshBasicMaterial(own);

test("an unlit material's colour comes out as it was written", async () => {
  const property = fc.property(fc.nat(0xffffff), (color) => {
    assert.equal(colorAt(onGrid(tile(basic({ color })), unlit)), `#${color.toString(16).padStart(6, '0')}`);
  });
  await fc.assert(property, { seed: 1 });
});

test("userData.Color wins over the material's colour, and that over the fallbacks", () => {
  const mesh = tile(basic({ color: '#55aaff' }));
  const color = (options: RenderOptions = {}): string | undefined => colorAt(onGrid(mesh, { ...unlit, ...options }));
  for (const written of [
    '#ff8800',
    'FF8800',
    '#F80',
    'rgb(255, 136, 0)',
    'hsl(32, 100%, 50%)',
    0xff8800,
    new THREE.Color('#ff8800'),
  ]) {
    mesh.userData.Color = written;
    assert.equal(color({ colorOptions: { useMaterialColor: false } }), '#ff8800');
  }
  assert.equal(color({ colorOptions: { enabled: false } }), '#66ccff');
  for (const written of ['no colour', 'rgb(1, 2)']) {
    mesh.userData.Color = written;
    assert.equal(color({ color: 'red' }), '#55aaff');
  }
  assert.equal(color({ color: 'red', colorOptions: { useMaterialColor: false } }), '#ff0000');
  mesh.material = new THREE.MeshNormalMaterial();
  assert.equal(color({ color: 'red', colorOptions: { defaultColor: 'lime' } }), '#00ff00');
});

test('lines have their colours, at full brightness', () => {
  const line = new THREE.Line(geometryOf([-3, 0.5], [3, 0.5]), new THREE.LineBasicMaterial({ color: '#ffd166' }));
  assert.equal(colorAt(onGrid(line)), '#ffd166');
});

test('vertex colours count only if the material asks for them', () => {
  const [plain, painted] = [tile(basic({}), -4), tile(basic({ vertexColors: true }))];
  plain.geometry = painted.geometry.setAttribute(
    'color',
    new THREE.BufferAttribute(new Uint8Array(12).fill(64), 3, true),
  );
  const frame = onGrid([plain, painted], unlit);
  assert.equal(colorAt(frame, -4), '#ffffff');
  assertColor(colorAt(frame), new THREE.Color().setScalar(64 / 255));
});

test('objects that share a geometry look as each does alone', async () => {
  const geometry = new THREE.PlaneGeometry(2, 2);
  const look = fc.record({
    color: fc.nat(0xffffff),
    emissive: fc.constantFrom(0, 0x400000),
    side: fc.constantFrom(THREE.FrontSide, THREE.BackSide),
  });
  const property = fc.property(fc.array(look, { maxLength: 8 }), (looks) => {
    const meshes = looks.map((own, i) =>
      new THREE.Mesh(geometry, new THREE.MeshLambertMaterial(own)).translateX(2 * i - 7),
    );
    const together = onGrid(meshes);
    for (const mesh of meshes) assert.equal(colorAt(together, mesh.position.x), colorAt(onGrid(mesh), mesh.position.x));
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('a material that Three.js would not show leaves no faces and no edges', () => {
  const unseen = [basic({ colorWrite: false }), basic({ transparent: true, opacity: 0 }), new THREE.ShadowMaterial()];
  for (const material of unseen) assert.deepEqual(inked(onGrid(tile(material), { wireframe: true })), []);
});

test('sides, also when mirrored', () => {
  const shows = (side: THREE.Side, turn: number, mirror: number): boolean => {
    const mesh = tile(basic({ side })).rotateY(turn);
    mesh.scale.x = mirror;
    return inked(onGrid(mesh)).length > 0;
  };
  for (const mirror of [1, -1]) {
    const sides = [THREE.FrontSide, THREE.BackSide, THREE.DoubleSide];
    assert.deepEqual(
      sides.map((side) => shows(side, 0, mirror)),
      [true, false, true],
    );
    assert.deepEqual(
      sides.map((side) => shows(side, Math.PI, mirror)),
      [false, true, true],
    );
  }
});

test('opacity counts if the material is transparent', () => {
  const over = (own: THREE.MeshBasicMaterialParameters): string | undefined =>
    colorAt(onGrid([tile(basic({ color: 'red', ...own })).translateZ(1), tile(basic({ color: 'blue' }))], unlit));
  assert.equal(over({ opacity: 0.5 }), '#ff0000');
  assert.equal(over({ opacity: 0, transparent: true }), '#0000ff');
  assertColor(over({ opacity: 0.5, transparent: true }), new THREE.Color(0.5, 0, 0.5));
});

test('a DataTexture starts at the bottom left, and follows flipY, offset and needsUpdate', () => {
  const data = new Uint8Array([255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 0]);
  const map = new THREE.DataTexture(data, 2, 2);
  const mesh = tile(basic({ map, alphaTest: 0.5 }));
  mesh.scale.setScalar(4);
  const quarters = (): unknown[] => {
    const frame = onGrid(mesh, unlit);
    return [colorAt(frame, -2, -2), colorAt(frame, 2, -2), colorAt(frame, -2, 2), colorAt(frame, 2, 2)];
  };
  assert.deepEqual(quarters(), ['#ff0000', '#00ff00', '#0000ff', undefined]);
  map.offset.x = 0.5;
  assert.deepEqual(quarters(), ['#00ff00', '#00ff00', undefined, undefined]);
  map.wrapS = THREE.RepeatWrapping;
  assert.deepEqual(quarters(), ['#00ff00', '#ff0000', undefined, '#0000ff']);
  data[1] = 255;
  map.flipY = map.needsUpdate = true;
  assert.deepEqual(quarters(), [undefined, '#0000ff', '#00ff00', '#ffff00']);
});

test("a texture's type, format and colour space", () => {
  const color = (map: THREE.Texture): string | undefined => colorAt(onGrid(tile(basic({ map })), unlit));
  const bytes = (): THREE.DataTexture => new THREE.DataTexture(new Uint8Array([0x55, 0xaa, 0xff, 0xff]));
  assert.equal(color(Object.assign(bytes(), { colorSpace: THREE.SRGBColorSpace })), '#55aaff');
  assertColor(color(bytes()), new THREE.Color(1 / 3, 2 / 3, 1));
  assertColor(
    color(new THREE.DataTexture(new Float32Array([0.25]), 1, 1, THREE.RedFormat, THREE.FloatType)),
    new THREE.Color(0.25, 0, 0),
  );
  assertColor(
    color(new THREE.DataTexture(new Uint16Array([0x3800, 0x3c00]), 1, 1, THREE.RGFormat, THREE.HalfFloatType)),
    new THREE.Color(0.5, 1, 0),
  );
  assert.equal(color(new THREE.Texture()), '#ffffff');
});
