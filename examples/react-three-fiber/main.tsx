import { Canvas, useFrame } from '@react-three/fiber';
import { createFlock, type Flock } from 'astir/flock';
import { instanced, type InstancedFlock } from 'astir/three';
import { StrictMode, useEffect, useState, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { DoubleSide, MeshLambertMaterial } from 'three';

const calm = matchMedia('(prefers-reduced-motion: reduce)');
const scales = new MeshLambertMaterial({ color: '#c9f1f6', side: DoubleSide });

/** The flock lives outside React's state: a frame moves it, and renders no component. */
function School({ radius }: { readonly radius: number }): ReactNode {
  const [school, setSchool] = useState<{ fish: Flock; mesh: InstancedFlock }>();
  useEffect(() => {
    const fish = createFlock({
      count: 1500,
      preset: 'fish',
      bounds: {
        box: [
          [-9, -5, -5],
          [9, 5, 5],
        ],
      },
    });
    const mesh = instanced(fish, undefined, scales);
    setSchool({ fish, mesh });
    return (): void => [fish, mesh].forEach((each) => each.dispose());
  }, []);
  useEffect(
    () => school?.fish.set({ obstacles: [{ sphere: { at: [0, 0, 0], radius } }] }),
    [school, radius],
  );
  useFrame((_, seconds) => school?.fish.advance(calm.matches ? 0 : seconds));
  return school && <primitive object={school.mesh} />;
}

function Tank(): ReactNode {
  const [radius, setRadius] = useState(1.5);
  return (
    <Canvas camera={{ position: [0, 2, 17], fov: 42 }}>
      <fog attach="fog" args={['#0e3850', 13, 26]} />
      <hemisphereLight args={['#ffffff', '#1b5a78', 2]} />
      <directionalLight position={[-4, 8, 6]} intensity={1.5} />
      <mesh scale={radius} onClick={() => setRadius(radius < 2 ? 2.8 : 1.5)}>
        <sphereGeometry args={[1, 48, 24]} />
        <meshLambertMaterial color="#ff8a5c" />
      </mesh>
      <School radius={radius} />
    </Canvas>
  );
}

createRoot(document.querySelector('main') ?? document.body).render(
  <StrictMode>
    <Tank />
  </StrictMode>,
);
