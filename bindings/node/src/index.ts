export { DioramaError, type ErrorKind } from './errors.js';
export { frameToString, type Cell, type Frame, type Rgb } from './frame.js';
export { renderLoop, type Capabilities, type Loop } from './loop.js';
export {
  modes,
  type ColorDepth,
  type ColorOptions,
  type FlatLighting,
  type Mode,
  type RenderOptions,
} from './options.js';
export { memoryInfo, renderToFrame, renderToString } from './render.js';
export type { Tick } from './ticks.js';
