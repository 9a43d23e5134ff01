/** Models `examples/assets/pigeon.glb`: a skinned, low-poly pigeon, one unit across, that stands on its origin. */
import { join } from 'node:path';
import { Document, NodeIO, type Accessor, type GLTF } from '@gltf-transform/core';
import { Color, Euler, MathUtils, Matrix4, Quaternion, Triangle, Vector3 } from 'three';
import { ROOT } from '../paths.js';

type Xyz = [number, number, number];
type Corner = readonly [at: Xyz, bone: Bone];
/** Degrees about x, then z, then y; and a scale. */
type Pose = Partial<Record<Bone, readonly [turn: Xyz, scale?: Xyz]>>;

const BONES = {
  body: { at: [0, 0.12, 0] },
  head: { at: [0, 0.14, 0.11], parent: 'body' },
  tail: { at: [0, 0.125, -0.13], parent: 'body' },
  legs: { at: [0, 0.07, 0], parent: 'body' },
  armL: { at: [0.055, 0.165, 0.08], parent: 'body' },
  handL: { at: [0.24, 0.165, 0.11], parent: 'armL' },
  armR: { at: [-0.055, 0.165, 0.08], parent: 'body' },
  handR: { at: [-0.24, 0.165, 0.11], parent: 'armR' },
} as const;
type Bone = keyof typeof BONES;
const NAMES = Object.keys(BONES) as Bone[];

const mesh = { POSITION: [] as number[], NORMAL: [] as number[], COLOR_0: [] as number[] };
const joints: number[] = [];

/** A fan of triangles. */
function face(color: string, ...corners: Corner[]): void {
  for (let last = 2; last < corners.length; last++) {
    const three = [corners[0], corners[last - 1], corners[last]];
    const [a, b, c] = three.map(([at]) => new Vector3(...at));
    for (const [at, bone] of three) {
      mesh.POSITION.push(...at);
      mesh.NORMAL.push(...new Triangle(a, b, c).getNormal(new Vector3()).toArray());
      mesh.COLOR_0.push(...new Color(color).toArray());
      joints.push(NAMES.indexOf(bone), 0, 0, 0);
    }
  }
}

/** From the rump to the tip of the beak: z, y, radius, bone, and the colour up to the next. */
const RINGS: readonly (readonly [number, number, number, Bone, string])[] = [
  [-0.17, 0.125, 0.012, 'tail', '#c9cfda'],
  [-0.09, 0.12, 0.052, 'body', '#b4bccb'],
  [0.01, 0.115, 0.074, 'body', '#a9b0c2'],
  [0.09, 0.125, 0.066, 'body', '#8b7fa8'],
  [0.14, 0.15, 0.042, 'head', '#5f9a94'],
  [0.18, 0.168, 0.038, 'head', '#76809a'],
  [0.22, 0.168, 0.028, 'head', '#76809a'],
  [0.24, 0.162, 0.009, 'head', '#e2b07a'],
  [0.275, 0.155, 0.001, 'head', ''],
];
const SIDES = 7;
function onRing(ring: number, side: number): Corner {
  const [z, y, radius, bone] = RINGS[ring];
  const angle = (2 * Math.PI * side) / SIDES;
  return [[-radius * Math.sin(angle), y + radius * Math.cos(angle), z], bone];
}
for (let ring = 0; ring < RINGS.length - 1; ring++) {
  for (let side = 0; side < SIDES; side++)
    face(
      RINGS[ring][4],
      onRing(ring, side),
      onRing(ring, side + 1),
      onRing(ring + 1, side + 1),
      onRing(ring + 1, side),
    );
}
for (const [sign, arm, hand] of [
  [1, 'armL', 'handL'],
  [-1, 'armR', 'handR'],
] as const) {
  const wing = (x: number, z: number): Corner => [[sign * x, 0.165, z], x > 0.3 ? hand : arm];
  face('#c3c9d6', wing(0.05, 0.09), wing(0.24, 0.12), wing(0.25, -0.01), wing(0.05, -0.03));
  face('#59607a', wing(0.05, -0.03), wing(0.25, -0.01), wing(0.255, -0.04), wing(0.05, -0.06));
  face('#aab1c3', wing(0.05, -0.06), wing(0.255, -0.04), wing(0.26, -0.08), wing(0.05, -0.09));
  face('#9aa2b7', wing(0.24, 0.12), wing(0.38, 0.08), wing(0.37, -0.08), wing(0.26, -0.08));
  face('#4b5169', wing(0.38, 0.08), wing(0.5, -0.05), wing(0.37, -0.08));
  const tail = (x: number, z: number): Corner => [[sign * x, 0.128, z], 'tail'];
  face('#9aa2b7', tail(0, -0.11), tail(0.035, -0.12), tail(0.062, -0.26), tail(0, -0.275));
  face('#3f4459', tail(0, -0.275), tail(0.062, -0.26), tail(0.066, -0.29), tail(0, -0.31));
  const leg = (x: number, y: number, z: number): Corner => [[sign * x, y, z], 'legs'];
  face('#d9756b', leg(0.02, 0.07, -0.012), leg(0.034, 0.07, 0.012), leg(0.027, 0, 0));
  face('#d9756b', leg(0.027, 0.002, -0.012), leg(0.012, 0.002, 0.035), leg(0.042, 0.002, 0.035));
}

