import { Color } from 'three';

const parsed = new Map<string, number | undefined>();

function parse(text: string): number | undefined {
  const lower = text.trim().toLowerCase();
  if (Object.hasOwn(Color.NAMES, lower)) return Color.NAMES[lower as keyof typeof Color.NAMES];
  if (/^(rgb|hsl)\(/.test(lower)) {
    // What Three.js cannot read leaves the colour as it was.
    const color = new Color(NaN, NaN, NaN).setStyle(lower);
    return Number.isNaN(color.r) ? undefined : color.getHex();
  }
  const digits = /^#?([\da-f]{3}|[\da-f]{6})$/.exec(lower)?.[1];
  return digits === undefined ? undefined : parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16);
}

/** 0xRRGGBB from such a number, a Color, hex digits, a CSS name, `rgb()` or `hsl()`. */
export function toHex(value: unknown): number | undefined {
  if (typeof value === 'string') {
    // Every object's userData is read in every frame.
    if (parsed.size > 1 << 17) parsed.clear();
    if (!parsed.has(value)) parsed.set(value, parse(value));
    return parsed.get(value);
  }
  if (typeof value === 'number') return value === (value & 0xffffff) ? value : undefined;
  return (value as Partial<Color> | null | undefined)?.isColor ? (value as Color).getHex() : undefined;
}
