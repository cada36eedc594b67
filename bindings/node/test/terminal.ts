import xterm from '@xterm/headless';
import type { Frame, Rgb } from 'diorama-three';
import assert from 'node:assert/strict';
import { execFileSync, spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

/** What xterm.js makes of some output. */
export class Screen {
  protected readonly terminal: xterm.Terminal;

  constructor(cols: number, rows: number) {
    this.terminal = new xterm.Terminal({ cols, rows, convertEol: true, allowProposedApi: true });
  }

  write(output: string | Uint8Array): Promise<void> {
    return new Promise((resolve) => this.terminal.write(output, resolve));
  }

  get text(): string {
    const { active } = this.terminal.buffer;
    return Array.from({ length: this.terminal.rows }, (_, y) =>
      active.getLine(active.baseY + y)?.translateToString(),
    ).join('\n');
  }

  /** Checks every glyph and colour of a frame at the top left. */
  assertShows(frame: Frame): void {
    const hex = (color?: Rgb): number => (color ? (color.r << 16) | (color.g << 8) | color.b : -1);
    for (const [y, line] of frame.lines.entries()) {
      for (const [x, { character, color, background }] of line.entries()) {
        const cell = this.terminal.buffer.active.getLine(y)?.getCell(x);
        assert.ok(cell);
        const shown = [cell.getChars() || ' ', character === ' ' ? -1 : cell.getFgColor(), cell.getBgColor()];
        assert.deepEqual(shown, [character, hex(color), hex(background)], `column ${x} of row ${y}`);
      }
    }
  }
}

/** A Node program in a real pseudo-terminal, which util-linux's `script` provides. */
export class Pty extends Screen {
  output = '';
  readonly exited: Promise<unknown[]>;
  readonly #child: ChildProcessWithoutNullStreams;

  constructor(program: URL, cols: number, rows: number, variables: Record<string, string> = {}) {
    super(cols, rows);
    // The terminal's name comes first, as the window's title.
    const line = `stty cols ${cols} rows ${rows}; printf '\\033]0;%s\\007' "$(tty)"; exec "$NODE" "$PROGRAM"`;
    const env = { PATH: process.env.PATH, TERM: 'xterm-256color', COLORTERM: 'truecolor', ...variables };
    this.#child = spawn('script', ['--quiet', '--return', '--command', line, '/dev/null'], {
      env: { ...env, NODE: process.execPath, PROGRAM: fileURLToPath(program) },
    });
    this.exited = once(this.#child, 'close');
    this.#child.stdout.setEncoding('utf8').on('data', (text: string) => {
      this.output += text;
      void this.write(text);
    });
  }

  type(keys: string): void {
    this.#child.stdin.write(keys);
  }

  resize(cols: number, rows: number): void {
    this.terminal.resize(cols, rows);
    execFileSync('stty', ['-F', /\/dev\/pts\/\d+/.exec(this.output)?.[0] ?? '', 'cols', `${cols}`, 'rows', `${rows}`]);
  }

  /** Waits until a check no longer throws. */
  async until(check: RegExp | (() => void)): Promise<void> {
    for (let tries = 1500; ; --tries) {
      try {
        if (check instanceof RegExp) assert.match(this.text, check);
        else check();
        return;
      } catch (error) {
        if (tries === 0) throw error;
      }
      await setTimeout(20);
    }
  }

  close(): void {
    this.#child.kill();
  }
}
