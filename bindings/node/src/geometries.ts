import type { BufferGeometry, GeometryGroup } from 'three';
import { addon, type FloatAttribute, type Topology } from './addon.js';
import { toFloats, toIndices, versionOf, type Attribute } from './attributes.js';
import { Resources } from './resources.js';

/** How an object and its material use a geometry. */
export interface Use {
  topology: Topology;
  vertexColors: boolean;
  /** The UV attribute that textures follow; -1 for none. */
  channel: number;
}

/** One range of a geometry, as a mesh of the addon. */
interface Piece extends Use {
  start: number;
  count: number;
  mesh: number;
}

/** The meshes that the addon holds for one geometry. */
class Meshes {
  /** By material group, after those of the whole. */
  #pieces: (Piece[] | undefined)[] = [];
  /** Arrays that had to be decoded are kept for the other groups. */
  #floats: Map<Attribute, FloatAttribute> | undefined;
  #indices: Uint32Array | undefined;

  /** Everything that the meshes depend on, as it was last seen. */
  #seen: unknown[] = [];
  #next = 0;
  #changed = false;
  #checkedFrame = -1;

  free(): void {
    for (const piece of this.#pieces.flat()) if (piece) addon.removeMesh(piece.mesh);
    this.#pieces = [];
    this.#floats = this.#indices = undefined;
  }

  /** Frees the meshes if the geometry has changed since the last frame. */
  check(geometry: BufferGeometry, frame: number): void {
    if (this.#checkedFrame === frame) return;
    this.#checkedFrame = frame;
    this.#next = 0;
    const { attributes, morphAttributes } = geometry;
    this.#seeAttribute(geometry.index);
    for (const name in attributes) {
      this.#see(name);
      this.#seeAttribute(attributes[name]);
    }
    for (const targets of [morphAttributes.position, morphAttributes.normal]) {
      this.#see(targets?.length);
      if (targets) for (const target of targets) this.#seeAttribute(target);
    }
    this.#see(geometry.morphTargetsRelative);
    if (!this.#changed) return;
    this.#changed = false;
    this.#seen.length = this.#next;
    this.free();
  }

  /** The mesh of what lies in both the draw range and the group. */
  mesh(geometry: BufferGeometry, use: Use, slot: number, group?: GeometryGroup): number {
    const { drawRange } = geometry;
    const vertexCount = Math.floor(geometry.getAttribute('position').count);
    const start = Math.floor(Math.max(0, drawRange.start, group?.start ?? 0));
    const end = Math.min(
      geometry.index?.count ?? vertexCount,
      drawRange.start + drawRange.count,
      group ? group.start + group.count : Infinity,
    );
    const count = Math.floor(end - start);
    if (!(count > 0)) return -1;

    const pieces = (this.#pieces[slot] ??= []);
    for (const piece of pieces) {
      if (piece.topology !== use.topology || piece.vertexColors !== use.vertexColors || piece.channel !== use.channel)
        continue;
      if (piece.start === start && piece.count === count) return piece.mesh;
      addon.removeMesh(piece.mesh);
      pieces.splice(pieces.indexOf(piece), 1);
      break;
    }
    const mesh = this.#send(geometry, use, start, count, vertexCount);
    pieces.push({ topology: use.topology, vertexColors: use.vertexColors, channel: use.channel, start, count, mesh });
    return mesh;
  }

  #send(geometry: BufferGeometry, use: Use, start: number, count: number, vertexCount: number): number {
    const { attributes, morphAttributes, index } = geometry;
    const decoded = (this.#floats ??= new Map<Attribute, FloatAttribute>());
    const floats = (name: string, attribute: Attribute): FloatAttribute => {
      const result = decoded.get(attribute) ?? toFloats(name, attribute);
      decoded.set(attribute, result);
      return result;
    };
    const named = (name: string, wanted = true): FloatAttribute | undefined =>
      wanted && attributes[name] ? floats(name, attributes[name]) : undefined;

    return addon.addMesh({
      topology: use.topology,
      start,
      count,
      index: index ? (this.#indices ??= toIndices(index)) : undefined,
      vertexCount,
      position: named('position'),
      normal: named('normal', use.topology === 'triangles'),
      uv: named(use.channel === 0 ? 'uv' : `uv${use.channel}`, use.channel >= 0),
      color: named('color', use.vertexColors),
      skinIndex: named('skinIndex'),
      skinWeight: named('skinWeight'),
      morphPositions: morphAttributes.position?.map((target) => floats('morph position', target)) ?? [],
      morphNormals: morphAttributes.normal?.map((target) => floats('morph normal', target)) ?? [],
      morphsAreRelative: geometry.morphTargetsRelative,
    });
  }

  #see(value: unknown): void {
    if (this.#seen[this.#next] !== value) {
      this.#seen[this.#next] = value;
      this.#changed = true;
    }
    ++this.#next;
  }

  #seeAttribute(attribute: Attribute | null | undefined): void {
    this.#see(attribute);
    if (attribute) this.#see(versionOf(attribute));
  }
}

const resources = new Resources(() => new Meshes());

/** The meshes of a geometry as it is in this frame, or nothing if it has no positions that can be drawn. */
export function meshesOf(geometry: BufferGeometry, frame: number): Meshes | undefined {
  const { position } = geometry.attributes;
  // The copies of an instanced geometry are placed by a shader.
  if (!position?.array || position.itemSize < 3 || 'isInstancedBufferGeometry' in geometry) return undefined;
  const meshes = resources.of(geometry);
  meshes.check(geometry, frame);
  return meshes;
}
