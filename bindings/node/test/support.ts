import { DioramaError, renderToFrame, type ErrorKind, type Frame, type RenderOptions } from 'diorama-three';
import assert from 'node:assert/strict';
import * as THREE from 'three';

/** Sees 16 by 8 units round the origin. With `grid`, a unit is a cell. */
export const flatCamera = new THREE.OrthographicCamera(-8, 8, 4, -4, 0.1, 20);
flatCamera.position.z = 10;

export const grid = { width: 16, height: 8, fit: 'camera', character: '#', faces: true } as const;
export const unlit = { lighting: { enabled: false } } as const;

export function sceneOf(...objects: THREE.Object3D[]): THREE.Scene {
  return objects.reduce<THREE.Scene>((scene, object) => scene.add(object), new THREE.Scene());
}

export function onGrid(objects: THREE.Object3D | THREE.Object3D[], options: RenderOptions = {}): Frame {
  return renderToFrame(sceneOf(...[objects].flat()), flatCamera, { ...grid, ...options });
}

/** A square that faces the camera, and covers 2 by 2 cells of the grid. */
export function tile(
  material: THREE.Material = new THREE.MeshBasicMaterial(),
  x = 0,
  y = 0,
): THREE.Mesh<THREE.BufferGeometry, THREE.Material> {
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material);
  mesh.position.set(x, y, 0);
  return mesh;
}

export function geometryOf(...points: [number, number][]): THREE.BufferGeometry {
  return new THREE.BufferGeometry().setFromPoints(points.map(([x, y]) => new THREE.Vector3(x, y, 0)));
}

/** The column and row of each cell that shows something. */
export function inked(frame: Frame): [number, number][] {
  return frame.lines.flatMap((line, y) =>
    line.flatMap((cell, x): [number, number][] => (cell.character === ' ' ? [] : [[x, y]])),
  );
}

/** The box round the inked cells. */
export function extent(frame: Frame): { left: number; top: number; width: number; height: number } {
  const box = new THREE.Box2().setFromPoints(inked(frame).map((cell) => new THREE.Vector2(...cell)));
  return { left: box.min.x, top: box.min.y, width: box.max.x - box.min.x + 1, height: box.max.y - box.min.y + 1 };
}

/** The colour of the grid's cell that holds a point of the world, as `#rrggbb`. */
export function colorAt(frame: Frame, x = 0.5, y = 0.5): string | undefined {
  const color = frame.lines[Math.floor(4 - y)]?.[Math.floor(8 + x)]?.color;
  return color && `#${Buffer.from([color.r, color.g, color.b]).toString('hex')}`;
}

/** `expected` is in linear light. */
export function assertColor(actual: string | undefined, expected: THREE.Color): void {
  const [ours, theirs] = [Buffer.from(actual?.slice(1) ?? '', 'hex'), Buffer.from(expected.getHexString(), 'hex')];
  assert.ok(
    theirs.every((byte, i) => Math.abs(byte - (ours[i] ?? NaN)) <= 2),
    `${String(actual)} is not near #${expected.getHexString()}`,
  );
}

export function failure(kind: ErrorKind, message = /./): (error: unknown) => true {
  return (error) => {
    assert.ok(error instanceof DioramaError, String(error));
    assert.equal(error.kind, kind, error.message);
    assert.match(error.message, message);
    return true;
  };
}
