import type { ColorRepresentation, Vector3Like } from 'three';
import { addon, type Settings } from './addon.js';
import { toHex } from './color.js';
import { DioramaError, quoted } from './errors.js';

export type Mode = 'fixed' | 'shade' | 'ascii' | 'braille' | 'half' | 'quadrant' | 'sextant' | 'octant';
export const modes = Object.freeze(addon.modes as Mode[]);

export type ColorDepth = 'none' | 'ansi16' | 'ansi256' | 'truecolor';

export type Optional<T> = { readonly [Key in keyof T]?: T[Key] | undefined };

/** One light on each face's own normal, in place of the scene's. */
export type FlatLighting = Optional<{
  /** False: everything is at full brightness. */
  enabled: boolean;
  /** Toward the light. Default (0.35, 0.6, 1). */
  direction: Vector3Like;
  /** From 0 to 1. Default 0.25. */
  ambientIntensity: number;
  /** From 0 to 1. Default 0.75. */
  diffuseIntensity: number;
}>;

export type ColorOptions = Optional<{
  /** False: every object has the fallback colour. */
  enabled: boolean;
  /** False: materials' colours and textures, and vertex and instance colours, are passed over. */
  useMaterialColor: boolean;
  /** The fallback colour, which wins over `color`. */
  defaultColor: ColorRepresentation;
}>;

export type RenderOptions = Optional<{
  /** In cells. Default 80. */
  width: number;
  /** In cells. Default 40. */
  height: number;
  /** `viewport`, the default, keeps the camera's vertical field and keeps shapes round; `camera` uses its matrix. */
  fit: 'viewport' | 'camera';
  /** A cell's height over its width. Default 2. */
  aspectRatioCorrection: number;
  /** Default `fixed`. */
  mode: Mode;
  /** For `fixed`; only the first character counts. Default `█`. */
  character: string;
  /** For `shade` and `ascii`, from empty to fully lit. Default ` ░▒▓█` and ` .:-=+*#%@`. */
  characterRamp: string;
  antialias: boolean;
  /** Show shading as a pattern, where glyphs or colours are too few for it. */
  dither: boolean;

  faces: boolean;
  /** The edges of meshes. Default: on unless `faces` is. */
  wireframe: boolean;
  /** Faces that meet at more degrees than this have an edge between them. Default 2.56. */
  creaseAngle: number;
  /** Add the outlines of smooth surfaces to the wireframe. */
  silhouettes: boolean;
  /** False: without faces, leave out the edges that they would hide. */
  hiddenEdges: boolean;
  /** Default: the scene's lights if it has any, else the flat light. `scene` has studio lights in place of that. */
  lighting: 'scene' | FlatLighting;

  /** Put colours in text, and two colours in a block glyph. */
  renderColor: boolean;
  /** With `renderColor`. Default `truecolor`, but in Ink what the terminal has. */
  colorDepth: ColorDepth;
  /** For an object that has none. Default `#66ccff`. */
  color: ColorRepresentation;
  colorOptions: ColorOptions;
  /** Default: the terminal's own. */
  background: ColorRepresentation;
}>;

/** Gives what the addon takes for an option's value, or throws. */
export type Check = (value: unknown, name: string) => unknown;
export type Checks<T> = Record<keyof T, Check>;

export function expecting(
  what: string,
  holds: (value: unknown) => boolean,
  kind: DioramaError['kind'] = 'invalidOptions',
): Check {
  return (value, name) => {
    if (!holds(value)) throw new DioramaError(kind, `${name} must be ${what}, but is ${quoted(value)}`);
    return value;
  };
}

export const boolean = expecting('true or false', (value) => typeof value === 'boolean');
const number = expecting('a number', Number.isFinite);
const text = expecting('a string', (value) => typeof value === 'string');
const side = expecting(
  'a positive integer',
  (value) => typeof value === 'number' && value > 0 && value === (value | 0),
  'invalidViewport',
);
const object = expecting('an object', (value) => typeof value === 'object' && value !== null && !Array.isArray(value));
const vector = expecting('a Vector3', (value) => {
  const { x, y, z } = (value ?? {}) as Partial<Vector3Like>;
  return [x, y, z].every(Number.isFinite);
});
const notColor = expecting('a colour such as "#66ccff"', () => false);
const color: Check = (value, name) => toHex(value) ?? notColor(value, name);

export const frameRate = expecting(
  'from 0.01 to 1000',
  (value) => typeof value === 'number' && value >= 0.01 && value <= 1000,
);

function oneOf(...names: readonly string[]): Check {
  return expecting(`one of ${names.join(', ')}`, (value) => names.includes(value as string));
}

/** Checks an object of options. An unknown one is an error, so that a misspelling cannot pass unseen. */
export function fields<T>(checks: Checks<T>): (value: unknown, name: string) => Settings {
  const byName = new Map<string, Check>(Object.entries(checks));
  return (value, name) => {
    const settings: Settings = {};
    for (const [key, given] of Object.entries(object(value, name) as object)) {
      const check = byName.get(key);
      if (!check) {
        const plain = key.toLowerCase().replace(/^render/, '');
        const meant = [key.toLowerCase(), plain].flatMap((each) =>
          [...byName.keys()].filter((known) => known.toLowerCase() === each),
        )[0];
        throw new DioramaError('invalidOptions', `${name} has no ${quoted(key)}${meant ? `; use ${meant}` : ''}`);
      }
      if (given !== undefined) settings[key] = check(given, `${name}.${key}`);
    }
    return settings;
  };
}

const flatLighting = fields<FlatLighting>({
  enabled: boolean,
  direction: vector,
  ambientIntensity: number,
  diffuseIntensity: number,
});

export const checkOptions = fields<RenderOptions>({
  width: side,
  height: side,
  fit: oneOf('viewport', 'camera'),
  aspectRatioCorrection: number,
  mode: oneOf(...modes),
  character: text,
  characterRamp: text,
  antialias: boolean,
  dither: boolean,
  faces: boolean,
  wireframe: boolean,
  creaseAngle: number,
  silhouettes: boolean,
  hiddenEdges: boolean,
  lighting: (value, name) => (value === 'scene' ? value : flatLighting(value, name)),
  renderColor: boolean,
  colorDepth: oneOf('none', 'ansi16', 'ansi256', 'truecolor'),
  color,
  colorOptions: fields<ColorOptions>({ enabled: boolean, useMaterialColor: boolean, defaultColor: color }),
  background: color,
});
