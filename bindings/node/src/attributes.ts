import type { BufferAttribute, InterleavedBufferAttribute } from 'three';
import type { FloatAttribute } from './addon.js';

export type Attribute = BufferAttribute | InterleavedBufferAttribute;

function isInterleaved(attribute: Attribute): attribute is InterleavedBufferAttribute {
  return 'isInterleavedBufferAttribute' in attribute;
}

export function versionOf(attribute: Attribute): number {
  return isInterleaved(attribute) ? attribute.data.version : attribute.version;
}

/** Floats are lent as they lie. Three.js decodes any other kind of number. */
export function toFloats(name: string, attribute: Attribute): FloatAttribute {
  const { array, itemSize } = attribute;
  if (array instanceof Float32Array) {
    return isInterleaved(attribute)
      ? { name, array, size: itemSize, stride: attribute.data.stride, offset: attribute.offset }
      : { name, array, size: itemSize, stride: itemSize, offset: 0 };
  }
  const size = Math.min(itemSize, 4);
  const floats = new Float32Array(Math.floor(attribute.count) * size);
  for (const [component, get] of (['getX', 'getY', 'getZ', 'getW'] as const).slice(0, size).entries()) {
    for (let i = 0; i * size < floats.length; ++i) floats[i * size + component] = attribute[get](i);
  }
  return { name, array: floats, size, stride: size, offset: 0 };
}

export function toIndices({ array }: BufferAttribute): Uint32Array {
  return array instanceof Uint32Array ? array : new Uint32Array(array);
}
