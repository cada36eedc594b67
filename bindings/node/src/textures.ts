import {
  ClampToEdgeWrapping,
  DataUtils,
  HalfFloatType,
  MirroredRepeatWrapping,
  NearestFilter,
  RedFormat,
  RepeatWrapping,
  RGBAFormat,
  RGFormat,
  SRGBColorSpace,
  type Texture,
  type Wrapping,
} from 'three';
import { addon, type MapSource } from './addon.js';
import { Resources } from './resources.js';

/** In the order of the engine's Wrap. */
const wrappings: Wrapping[] = [RepeatWrapping, MirroredRepeatWrapping, ClampToEdgeWrapping];

/** RGBFormat, which some releases of Three.js do not export. */
const rgbFormat = 1022;
const channelsByFormat = new Map<number, number>([
  [RedFormat, 1],
  [RGFormat, 2],
  [rgbFormat, 3],
  [RGBAFormat, 4],
]);

function toNumbers(data: unknown, type: number): Uint8Array | Float32Array | undefined {
  if (data instanceof Uint8Array || data instanceof Float32Array) return data;
  if (data instanceof Uint8ClampedArray) return new Uint8Array(data.buffer, data.byteOffset, data.length);
  if (type !== HalfFloatType || !ArrayBuffer.isView(data)) return undefined;
  return Float32Array.from(new Uint16Array(data.buffer, data.byteOffset, data.byteLength / 2), (half) =>
    DataUtils.fromHalfFloat(half),
  );
}

class Copy {
  id = -1;
  #version = -1;

  free(): void {
    if (this.id >= 0) addon.removeTexture(this.id);
    this.id = this.#version = -1;
  }

  update(texture: Texture): void {
    // Both only rise. Clones of a texture share its source.
    const version = texture.version + texture.source.version;
    if (version === this.#version) return;
    this.free();
    const image = texture.image as { data?: unknown; width: number; height: number; depth?: number } | null | undefined;
    const data = toNumbers(image?.data, texture.type);
    const channels = channelsByFormat.get(texture.format);
    if (!image || !data || !channels || image.depth !== undefined) return;
    const { width, height } = image;
    this.id = addon.addTexture({
      data,
      width,
      height,
      channels,
      srgb: texture.colorSpace === SRGBColorSpace,
      flipY: texture.flipY,
    });
    this.#version = version;
  }
}

const resources = new Resources(() => new Copy());

/** Nothing for a texture whose pixels are not in an array. */
export function toMap(texture: Texture): MapSource | undefined {
  const copy = resources.of(texture);
  copy.update(texture);
  if (copy.id < 0) return undefined;
  if (texture.matrixAutoUpdate) texture.updateMatrix();
  return {
    texture: copy.id,
    wrapU: wrappings.indexOf(texture.wrapS),
    wrapV: wrappings.indexOf(texture.wrapT),
    nearest: texture.magFilter === NearestFilter,
    matrix: texture.matrix.elements,
  };
}
