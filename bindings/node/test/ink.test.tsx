import { modes, renderToFrame, renderToString } from 'diorama-three';
import { DioramaView } from 'diorama-three/ink';
import { Box, renderToString as inkToString, Text } from 'ink';
import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import * as THREE from 'three';
import { failure, flatCamera, onGrid, sceneOf, tile } from './support.js';
import { Pty, Screen } from './terminal.js';

const scene = sceneOf(new THREE.Mesh(new THREE.TorusKnotGeometry(2.5, 0.7)));
const view = { scene, camera: flatCamera };

function start(context: TestContext, program: string, variables?: Record<string, string>): Pty {
  const pty = new Pty(new URL(program, import.meta.url), 70, 20, variables);
  context.after(() => pty.close());
  return pty;
}

function orangeTile(x: number): THREE.Mesh {
  return tile(new THREE.MeshBasicMaterial({ color: '#ff8844' }), x);
}

test('the first render holds the whole picture, in every mode', () => {
  for (const mode of modes) {
    const expected = renderToString(scene, flatCamera, { mode }).replace(/ +$/gm, '');
    assert.equal(inkToString(<DioramaView {...view} mode={mode} />), expected);
  }
});

test('it takes its own size in a layout', () => {
  const row = (
    <Box>
      <Text>[</Text>
      <DioramaView {...view} width={3} height={2} faces character="#" />
      <Text>]</Text>
    </Box>
  );
  assert.match(inkToString(row), /^\[[ #]{3}\]\n[ #]{0,4}$/);
});

test('it is cut off, in its colours, where there is no room', async () => {
  const options = { width: 60, height: 20, mode: 'quadrant', faces: true, renderColor: true } as const;
  const frame = renderToFrame(scene, flatCamera, options);
  const picture = <DioramaView {...view} {...options} />;
  const scrolled = (
    <Box width={20} overflow="hidden">
      <Box marginLeft={-25} flexShrink={0}>
        {picture}
      </Box>
    </Box>
  );
  for (const [app, left, right] of [
    [picture, 0, 35],
    [scrolled, 25, 45],
  ] as const) {
    const screen = new Screen(35, 20);
    await screen.write(inkToString(app, { columns: 35 }));
    screen.assertShows({ ...frame, lines: frame.lines.map((line) => line.slice(left, right)) });
  }
});

test('a wrong prop throws', () => {
  assert.throws(() => inkToString(<DioramaView {...view} fps={0} />), failure('invalidOptions', /fps/));
  assert.throws(() => inkToString(<DioramaView {...view} width={0} />), failure('invalidViewport'));
});

test('in a terminal it shows changes by itself, and stops when it is unmounted', async (context) => {
  const pty = start(context, 'ink-app.js');
  await pty.until(() => pty.assertShows(onGrid(orangeTile(0))));
  pty.type('m');
  await pty.until(() => pty.assertShows(onGrid(orangeTile(4))));
  pty.type('u');
  assert.deepEqual(await pty.exited, [0, null]);
  await pty.until(/^gone\s*$/);
});

test('it uses no more colours than the terminal has', async (context) => {
  const pty = start(context, 'ink-app.js', { COLORTERM: '' });
  await pty.until(/##/);
  assert.ok(pty.output.includes('[38;5;') && !pty.output.includes('[38;2;'));
});

test('the example changes mode with Left and Right, follows the size, and quits', async (context) => {
  const pty = start(context, '../example/demo.js');
  await pty.until(/⣿.*mode: braille/s);
  await pty.until(/^(.*\n){18}mode: /);
  pty.type('\x1b[C');
  await pty.until(/^[^⣿]*[▀▄][^⣿]*mode: half/);
  pty.type('\x1b[D');
  await pty.until(/⣿.*mode: braille/s);
  pty.resize(100, 30);
  await pty.until(/^(.{100}\n){28}mode: /u);
  pty.type('q');
  assert.deepEqual(await pty.exited, [0, null]);
  assert.ok(pty.output.lastIndexOf('\x1b[?25h') > pty.output.lastIndexOf('\x1b[?25l'));
});
