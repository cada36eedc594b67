import { Matrix4, type InstancedMesh, type Mesh, type SkinnedMesh } from 'three';
import type { Extra } from './addon.js';
import { toFloats } from './attributes.js';

/** Anything that has a geometry and a material. */
export type Drawable = Mesh & Partial<Pick<InstancedMesh, 'isInstancedMesh'> & Pick<SkinnedMesh, 'skeleton'>>;

const joint = new Matrix4();
const identity = new Matrix4();

function jointsOf({ skeleton, bindMatrix, bindMatrixInverse }: SkinnedMesh): Float32Array {
  const joints = new Float32Array(16 * skeleton.bones.length);
  for (const [i, bone] of skeleton.bones.entries()) {
    joint.multiplyMatrices(bindMatrixInverse, bone.matrixWorld).multiply(skeleton.boneInverses[i] ?? identity);
    joint.multiply(bindMatrix).toArray(joints, 16 * i);
  }
  return joints;
}

export function hasExtra({ morphTargetInfluences, skeleton, isInstancedMesh }: Drawable): boolean {
  return Boolean(morphTargetInfluences ?? skeleton ?? isInstancedMesh);
}

/** An object's morph weights, skin and instances. */
export function extraOf(object: Drawable): Extra {
  const { morphTargetInfluences, skeleton, isInstancedMesh } = object;
  const extra: Extra = {};
  if (morphTargetInfluences) extra.morphWeights = morphTargetInfluences;
  if (skeleton) extra.joints = jointsOf(object as SkinnedMesh);
  if (isInstancedMesh) {
    const { instanceMatrix, instanceColor, count } = object as InstancedMesh;
    extra.instances = (instanceMatrix.array as Float32Array).subarray(0, 16 * Math.max(count, 0));
    if (instanceColor?.itemSize === 3) extra.tints = toFloats('instance colour', instanceColor).array;
  }
  return extra;
}
