// A turning scene that fills the terminal. Left and Right change the mode.

import { modes } from 'diorama-three';
import { DioramaView } from 'diorama-three/ink';
import { Box, render, Text, useApp, useInput } from 'ink';
import { useEffect, useState, type ReactElement } from 'react';
import * as THREE from 'three';

const knot = new THREE.Mesh(
  new THREE.TorusKnotGeometry(1, 0.3, 160, 20),
  new THREE.MeshPhongMaterial({ color: '#44dd88', specular: '#333333' }),
);
const orbit = new THREE.LineLoop(
  new THREE.BufferGeometry().setFromPoints(new THREE.EllipseCurve(0, 0, 2.6, 2.6).getPoints(96)),
  new THREE.LineBasicMaterial({ color: '#ffd166' }),
);
const moon = new THREE.Mesh(new THREE.BoxGeometry(0.5, 0.5, 0.5), new THREE.MeshLambertMaterial({ color: '#55aaff' }));
moon.position.x = 2.6;
orbit.add(moon).rotation.x = -1.2;
const sun = new THREE.DirectionalLight('#ffffff', 2.8);
sun.position.set(-1, 1.5, 2);

const scene = new THREE.Scene().add(knot, orbit, sun, new THREE.AmbientLight('#ffffff', 0.3));
const camera = new THREE.PerspectiveCamera(50);
camera.position.z = 5;

function App(): ReactElement {
  const { exit } = useApp();
  const [choice, setChoice] = useState(modes.indexOf('braille'));
  const [faces, setFaces] = useState(true);

  useInput((input, key) => {
    if (key.leftArrow) setChoice((last) => (last + modes.length - 1) % modes.length);
    if (key.rightArrow) setChoice((last) => (last + 1) % modes.length);
    if (input === 'w') setFaces((last) => !last);
    if (input === 'q') exit();
  });

  // The view sees these changes by itself.
  useEffect(() => {
    const timer = setInterval(() => {
      const seconds = performance.now() / 1000;
      knot.rotation.set(0.4 * seconds, 0.7 * seconds, 0);
      orbit.rotation.z = -0.5 * seconds;
    }, 10);
    return () => clearInterval(timer);
  }, []);

  return (
    <Box flexDirection="column">
      <DioramaView
        scene={scene}
        camera={camera}
        mode={modes[choice]}
        faces={faces}
        creaseAngle={30}
        silhouettes
        hiddenEdges={false}
        renderColor
        autoResize
        reservedRows={2}
      />
      <Text dimColor wrap="truncate">
        mode: {modes[choice]} · ←/→ mode · w wireframe · q quit
      </Text>
    </Box>
  );
}

render(<App />);
