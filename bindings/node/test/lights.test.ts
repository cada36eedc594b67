import type { RenderOptions } from 'diorama-three';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { assertColor, colorAt, onGrid, tile } from './support.js';

/** The colour at (0.5, 0.5) of a white matt surface. */
function litBy(light: THREE.Object3D, options: RenderOptions = {}): string | undefined {
  return colorAt(onGrid([tile(new THREE.MeshLambertMaterial(), 0.5, 0.5), light], options));
}

function above<Light extends THREE.Light>(light: Light, distance: number): Light {
  light.position.set(0.5, 0.5, distance);
  return light;
}

/** What Lambert's law makes of an irradiance. */
const grey = (irradiance: number): THREE.Color => new THREE.Color().setScalar(irradiance / Math.PI);

test('without lights there is the flat one, which multiplies sRGB values', () => {
  const brightness = (options: RenderOptions): number => onGrid(tile(), options).lines[3]?.[8]?.brightness ?? NaN;
  assert.ok(Math.abs(brightness({}) - (0.25 + 0.75 / Math.hypot(0.35, 0.6, 1))) < 0.01);
  const lighting = { direction: new THREE.Vector3(0, 3, 4), ambientIntensity: 0, diffuseIntensity: 0.5 };
  assert.ok(Math.abs(brightness({ lighting }) - 0.4) < 0.01);
  assert.equal(litBy(new THREE.AmbientLight('red'), { lighting }), '#666666');
});

test('a light that is skipped does not put out the flat one', () => {
  for (const visible of [true, false])
    assert.equal(litBy(Object.assign(new THREE.RectAreaLight(), { visible })), litBy(new THREE.Group()));
});

test('ambient, hemisphere and directional lights', () => {
  assertColor(litBy(new THREE.AmbientLight('red', Math.PI)), new THREE.Color('red'));
  assertColor(litBy(new THREE.HemisphereLight('red', 'blue', Math.PI)), new THREE.Color(0.5, 0, 0.5));
  const sun = new THREE.DirectionalLight('white', 2);
  sun.position.set(5, 3, 4);
  sun.target.position.x = 5;
  assertColor(litBy(new THREE.Group().add(sun, sun.target)), grey(2 * 0.8));
});

test('point lights fall off by their decay and distance', () => {
  for (const decay of [0, 1, 2])
    assertColor(litBy(above(new THREE.PointLight('white', 2, 0, decay), 3)), grey(2 / 3 ** decay));
  assertColor(litBy(above(new THREE.PointLight('white', 9, 4), 3)), grey((1 - (3 / 4) ** 4) ** 2));
});

test('a spot light lights only its cone', () => {
  const spot = (angle: number): THREE.Light => above(new THREE.SpotLight('white', 9, 0, angle), 3);
  const off = Math.atan(Math.SQRT1_2 / 3);
  assertColor(litBy(spot(off + 0.05)), grey(1));
  assertColor(litBy(spot(off - 0.05)), grey(0));
});

test('with its lights hidden a scene is dark, but for basic and emissive materials', () => {
  const lamps = new THREE.Group().add(new THREE.AmbientLight());
  lamps.visible = false;
  assert.equal(litBy(lamps), '#000000');
  assert.equal(colorAt(onGrid([lamps, tile(new THREE.MeshBasicMaterial({ color: '#55aaff' }))])), '#55aaff');
  assert.equal(colorAt(onGrid([lamps, tile(new THREE.MeshStandardMaterial({ emissive: '#55aaff' }))])), '#55aaff');
});

test("a Phong highlight has Three.js's height", () => {
  const sun = new THREE.DirectionalLight('white', 1);
  sun.position.set(0, 0, 1);
  const material = new THREE.MeshPhongMaterial({ color: 0, specular: new THREE.Color().setScalar(0.1), shininess: 30 });
  assertColor(colorAt(onGrid([sun, tile(material)])), grey(0.1 * 0.25 * (30 / 2 + 1)));
});
