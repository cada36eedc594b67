// An app for ink.test.tsx. `m` moves the tile with no React update; `u` unmounts the view, and nothing then keeps the
// process alive.

import { DioramaView } from 'diorama-three/ink';
import { render, Text, useInput } from 'ink';
import type { ReactElement } from 'react';
import { flatCamera, grid, sceneOf, tile } from './support.js';

const mesh = tile();
mesh.userData.Color = '#ff8844';
const scene = sceneOf(mesh);

function App(): ReactElement {
  useInput((input) => {
    if (input === 'm') mesh.position.x += 4;
    if (input === 'u') ink.rerender(<Text>gone</Text>);
  });
  return <DioramaView scene={scene} camera={flatCamera} {...grid} renderColor />;
}

const ink = render(<App />);
