import type { Camera, Object3D } from 'three';
import { addon, type Settings, type Snapshot } from './addon.js';
import { toDioramaError } from './errors.js';
import { unpack, type Frame } from './frame.js';
import { checkOptions, expecting, type RenderOptions } from './options.js';
import { SceneReader } from './snapshot.js';

const reader = new SceneReader();

const checkScene = expecting(
  'a Scene or another Object3D',
  (value) => (value as Partial<Object3D> | undefined)?.isObject3D === true,
  'invalidScene',
);
const checkCamera = expecting(
  'a Camera',
  (value) => (value as Partial<Camera> | undefined)?.isCamera === true,
  'invalidScene',
);

function render<T>(
  scene: Object3D,
  camera: Camera,
  options: RenderOptions,
  draw: (snapshot: Snapshot, settings: Settings) => T,
): T {
  try {
    checkScene(scene, 'the scene');
    checkCamera(camera, 'the camera');
    const settings = checkOptions(options, 'options');
    return draw(reader.read(scene, camera, settings.faces === true), settings);
  } catch (error) {
    throw toDioramaError(error, 'renderFailed');
  }
}

/** One picture, with a line feed between rows. It holds only glyphs unless `renderColor` is set. */
export function renderToString(scene: Object3D, camera: Camera, options: RenderOptions = {}): string {
  return render(scene, camera, options, (snapshot, settings) => addon.renderText(snapshot, settings));
}

/** One picture as cells, which have their colours whether or not `renderColor` is set. */
export function renderToFrame(scene: Object3D, camera: Camera, options: RenderOptions = {}): Frame {
  return unpack(render(scene, camera, options, (snapshot, settings) => addon.renderCells(snapshot, settings)));
}

/** How many meshes and textures the engine holds on this thread, like `WebGLRenderer.info.memory`. */
export function memoryInfo(): { meshes: number; textures: number } {
  return addon.held();
}
