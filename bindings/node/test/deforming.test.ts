import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { colorAt, inked, onGrid, unlit } from './support.js';

const number = fc.integer({ min: -100, max: 100 }).map((hundredths) => hundredths / 100);

/** Compares a mesh with a plain one, whose vertices Three.js has moved. */
function assertDrawnAsThreeMovesIt(mesh: THREE.Mesh, ...others: THREE.Object3D[]): void {
  const fine = { width: 160, height: 80 };
  const ours = new Set(inked(onGrid([mesh, ...others], fine)).map(String));
  const moved = Array.from({ length: mesh.geometry.getAttribute('position').count }, (_, i) =>
    mesh.localToWorld(mesh.getVertexPosition(i, new THREE.Vector3())),
  );
  const plain = new THREE.Mesh(
    new THREE.BufferGeometry().setFromPoints(moved).setIndex(mesh.geometry.index),
    mesh.material,
  );
  const theirs = inked(onGrid(plain, fine)).map(String);
  const shared = theirs.filter((cell) => ours.has(cell)).length;
  assert.ok(
    shared > 20 && ours.size + theirs.length - 2 * shared <= 2,
    `${ours.size} and ${theirs.length} cells share ${shared}`,
  );
}

function addMorphTargets(geometry: THREE.BufferGeometry, relative: boolean): void {
  const targets = [geometry.clone().scale(0.5, 1.3, 1), geometry.clone().rotateZ(0.4).translate(1, 0, 0)];
  geometry.morphAttributes.position = targets.map((target) => target.getAttribute('position'));
  geometry.morphTargetsRelative = relative;
}

test('morph targets, absolute and relative', async () => {
  const property = fc.property(number, number, fc.boolean(), (first, second, relative) => {
    const geometry = new THREE.BoxGeometry(3, 2, 1);
    addMorphTargets(geometry, relative);
    const mesh = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ side: THREE.DoubleSide }));
    mesh.morphTargetInfluences = [first / 3, second / 3];
    assertDrawnAsThreeMovesIt(mesh);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test('a morphed skin, in either bind mode, whose bones come later in the scene', async () => {
  const property = fc.property(number, number, fc.boolean(), (bend, shift, attached) => {
    const geometry = new THREE.BoxGeometry(6, 1, 1, 6);
    const position = geometry.getAttribute('position');
    const shares = Array.from({ length: position.count }, (_, i) => position.getX(i) / 6 + 0.5);
    geometry.setAttribute(
      'skinIndex',
      new THREE.Uint16BufferAttribute(
        shares.flatMap(() => [0, 1, 99, 0]),
        4,
      ),
    );
    geometry.setAttribute(
      'skinWeight',
      new THREE.Float32BufferAttribute(
        shares.flatMap((share) => [1 - share, share, 0, 0]),
        4,
      ),
    );
    addMorphTargets(geometry, false);
    const mesh = new THREE.SkinnedMesh(geometry, new THREE.MeshBasicMaterial({ side: THREE.DoubleSide }));
    const [root, tip] = [new THREE.Bone().translateX(-2), new THREE.Bone().translateX(3)];
    root.add(tip).updateMatrixWorld();
    mesh
      .translateY(0.5)
      .rotateZ(0.2)
      .bind(new THREE.Skeleton([root, tip]));
    mesh.bindMode = attached ? THREE.AttachedBindMode : THREE.DetachedBindMode;

    mesh.morphTargetInfluences = [0.3, 0.2];
    mesh.position.x = root.position.y = shift;
    tip.rotation.z = bend;
    assertDrawnAsThreeMovesIt(mesh, root);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test('instances have their own places and colours, up to the count', () => {
  const mesh = new THREE.InstancedMesh(
    new THREE.PlaneGeometry(2, 2),
    new THREE.MeshBasicMaterial({ color: 'yellow' }),
    3,
  );
  for (const [i, color] of ['white', 'cyan', 'red'].entries()) {
    mesh.setMatrixAt(i, new THREE.Matrix4().makeTranslation(2 * i, 0, 0));
    mesh.setColorAt(i, new THREE.Color(color));
  }
  mesh.position.x = -4;
  const colors = (): unknown[] => [-4, -2, 0].map((x) => colorAt(onGrid(mesh, unlit), x));
  assert.deepEqual(colors(), ['#ffff00', '#00ff00', '#ff0000']);
  mesh.count = 2;
  assert.deepEqual(colors(), ['#ffff00', '#00ff00', undefined]);
  mesh.count = 0;
  assert.deepEqual(inked(onGrid(mesh)), []);
});