/** Poses the left wing, and the right as its mirror. */
function wings(arm: Xyz, hand: Xyz, scale?: Xyz): Pose {
  const mirror = ([x, y, z]: Xyz): Xyz => [x, -y, -z];
  return { armL: [arm, scale], handL: [hand], armR: [mirror(arm), scale], handR: [mirror(hand)] };
}
const wave = (turns: number): number => Math.sin(2 * Math.PI * turns);
const pulse = (turns: number, from: number, to: number): number =>
  MathUtils.smoothstep(turns, from, from + 0.04) - MathUtils.smoothstep(turns, to, to + 0.05);
const TUCKED: Pose = {
  legs: [
    [80, 0, 0],
    [1, 0.4, 1],
  ],
};
/** Seconds, keys, and the pose at each fraction of the way. */
const CLIPS: Record<string, readonly [number, number, (turns: number) => Pose]> = {
  flap: [
    0.22,
    12,
    (turns) => ({
      ...TUCKED,
      ...wings(
        [10 * wave(turns + 0.75), 8 * wave(turns + 0.25), 12 + 46 * wave(turns)],
        [0, 14 + 14 * wave(turns + 0.25), 30 * wave(turns - 0.18) - 8],
      ),
      body: [[-4 + 3 * wave(turns), 0, 0]],
    }),
  ],
  glide: [1.6, 8, (turns) => ({ ...TUCKED, ...wings([0, 2, 20 + 3 * wave(turns)], [0, 10, -12]) })],
  sit: [
    6,
    100,
    (turns) => {
      const peck = pulse(turns, 0.62, 0.68);
      return {
        ...wings([-62, 84, -4], [0, 14, 0], [0.66, 1, 0.5]),
        body: [[-26 + 30 * peck, 0, 0]],
        legs: [[26 - 30 * peck, 0, 0]],
        head: [[8 + 40 * peck, 42 * pulse(turns, 0.1, 0.26) - 48 * pulse(turns, 0.36, 0.5), 0]],
        tail: [
          [8 + 14 * pulse(turns, 0.84, 0.88), 0, 0],
          [0.6, 1, 1],
        ],
      };
    },
  ],
};

const file = new Document();
const buffer = file.createBuffer();
const accessor = (
  type: GLTF.AccessorType,
  values: Float32Array<ArrayBuffer> | Uint8Array<ArrayBuffer>,
): Accessor => file.createAccessor().setType(type).setArray(values).setBuffer(buffer);
const material = file.createMaterial('feathers').setMetallicFactor(0).setDoubleSided(true);
const primitive = file.createPrimitive().setMaterial(material);
for (const [name, values] of Object.entries(mesh))
  primitive.setAttribute(name, accessor('VEC3', Float32Array.from(values)));
primitive.setAttribute('JOINTS_0', accessor('VEC4', Uint8Array.from(joints)));
primitive.setAttribute(
  'WEIGHTS_0',
  accessor(
    'VEC4',
    Float32Array.from(joints, (_, at) => Number(at % 4 === 0)),
  ),
);

const nodes = NAMES.map((name) => file.createNode(name));
const binds = NAMES.flatMap(
  (name) => new Matrix4().makeTranslation(new Vector3(...BONES[name].at).negate()).elements,
);
const skin = file.createSkin().setInverseBindMatrices(accessor('MAT4', Float32Array.from(binds)));
NAMES.forEach((name, index) => {
  const { at, parent } = BONES[name] as { at: Readonly<Xyz>; parent?: Bone };
  nodes[index].setTranslation(
    at.map((value, axis) => value - (parent ? BONES[parent].at[axis] : 0)) as Xyz,
  );
  if (parent) nodes[NAMES.indexOf(parent)].addChild(nodes[index]);
  skin.addJoint(nodes[index]);
});
const bird = file
  .createNode('Pigeon')
  .setMesh(file.createMesh().addPrimitive(primitive))
  .setSkin(skin);
file.getRoot().setDefaultScene(file.createScene().addChild(nodes[0]).addChild(bird));

for (const [name, [seconds, keys, poseAt]] of Object.entries(CLIPS)) {
  const animation = file.createAnimation(name);
  const poses = Array.from({ length: keys + 1 }, (_, key) => poseAt(key / keys));
  const times = accessor(
    'SCALAR',
    Float32Array.from(poses, (_, key) => (seconds * key) / keys),
  );
  NAMES.forEach((bone, index) => {
    const turns = poses.flatMap((pose) => {
      const [x, y, z] = (pose[bone]?.[0] ?? [0, 0, 0]).map(MathUtils.degToRad);
      return new Quaternion().setFromEuler(new Euler(x, y, z, 'YZX')).toArray();
    });
    const scales = poses.flatMap((pose) => pose[bone]?.[1] ?? [1, 1, 1]);
    for (const [path, type, values] of [
      ['rotation', 'VEC4', turns],
      ['scale', 'VEC3', scales],
    ] as const) {
      if (path === 'scale' && values.every((value) => value === 1)) continue;
      const sampler = file
        .createAnimationSampler()
        .setInput(times)
        .setOutput(accessor(type, Float32Array.from(values)));
      const channel = file.createAnimationChannel().setTargetNode(nodes[index]).setTargetPath(path);
      animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
    }
  });
}
await new NodeIO().write(join(ROOT, 'examples/assets/pigeon.glb'), file);
