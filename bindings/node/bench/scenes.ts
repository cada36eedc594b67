import * as THREE from 'three';

export const size = { width: 200, height: 50, mode: 'braille' } as const;

export const camera = new THREE.PerspectiveCamera(60, 2, 0.1, 100);
camera.position.z = 4;

export function knot(segments: number, sides: number): THREE.Scene {
  const geometry = new THREE.TorusKnotGeometry(1, 0.3, segments, sides);
  return new THREE.Scene().add(new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ color: '#44dd88' })));
}

/** What the boxes have in common. */
export type Sharing = 'geometry and material' | 'geometry' | 'only their size' | 'nothing';

/** Small boxes all through the view. */
export function crowd(count: number, sharing: Sharing): THREE.Scene {
  const scene = new THREE.Scene();
  const box = new THREE.BoxGeometry(0.06, 0.06, 0.06);
  const paint = new THREE.MeshLambertMaterial({ color: '#44dd88' });
  THREE.MathUtils.seededRandom(1);
  const random = (): number => THREE.MathUtils.seededRandom();
  for (let i = 0; i < count; ++i) {
    const material =
      sharing === 'geometry and material' ? paint : new THREE.MeshLambertMaterial({ color: random() * 0xffffff });
    const height = sharing === 'nothing' ? 0.04 + 0.04 * random() : 0.06;
    const geometry = sharing.startsWith('geometry') ? box : new THREE.BoxGeometry(0.06, height, 0.06);
    const mesh = new THREE.Mesh(geometry, material);
    mesh.position.set(random(), random(), random()).subScalar(0.5).multiplyScalar(3);
    scene.add(mesh);
  }
  return scene;
}
