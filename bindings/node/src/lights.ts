import {
  Vector3,
  type DirectionalLight,
  type HemisphereLight,
  type Light,
  type Object3D,
  type PointLight,
  type SpotLight,
} from 'three';
import type { LightSource } from './addon.js';

interface Kinds {
  Ambient: Light;
  Directional: DirectionalLight;
  Hemisphere: HemisphereLight;
  Point: PointLight;
  Spot: SpotLight;
}

function is<Kind extends keyof Kinds>(kind: Kind, light: Light): light is Kinds[Kind] & Record<`is${Kind}Light`, true> {
  return `is${kind}Light` in light;
}

const kinds: (keyof Kinds)[] = ['Ambient', 'Directional', 'Hemisphere', 'Point', 'Spot'];

export function isSupportedLight(object: Object3D): object is Light {
  return 'isLight' in object && kinds.some((kind) => is(kind, object as Light));
}

function positionOf(object: Object3D): Vector3 {
  return new Vector3().setFromMatrixPosition(object.matrixWorld);
}

/** Nothing for a light with no direction. `distanceToObjects` takes a position relative to the eye. */
export function toLight(
  light: Light,
  eye: Vector3,
  distanceToObjects: (from: Vector3) => number,
): LightSource | undefined {
  const color = light.color.getHex();
  // In Three.js it takes an intensity of pi to show a surface's own colour; in the engine, 1.
  const intensity = light.intensity / Math.PI;
  if (is('Ambient', light)) return { type: 'ambient', color, intensity };

  const away = positionOf(light);
  if (is('Directional', light) || is('Spot', light)) away.sub(positionOf(light.target));
  if (away.lengthSq() === 0 && !is('Point', light)) return undefined;
  if (is('Directional', light)) return { type: 'directional', color, intensity, toward: away };
  if (is('Hemisphere', light))
    return { type: 'hemisphere', color, intensity, ground: light.groundColor.getHex(), up: away };
  if (!is('Point', light) && !is('Spot', light)) return undefined;

  // The engine's lamps fall with the square of the distance. Another decay is matched where the objects are.
  const position = positionOf(light).sub(eye);
  const gain = light.decay === 2 ? 1 : distanceToObjects(position) ** (2 - light.decay);
  const lamp = { color, intensity: intensity * gain, position, range: light.distance };
  if (!is('Spot', light)) return { type: 'point', ...lamp };
  const { angle, penumbra } = light;
  if (angle <= 0) return undefined;
  return { type: 'spot', ...lamp, direction: away.negate(), inner: angle * Math.max(0, 1 - penumbra), outer: angle };
}
