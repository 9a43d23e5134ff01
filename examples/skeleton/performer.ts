import {
  createTroupe,
  poseAt,
  retarget,
  type Character,
  type Goal,
  type Model,
  type Troupe,
} from 'astir/motion';
import { animate, instancedModel, modelOf, type InstancedModel } from 'astir/three';
import { Box3, Vector3, type Object3D } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';

export interface Performer {
  readonly object: Object3D;
  readonly character: Character;
  readonly troupe: Troupe;
  /** Its clips for standing, walking and running. */
  readonly gaits: readonly string[];
  readonly crowd: InstancedModel;
  /** Metres for each of the model's units. */
  readonly scale: number;
  handOnHip(side: 'left' | 'right'): Goal;
}

/** The model's own clip with the plainest name that fits, or else the one that it borrows. */
function pick({ clips }: Model, pattern: RegExp, borrowed: string): string {
  const names = clips.map(({ name }) => name).filter((name) => pattern.test(name));
  return names.sort((a, b) => a.length - b.length).at(0) ?? borrowed;
}

/** Makes any rigged body ready to perform. It borrows the clips that it lacks from `teacher`. */
export function createPerformer(gltf: GLTF, teacher?: Model): Performer {
  const own = modelOf(gltf);
  const lacking =
    teacher?.clips.filter(({ name }) => !own.clips.some((clip) => clip.name === name)) ?? [];
  const model = teacher ? retarget({ from: { ...teacher, clips: lacking }, to: own }) : own;
  const gaits = [
    pick(own, /^idle|survey/i, 'idle'),
    pick(own, /^walk/i, 'walk'),
    pick(own, /^(run|jog)/i, 'run'),
  ];
  const scale = 1.65 / Math.max(...new Box3().setFromObject(gltf.scene).getSize(new Vector3()));

  const troupe = createTroupe({ model, count: 60, clips: gaits, play: gaits[0] });
  for (let copy = 0; copy < troupe.count; copy++) {
    troupe.positions.set(
      [
        (copy % 12) * 1.2 - 3 + (Math.floor(copy / 12) % 2) * 0.6,
        0,
        -3 - Math.floor(copy / 12) * 1.7,
      ],
      copy * 3,
    );
  }
  troupe.scales.fill(scale);
  const crowd = instancedModel(gltf, troupe);
  gltf.scene.traverse((part) => Object.assign(part, { castShadow: true, frustumCulled: false }));

  const character = animate(gltf, {
    model,
    scale,
    alive: true,
    // Standing, walking and running are mixed to match the parameter `speed`.
    play: { gaits },
    // The first frame of the nod is a neutral pose, so this adds only the stoop.
    layers: { mood: { clip: 'hunch', additive: 'nod', weight: 'hunch' } },
    moves: {
      hello: {
        clip: 'wave',
        mask: own.skeleton.roles.has('rightShoulder') ? 'rightShoulder' : 'rightUpperArm',
      },
    },
  });

  const { joints } = poseAt({ ...model, clips: [] });
  const restX = (role: string): number =>
    joints[model.skeleton.joints[model.skeleton.roles.get(role) ?? 0]][0];
  const handOnHip = (side: 'left' | 'right'): Goal => {
    const x = restX(`${side}UpperLeg`);
    return {
      to: { joint: 'hips', offset: [x + (Math.sign(x) * 0.14) / scale, 0.1 / scale, 0] },
      pole: { joint: 'chest', offset: [Math.sign(x) / scale, 0, -0.3 / scale] },
    };
  };
  return { object: gltf.scene, character, troupe, gaits, crowd, scale, handOnHip };
}
