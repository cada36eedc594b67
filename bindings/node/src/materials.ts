import { BackSide, DoubleSide, MathUtils, type Color, type Material, type Texture } from 'three';
import type { MapSource } from './addon.js';
import { Records } from './records.js';
import { toMap } from './textures.js';

/** Any material, with the properties that only some kinds have. */
export interface AnyMaterial extends Material {
  color?: Color;
  map?: Texture | null;
  emissive?: Color;
  emissiveIntensity?: number;
  emissiveMap?: Texture | null;
  specular?: Color;
  shininess?: number;
  roughness?: number;
  metalness?: number;
  flatShading?: boolean;
  wireframe?: boolean;
  size?: number;
  sizeAttenuation?: boolean;
  isMeshBasicMaterial?: boolean;
  isShadowMaterial?: boolean;
}

/** Such materials are for things to click on, for masks, and for floors that only catch shadows. */
export function leavesNoMark(material: AnyMaterial): boolean {
  return (
    !material.colorWrite || (material.transparent && (material.opacity <= 0 || material.isShadowMaterial === true))
  );
}

// The engine's Sides and Alpha.
const sides = { both: 0, front: 1, back: 2 };
const alpha = { opaque: 0, mask: 1, blend: 2 };

function sidesOf({ side }: AnyMaterial): number {
  if (side === DoubleSide) return sides.both;
  return side === BackSide ? sides.back : sides.front;
}

function alphaOf(material: AnyMaterial): number {
  if (material.transparent && material.opacity < 1) return alpha.blend;
  if (material.alphaTest > 0) return alpha.mask;
  return material.transparent && (material.map || material.vertexColors) ? alpha.blend : alpha.opaque;
}

/** The Blinn-Phong exponent. */
function shininessOf({ shininess = 1, roughness }: AnyMaterial): number {
  return Math.max(1, roughness === undefined ? shininess : Math.min(2 / roughness ** 4 - 2, 1000));
}

/** The share of light that the surface mirrors when it is seen squarely. */
function reflectanceOf({ specular, metalness }: AnyMaterial): number {
  if (metalness !== undefined) return MathUtils.lerp(0.04, 1, metalness);
  return specular ? Math.max(specular.r, specular.g, specular.b) : 0;
}

/** The materials of one snapshot, as MaterialRecords of ../addon/records.hpp. */
export class Materials {
  readonly records = new Records(17);
  maps: MapSource[] = [];
  /** The UV attribute that the textures of the last material follow; -1 if it has none. */
  channel = -1;
  readonly #mapNumbers = new Map<Texture, number>();
  #last: AnyMaterial | undefined;

  clear(): void {
    this.records.count = 0;
    this.maps = [];
    this.#mapNumbers.clear();
    this.#last = undefined;
  }

  /** Gives the number of its record. */
  add(material: AnyMaterial): number {
    if (material !== this.#last) this.#write(material);
    this.#last = material;
    return this.records.count - 1;
  }

  #write(material: AnyMaterial): void {
    const { color, emissive, emissiveIntensity = 1, size = 1, sizeAttenuation = true } = material;
    const shininess = shininessOf(material);
    let at = this.records.add();
    const { floats } = this.records;
    this.channel = -1;
    floats[at++] = material.map ? this.#addMap(material.map) : -1;
    floats[at++] = material.emissiveMap ? this.#addMap(material.emissiveMap) : -1;
    floats[at++] = sidesOf(material);
    floats[at++] = alphaOf(material);
    floats[at++] = material.transparent ? MathUtils.clamp(material.opacity, 0, 1) : 1;
    floats[at++] = material.alphaTest;
    floats[at++] = (emissive?.r ?? 0) * emissiveIntensity;
    floats[at++] = (emissive?.g ?? 0) * emissiveIntensity;
    floats[at++] = (emissive?.b ?? 0) * emissiveIntensity;
    // The peak of a normalised Blinn-Phong highlight.
    floats[at++] = MathUtils.clamp((reflectanceOf(material) * (shininess + 2)) / 8, 0, 1);
    floats[at++] = shininess;
    floats[at++] = material.isMeshBasicMaterial ? 1 : 0;
    floats[at++] = material.flatShading ? 1 : 0;
    floats[at++] = sizeAttenuation ? 1 : Math.max(1, Math.round(size));
    const missing = material.vertexColors ? 1 : -1;
    floats[at++] = color ? Math.max(color.r, 0) : missing;
    floats[at++] = color ? color.g : missing;
    floats[at] = color ? color.b : missing;
  }

  #addMap(texture: Texture): number {
    let number = this.#mapNumbers.get(texture);
    if (number === undefined) {
      const map = toMap(texture);
      number = map ? this.maps.push(map) - 1 : -1;
      this.#mapNumbers.set(texture, number);
    }
    if (number >= 0 && this.channel < 0) this.channel = texture.channel;
    return number;
  }
}
