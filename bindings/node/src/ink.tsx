import { useStdout } from 'ink';
import type { WriteStream } from 'node:tty';
import { useEffect, useReducer, type ReactElement } from 'react';
import type { Camera, Object3D } from 'three';
import { Lines } from './lines.js';
import { boolean, expecting, frameRate, type ColorDepth, type Optional, type RenderOptions } from './options.js';
import { renderToString } from './render.js';
import { ticks } from './ticks.js';

export type DioramaViewProps = RenderOptions & { readonly scene: Object3D; readonly camera: Camera } & Optional<{
    /** How often the scene is read. Default 30. Ink's own `maxFps`, 30 unless set, limits what is shown. */
    fps: number;
    /** Take the terminal's size, if there is one, in place of `width` and `height`. */
    autoResize: boolean;
    /** With `autoResize`, the rows to leave for the rest of the app. */
    reservedRows: number;
  }>;

const rowCount = expecting('a whole number', (value) => Number.isInteger(value) && (value as number) >= 0);

const depthByBits: Partial<Record<number, ColorDepth>> = { 1: 'none', 4: 'ansi16', 8: 'ansi256' };

/** Shows a live scene. It reads the scene on a timer of its own, so changing the scene needs no React update. */
export function DioramaView({
  scene,
  camera,
  fps = 30,
  autoResize = false,
  reservedRows = 0,
  ...options
}: DioramaViewProps): ReactElement {
  frameRate(fps, 'fps');
  boolean(autoResize, 'autoResize');
  rowCount(reservedRows, 'reservedRows');
  const { stdout } = useStdout();
  const [, redraw] = useReducer((count: number) => count + 1, 0);

  useEffect(() => {
    const unmounted = new AbortController();
    void (async () => {
      for await (const tick of ticks(fps, unmounted.signal)) if (tick.time > 0) redraw();
    })();
    return () => unmounted.abort();
  }, [fps]);

  useEffect(() => {
    if (autoResize) stdout.on('resize', redraw);
    return () => void stdout.off('resize', redraw);
  }, [autoResize, stdout]);

  const terminal = stdout as Partial<WriteStream>;
  const { columns = 0, rows = 0 } = autoResize ? terminal : {};
  const width = columns > 0 ? columns : (options.width ?? 80);
  const height = rows > 0 ? Math.max(1, rows - reservedRows) : options.height;
  const colorDepth = options.colorDepth ?? depthByBits[terminal.getColorDepth?.() ?? 24];
  return <Lines text={renderToString(scene, camera, { ...options, width, height, colorDepth })} width={width} />;
}
