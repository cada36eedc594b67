import { modes, renderToFrame, renderToString } from 'diorama-three';
import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { extent, geometryOf, inked, sceneOf, tile } from './support.js';

const between = (min: number, max: number): fc.Arbitrary<number> =>
  fc.integer({ min: 1, max: 99_999 }).map((step) => min + ((max - min) * step) / 1e5);
const vector = (reach: number): fc.Arbitrary<THREE.Vector3> =>
  fc
    .tuple(between(-reach, reach), between(-reach, reach), between(-reach, reach))
    .map((xyz) => new THREE.Vector3(...xyz));

const cameras: Record<string, (zoom: number) => THREE.Camera> = {
  perspective: (zoom) => new THREE.PerspectiveCamera(40 * zoom, 1.7 / zoom, 0.1, 100),
  orthographic: (zoom) => new THREE.OrthographicCamera(-3, 5 * zoom, 2 * zoom, -4, 0.1, 100),
  'a part of a wider view': (zoom) => {
    const camera = new THREE.PerspectiveCamera(50 * zoom);
    camera.setViewOffset(300, 200, 40, 70, 200, 100);
    return camera;
  },
  mirrored: (zoom) => {
    const camera = new THREE.PerspectiveCamera(40 * zoom);
    camera.scale.set(-1, 1, 1);
    return camera;
  },
  'a bare matrix': (zoom) => {
    const camera = new THREE.Camera();
    camera.coordinateSystem = THREE.WebGPUCoordinateSystem;
    camera.projectionMatrix.makePerspective(-zoom, 1, 1, -zoom, 1, 100, camera.coordinateSystem);
    camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();
    return camera;
  },
};

for (const [name, makeCamera] of Object.entries(cameras)) {
  test(`a point lands where Vector3.project puts it: ${name}`, async () => {
    const size = { width: 150, height: 70 };
    const property = fc.property(
      between(0.5, 2),
      vector(3),
      vector(1e7),
      vector(0.95),
      vector(5),
      (zoom, turn, place, seen, local) => {
        const camera = makeCamera(zoom);
        const rig = new THREE.Group().add(camera);
        rig.position.copy(place);
        rig.rotation.setFromVector3(turn);
        camera.updateWorldMatrix(true, false);

        const dot = new THREE.Points(new THREE.BufferGeometry().setFromPoints([local]));
        dot.rotation.y = zoom;
        const group = new THREE.Group().add(dot);
        group.scale.set(1, 0.5, 2);
        const target = new THREE.Vector3(seen.x, seen.y, 0.5 + 0.4 * seen.z).unproject(camera);
        group.position.subVectors(target, dot.localToWorld(local.clone()));

        const cells = inked(renderToFrame(sceneOf(group), camera, { ...size, fit: 'camera' }));
        const { x, y } = dot.localToWorld(local.clone()).project(camera);
        assert.equal(cells.length, 1);
        const [column = NaN, row = NaN] = cells[0] ?? [];
        assert.ok(Math.abs(column + 0.5 - ((1 + x) / 2) * size.width) < 0.52);
        assert.ok(Math.abs(row + 0.5 - ((1 - y) / 2) * size.height) < 0.52);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
}

test('a sphere is round and fills the same height, whatever camera.aspect says', () => {
  const scene = sceneOf(new THREE.Mesh(new THREE.SphereGeometry(1, 64, 32)));
  const rows = (60 * Math.tan(Math.asin(1 / 3))) / Math.tan(Math.PI / 6);
  for (const mode of modes) {
    for (const [aspect, aspectRatioCorrection] of [
      [1, 2],
      [0.3, 2],
      [5, 1.5],
      [0, 2],
      [Infinity, 2],
      [NaN, 2],
    ] as const) {
      const camera = new THREE.PerspectiveCamera(60, aspect);
      camera.position.z = 3;
      const { width, height } = extent(
        renderToFrame(scene, camera, { width: 170, height: 60, mode, faces: true, aspectRatioCorrection }),
      );
      assert.ok(
        Math.abs(height - rows) <= 2 && Math.abs(width - rows * aspectRatioCorrection) <= 2,
        `${mode}: ${width}x${height}`,
      );
    }
  }
});

test('the near and far planes clip, in each convention of depth', () => {
  for (const [system, reversedDepth] of [
    [THREE.WebGLCoordinateSystem, false],
    [THREE.WebGPUCoordinateSystem, false],
    [THREE.WebGLCoordinateSystem, true],
  ] as const) {
    const camera = Object.defineProperty(new THREE.PerspectiveCamera(60, 1, 2, 10), 'reversedDepth', {
      value: reversedDepth,
    });
    camera.coordinateSystem = system;
    camera.updateProjectionMatrix();
    const shows = (distance: number): boolean =>
      renderToString(sceneOf(tile().translateZ(-distance)), camera, { faces: true }).includes('█');
    assert.deepEqual([-3, 1.9, 2.1, 9.9, 10.1].map(shows), [false, false, true, true, false]);
  }
});

test('a camera inside the scene moves with its parent in the same frame', () => {
  const camera = new THREE.OrthographicCamera(-8, 8, 4, -4, -1, 1);
  const rig = new THREE.Group().add(camera);
  const scene = sceneOf(new THREE.Points(geometryOf([0.5, 0.5])), rig);
  rig.position.x = 3;
  assert.deepEqual(inked(renderToFrame(scene, camera, { width: 16, height: 8, fit: 'camera' })), [[5, 3]]);
});
