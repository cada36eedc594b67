import { DioramaError, renderToString, type RenderOptions } from 'diorama-three';
import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { failure, flatCamera, geometryOf, inked, onGrid, sceneOf, tile } from './support.js';

const withOptions = (options: unknown) => () => renderToString(sceneOf(), flatCamera, options as RenderOptions);

test('a wrong size', () => {
  for (const width of [0, -1, 1.5, NaN, Infinity, 2049, 2 ** 32 + 8, '80', null, 80n, Symbol()])
    assert.throws(withOptions({ width }), failure('invalidViewport'));
});

test('a wrong option is named', () => {
  const cases: [unknown, RegExp][] = [
    [null, /options must be an object/],
    [{ mode: 'Braille' }, /options.mode must be one of fixed, .*braille/],
    [{ mode: 'sixel' }, /must be one of/],
    [{ faces: 1 }, /options.faces must be true or false, but is 1/],
    [{ color: '#12345' }, /options.color must be a colour/],
    [{ lighting: { direction: [0, 0, 1] } }, /options.lighting.direction must be a Vector3/],
    [{ lighting: { direction: new THREE.Vector3() } }, /no direction/],
    [{ character: '漢' }, /not one column wide/],
    [{ characterRamp: '' }, /ramp is empty/],
    [{ aspectRatioCorrection: 0 }, /aspect/],
    [{ RenderFaces: true }, /has no 'RenderFaces'; use faces/],
    [{ RenderColor: true }, /use renderColor/],
    [{ '\x1b[2J': 1 }, /has no '\\x1B\[2J'/],
  ];
  for (const [options, message] of cases) assert.throws(withOptions(options), failure('invalidOptions', message));
});

test('a wrong scene or camera', () => {
  assert.throws(
    () => Reflect.apply(renderToString, null, [flatCamera, sceneOf()]),
    failure('invalidScene', /camera must be a Camera/),
  );
  assert.throws(
    () => Reflect.apply(renderToString, null, [undefined, flatCamera]),
    failure('invalidScene', /scene must be/),
  );
  assert.throws(() => renderToString(sceneOf(), new THREE.PerspectiveCamera(NaN)), failure('invalidScene', /camera/));
  assert.throws(() => renderToString(sceneOf(), new THREE.Camera().translateX(NaN)), failure('invalidScene', /camera/));
});

test('an object at fault is named, and the next frame is whole', () => {
  const short = tile();
  short.geometry.setAttribute('normal', new THREE.Float32BufferAttribute([0, 0, 1], 3));
  const cases = [
    [tile().translateX(NaN), failure('invalidScene', /^Mesh 'odd': its transform/)],
    [new THREE.Line(geometryOf([0, 0], [NaN, 0])), failure('invalidMesh', /^Line 'odd': position 1 is not finite/)],
    [new THREE.Points(geometryOf([0, 0]).setIndex([7])), failure('invalidMesh', /index 7, but only 1 vertices/)],
    [short, failure('invalidMesh', /normal attribute has no vertex 3/)],
    [
      tile(new THREE.MeshBasicMaterial({ map: new THREE.DataTexture(new Uint8Array(4), 9, 9) })),
      failure('invalidMesh', /'odd': its texture of 9x9/),
    ],
  ] as const;
  for (const [object, expected] of cases) {
    object.name = 'odd';
    assert.throws(() => onGrid([tile(undefined, 4), object]), expected);
    assert.equal(inked(onGrid(tile())).length, 4);
  }
});

test('any value in any place gives a picture or a DioramaError', async () => {
  const odd = fc.oneof(
    fc.constantFrom(undefined, null, NaN, Infinity, -1, 0, 0.5, 3, 1e9, 1e300, 'x', true),
    fc.constantFrom([], {}, [null], new Float32Array(5), new Uint8Array(0), new Int32Array(40).fill(-1)),
  );
  const property = fc.property(
    fc.array(fc.tuple(fc.nat(), fc.nat(), odd), { minLength: 1, maxLength: 3 }),
    (changes) => {
      const map = new THREE.DataTexture(new Uint8Array(16), 2, 2);
      const material = new THREE.MeshPhongMaterial({ map, transparent: true });
      const geometry = new THREE.BoxGeometry(3, 3, 3);
      geometry.morphAttributes.position = [geometry.getAttribute('normal')];
      geometry.setAttribute('skinIndex', new THREE.Uint8BufferAttribute(new Uint8Array(96), 4));
      geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(new Float32Array(96).fill(0.25), 4));
      const [many, skinned] = [
        new THREE.InstancedMesh(geometry, [material], 2),
        new THREE.SkinnedMesh(geometry, material),
      ];
      skinned.bind(new THREE.Skeleton([new THREE.Bone()]));
      const [light, camera] = [new THREE.SpotLight(), flatCamera.clone()];
      const options = {
        width: 20,
        height: 9,
        faces: true,
        wireframe: true,
        mode: 'half',
        characterRamp: 'ab',
        creaseAngle: 9,
      } as const;
      const scene = sceneOf(many, skinned, light);

      const parts = [
        map,
        map.image,
        map.repeat,
        material,
        material.color,
        geometry,
        geometry.drawRange,
        geometry.groups[0],
        geometry.index,
        ...Object.values(geometry.attributes),
        many,
        many.instanceMatrix,
        many.instanceMatrix.array,
        skinned,
        skinned.skeleton,
        skinned.morphTargetInfluences,
        light,
        camera,
        camera.projectionMatrix.elements,
        options,
      ];
      for (const [which, property, value] of changes) {
        const part = parts[which % parts.length] ?? {};
        const keys = Object.keys(part);
        Reflect.set(part, keys[property % keys.length] ?? '', value);
      }
      try {
        assert.equal(typeof renderToString(scene, camera, options), 'string');
      } catch (error) {
        if (!(error instanceof DioramaError)) throw error;
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});
