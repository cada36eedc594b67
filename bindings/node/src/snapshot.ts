import {
  Object3D,
  Vector3,
  WebGPUCoordinateSystem,
  type Camera,
  type GeometryGroup,
  type Light,
  type LOD,
  type Scene,
} from 'three';
import type { Snapshot, Topology } from './addon.js';
import { toHex } from './color.js';
import { DioramaError, quoted, toDioramaError } from './errors.js';
import { extraOf, hasExtra, type Drawable } from './extras.js';
import { meshesOf, type Use } from './geometries.js';
import { isSupportedLight, toLight } from './lights.js';
import { leavesNoMark, Materials, type AnyMaterial } from './materials.js';
import { Records } from './records.js';

/** Three.js marks kinds with flags, which hold even where two copies of it are loaded. */
type Flagged = Object3D &
  Partial<
    Record<'isMesh' | 'isBatchedMesh' | 'isLine' | 'isLineSegments' | 'isLineLoop' | 'isPoints' | 'isLOD', boolean>
  >;

function topologyOf(object: Flagged): Topology | undefined {
  if (object.isMesh) return object.isBatchedMesh ? undefined : 'triangles';
  if (object.isLineSegments) return 'segments';
  if (object.isLine) return object.isLineLoop ? 'loop' : 'strip';
  return object.isPoints ? 'points' : undefined;
}

function describe({ type, name, id }: Object3D): string {
  return `${type} ${name ? quoted(name) : `with id ${id}`}`;
}

function hasLights(object: Object3D): boolean {
  return isSupportedLight(object) || object.children.some(hasLights);
}

// A DrawRecord of ../addon/records.hpp.
const drawFloats = 20;
const drawPosition = 16;

/** Reads live scenes. A snapshot is good until the next is taken. */
export class SceneReader {
  readonly #materials = new Materials();
  readonly #draws = new Records(drawFloats);
  readonly #eye = new Vector3();
  readonly #use: Use = { topology: 'triangles', vertexColors: false, channel: -1 };
  #withExtras: Drawable[] = [];
  #lights: Light[] | undefined;
  #override: AnyMaterial | undefined;
  #faces = false;
  #frame = 0;

  /** With `faces`, a material's own `wireframe` counts. */
  read(scene: Object3D, camera: Camera, faces: boolean): Snapshot {
    if (scene.matrixWorldAutoUpdate && !scene.matrixAutoUpdate) scene.updateMatrixWorld();
    camera.updateWorldMatrix(true, false);
    this.#eye.setFromMatrixPosition(camera.matrixWorld);
    if (!Number.isFinite(this.#eye.lengthSq()))
      throw new DioramaError('invalidScene', "the camera's position is not finite");
    this.#override = (scene as Partial<Scene>).overrideMaterial ?? undefined;
    this.#faces = faces;
    ++this.#frame;
    try {
      this.#visit(scene, camera, scene.matrixWorldAutoUpdate && scene.matrixAutoUpdate);
      return {
        camera: {
          view: camera.matrixWorldInverse.elements,
          projection: camera.projectionMatrix.elements,
          depthFromZero: camera.coordinateSystem === WebGPUCoordinateSystem,
          reversedDepth: (camera as Partial<Camera>).reversedDepth ?? false,
        },
        lights: this.#lights?.flatMap(
          (light) => toLight(light, this.#eye, (from) => this.#distanceToObjects(from)) ?? [],
        ),
        maps: this.#materials.maps,
        extras: this.#withExtras.map(extraOf),
        materials: this.#materials.records.written(),
        draws: this.#draws.written(),
      };
    } finally {
      // Nothing of the scene may be kept from being collected.
      this.#materials.clear();
      this.#draws.count = 0;
      this.#withExtras = [];
      this.#lights = this.#override = undefined;
    }
  }

  /** If `stale`, it also does what `updateMatrixWorld(true)` would: a walk of its own would miss the cache again. */
  #visit(object: Flagged, camera: Camera, stale: boolean): void {
    const stepwise = stale && object.visible && object.updateMatrixWorld === Object3D.prototype.updateMatrixWorld;
    if (stepwise) {
      object.matrixWorldNeedsUpdate = true;
      object.updateWorldMatrix(false, false);
    } else if (stale) {
      object.updateMatrixWorld(true);
    }
    if (!object.visible) {
      // Turning off the last light must not bring on the flat one.
      if (!this.#lights && hasLights(object)) this.#lights = [];
      return;
    }
    if (object.layers.test(camera.layers)) {
      const topology = topologyOf(object);
      if (topology) {
        try {
          this.#addObject(object as Drawable, topology);
        } catch (error) {
          throw toDioramaError(error, 'invalidScene', describe(object));
        }
      } else if (isSupportedLight(object)) {
        (this.#lights ??= []).push(object);
      } else if (object.isLOD && (object as LOD).autoUpdate) {
        (object as LOD).update(camera);
      }
    }
    for (const child of object.children) this.#visit(child, camera, stepwise);
  }

  #addObject(object: Drawable, topology: Topology): void {
    // Extras, like lights, are read at the end, when every bone is in place.
    const extraNumber = hasExtra(object) ? this.#withExtras.push(object) - 1 : -1;
    const { material } = object;
    if (!Array.isArray(material)) {
      this.#addDraw(object, topology, material, extraNumber, 0);
      return;
    }
    for (const [i, group] of object.geometry.groups.entries())
      this.#addDraw(object, topology, material[group.materialIndex ?? 0], extraNumber, i + 1, group);
  }

  #addDraw(
    object: Drawable,
    topology: Topology,
    own: AnyMaterial | undefined,
    extra: number,
    slot: number,
    group?: GeometryGroup,
  ): void {
    if (!own?.visible) return;
    const material = this.#override ?? own;
    if (leavesNoMark(material)) return;
    const meshes = meshesOf(object.geometry, this.#frame);
    if (!meshes) return;
    const materialNumber = this.#materials.add(material);
    const use = this.#use;
    use.topology = this.#faces && material.wireframe && topology === 'triangles' ? 'wire' : topology;
    use.vertexColors = material.vertexColors;
    use.channel = this.#materials.channel;
    const mesh = meshes.mesh(object.geometry, use, slot, group);
    if (mesh < 0) return;

    const at = this.#draws.add();
    const { floats } = this.#draws;
    const ownColor: unknown = object.userData.Color;
    floats[at] = mesh;
    floats[at + 1] = materialNumber;
    floats[at + 2] = extra;
    floats[at + 3] = ownColor === undefined ? -1 : (toHex(ownColor) ?? -1);
    const { elements } = object.matrixWorld;
    let sum = 0;
    for (let i = 0; i < 16; ++i) sum += floats[at + 4 + i] = elements[i] ?? NaN;
    if (!Number.isFinite(sum)) throw new DioramaError('invalidScene', "its transform, or an ancestor's, is not finite");
    floats[at + drawPosition] = elements[12] - this.#eye.x;
    floats[at + drawPosition + 1] = elements[13] - this.#eye.y;
    floats[at + drawPosition + 2] = elements[14] - this.#eye.z;
  }

  /** The mean, and at least 1. */
  #distanceToObjects(from: Vector3): number {
    const { floats, count } = this.#draws;
    const position = new Vector3();
    let sum = 0;
    for (let i = 0; i < count; ++i) sum += position.fromArray(floats, i * drawFloats + drawPosition).distanceTo(from);
    return Math.max(1, sum / Math.max(count, 1));
  }
}
