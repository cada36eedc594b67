// Ink parses a Text's content several times in each frame, and keeps the last 4,096 texts that it measured. So it is given
// a fixed ruler to lay out and to clip, and a Transform puts the picture's line in its place at the end.

import { Box, Transform } from 'ink';
import { memo, useMemo, useRef, type ReactElement } from 'react';

/** ASCII, which Ink measures at once. A piece of a few columns occurs in it only once. */
function makeRuler(width: number): string {
  return Array.from({ length: width }, (_, i) => `|${i.toString(36)}`)
    .join('')
    .slice(0, width);
}

/** Drops the glyphs outside a range of columns, and keeps every change of colour. */
function crop(line: string, start: number, count: number): string {
  let column = -1;
  // eslint-disable-next-line no-control-regex
  return line.replace(/(\x1b\[[\d;]*m)|./gu, (piece, escape) =>
    escape || (++column >= start && column < start + count) ? piece : '',
  );
}

/** Shows text whose lines are all `width` columns wide, cut off where there is no room. */
export const Lines = memo(function Lines({ text, width }: { text: string; width: number }): ReactElement {
  // The rows look their lines up when Ink paints, so React has no work for each row in each frame.
  const lines = useRef<string[]>([]);
  lines.current = text.split('\n');
  const height = lines.current.length;
  const rows = useMemo(() => {
    const ruler = makeRuler(width);
    return Array.from({ length: height }, (_, row) => {
      const transform = (shown: string): string => {
        const line = lines.current[row] ?? '';
        return shown === ruler ? line : crop(line, ruler.indexOf(shown), shown.length);
      };
      return (
        <Transform key={row} transform={transform}>
          {ruler}
        </Transform>
      );
    });
  }, [width, height]);

  return (
    <Box overflowX="hidden" aria-hidden>
      <Box width={width} flexShrink={0} flexDirection="column">
        {rows}
      </Box>
    </Box>
  );
});
