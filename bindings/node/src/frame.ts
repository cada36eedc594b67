import type { PackedFrame } from './addon.js';

/** sRGB, each from 0 to 255. */
export interface Rgb {
  readonly r: number;
  readonly g: number;
  readonly b: number;
}

export interface Cell {
  readonly character: string;
  /** The mean light on what the cell covers, from 0 to 1. The colours already include it. */
  readonly brightness: number;
  /** Unset: the terminal's own. */
  readonly color?: Rgb;
  readonly background?: Rgb;
}

export interface Frame {
  readonly width: number;
  readonly height: number;
  readonly lines: readonly (readonly Cell[])[];
}

const blank: Cell = Object.freeze({ character: ' ', brightness: 0 });

function toRgb(hex: number): Rgb {
  return { r: hex >> 16, g: (hex >> 8) & 255, b: hex & 255 };
}

function toCell(glyph = 32, brightness = 0, color = -1, background = -1): Cell {
  if (glyph === 32 && brightness === 0 && background < 0) return blank;
  const cell: { -readonly [Key in keyof Cell]: Cell[Key] } = { character: String.fromCodePoint(glyph), brightness };
  if (color >= 0) cell.color = toRgb(color);
  if (background >= 0) cell.background = toRgb(background);
  return cell;
}

export function unpack({ width, height, cells }: PackedFrame): Frame {
  const lines: Cell[][] = [];
  for (let at = 0; lines.length < height;) {
    const line: Cell[] = [];
    for (; line.length < width; at += 4) line.push(toCell(cells[at], cells[at + 1], cells[at + 2], cells[at + 3]));
    lines.push(line);
  }
  return { width, height, lines };
}

/** The glyphs of the block modes: halves, quadrants, sextants and octants. */
const blockGlyph = /^[▀▂▄▆█▌▐▖-▟\u{1FB00}-\u{1FB3B}\u{1FB82}\u{1FB85}\u{1FBE6}\u{1FBE7}\u{1CD00}-\u{1CEAB}]$/u;

/** The background that the frame was rendered on; unset if that is the terminal's own, or if no cell shows it. */
function findFrameBackground(frame: Frame): Rgb | undefined {
  const cells = frame.lines.flat();
  if (cells.some((cell) => !cell.background)) return undefined;
  return cells.find(({ character, brightness }) => (character === ' ' ? brightness === 0 : !blockGlyph.test(character)))
    ?.background;
}

/** Whether the cell's background colour is part of a shape. */
function isFilledByBackground({ character, background }: Cell, frameBackground: Rgb | undefined): boolean {
  if (!background) return false;
  const { r, g, b } = background;
  if (r === frameBackground?.r && g === frameBackground.g && b === frameBackground.b) return false;
  return character === ' ' || blockGlyph.test(character);
}

/** The glyphs, with a line feed between rows. A cell that a shape fills by its background colour is a full block. */
export function frameToString(frame: Frame): string {
  const background = findFrameBackground(frame);
  return frame.lines
    .map((line) => line.map((cell) => (isFilledByBackground(cell, background) ? '█' : cell.character)).join(''))
    .join('\n');
}
