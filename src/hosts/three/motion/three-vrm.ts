/** What `@pixiv/three-vrm` makes of a file. It is no dependency, so these are the parts of its types in use. */
import { Quaternion, Vector3, type Object3D } from 'three';
import type { RawTrack } from '../../../motion/clips/assemble.js';
import type { Expression } from '../../../motion/face/expression.js';
import { ModelSpacePose } from '../../../motion/skeleton/model-pose.js';
import { ROTATION, STRIDE } from '../../../motion/skeleton/pose.js';
import type { Skeleton } from '../../../motion/skeleton/skeleton.js';
import { rootOf, type Loaded } from './loaded.js';

export interface Bind {
  applyWeight(weight: number): void;
  clearAppliedWeight(): void;
  /** These three belong to a bind of a morph target. */
  readonly primitives?: readonly Object3D[];
  readonly index?: number;
  readonly weight?: number;
}

export interface VrmExpression extends Object3D {
  readonly expressionName: string;
  readonly binds: readonly Bind[];
  readonly isBinary: boolean;
  readonly overrideBlink: 'none' | 'block' | 'blend';
  readonly overrideLookAt: 'none' | 'block' | 'blend';
  readonly overrideMouth: 'none' | 'block' | 'blend';
  weight: number;
  addBind(bind: Bind): void;
  deleteBind(bind: Bind): void;
}

type Bones = Readonly<Record<string, { readonly node: Object3D }>>;

export interface Vrm {
  readonly scene: Object3D;
  readonly humanoid: { readonly rawHumanBones: Bones; readonly normalizedHumanBones: Bones };
  readonly expressionManager?: { readonly expressions: readonly VrmExpression[]; update(): void };
  readonly springBoneManager?: {
    readonly joints: ReadonlySet<{ readonly bone: Object3D }>;
    addJoint(joint: object): void;
    deleteJoint(joint: object): void;
  };
}

const known = new WeakMap<Object3D, Vrm>();

/** From a loaded glTF, the VRM itself, or a scene that has been seen with either. */
export function vrmOf(loaded: Loaded): Vrm | undefined {
  const root = rootOf(loaded);
  const { userData } = loaded as { userData?: { vrm?: Vrm } };
  const vrm = 'humanoid' in loaded ? (loaded as unknown as Vrm) : userData?.vrm;
  if (vrm?.scene === root) known.set(root, vrm);
  return known.get(root);
}

/** three-vrm adds objects to a scene that are not in its file, and that no clip of it moves. */
export function isAddedByThreeVrm(object: Object3D): boolean {
  const isProxy = ['VRMExpression', 'VRMLookAtQuaternionProxy'].includes(object.type);
  return isProxy || object.name === 'VRMHumanoidRig' || 'colliderMatrix' in object;
}

/** The skeleton with the roles and binds that three-vrm has now, as its `combineMorphs` changes them. */
export function asLoaded(skeleton: Skeleton, vrm: Vrm, objects: readonly Object3D[]): Skeleton {
  const roles = Object.entries(vrm.humanoid.rawHumanBones)
    .map(([role, { node }]) => [role, objects.indexOf(node)] as const)
    .filter(([, joint]) => joint >= 0);
  const expressions = (vrm.expressionManager?.expressions ?? []).map((each): Expression => {
    const { expressionName: name, binds, isBinary } = each;
    const inFile = skeleton.avatar?.expressions.find((other) => other.name === name);
    return {
      name,
      isBinary,
      overrides: {
        blink: each.overrideBlink,
        look: each.overrideLookAt,
        mouth: each.overrideMouth,
      },
      morphs: binds.flatMap(({ primitives = [], index, weight = 1 }) =>
        skeleton.morphs.flatMap(({ joint, target }, morph) =>
          target === index && primitives.includes(objects[joint]) ? [{ morph, weight }] : [],
        ),
      ),
      // With no file to read, it is enough to know that there are some: three-vrm applies them.
      materials:
        inFile?.materials ??
        binds
          .filter((bind) => 'material' in bind)
          .map(() => ({ material: -1, kind: 'color', to: [] })),
    };
  });
  return { ...skeleton, roles: new Map(roles), avatar: { ...skeleton.avatar, expressions } };
}

/** The twin that three-vrm keeps of a bone. It rests with no rotation, along the model's axes. */
export class NormalizedBone {
  readonly joint: number;
  readonly twin: Object3D;
  readonly isHips: boolean;
  readonly #rest: ModelSpacePose;
  /** The bone's own rotation is `before` × the twin's × `after`. */
  readonly #before: Quaternion;
  readonly #after: Quaternion;
  readonly #work = new Quaternion();

  constructor(rest: ModelSpacePose, joint: number, twin: Object3D, isHips: boolean) {
    this.joint = joint;
    this.twin = twin;
    this.isHips = isHips;
    this.#rest = rest;
    this.#before = new Quaternion(...rest.rotation(rest.parents[joint])).invert();
    this.#after = new Quaternion(...rest.rotation(joint));
  }

  /** Turns the twin as a pose turns the bone. */
  follow(pose: Float64Array): void {
    this.twin.quaternion
      .fromArray(pose, this.joint * STRIDE + ROTATION)
      .premultiply(this.#work.copy(this.#before).invert())
      .multiply(this.#work.copy(this.#after).invert());
  }

  /** A track of the twin, as one of the bone. */
  convert(track: RawTrack): RawTrack[] {
    const values = Array.from(track.values);
    const parent = this.#rest.parents[this.joint];
    const origin = new Vector3(...(parent < 0 ? [] : this.#rest.position(parent)));
    if (track.property === 'rotation') {
      for (let at = 0; at < values.length; at += 4)
        this.#work
          .fromArray(values, at)
          .premultiply(this.#before)
          .multiply(this.#after)
          .toArray(values, at);
    } else if (track.property === 'translation' && this.isHips) {
      for (let at = 0; at < values.length; at += 3) {
        const place = new Vector3().fromArray(values, at);
        if (track.interpolation !== 'cubic' || at % 9 === 3) place.sub(origin);
        values.splice(at, 3, ...this.#rest.within(parent, place.toArray()));
      }
    } else return [];
    return [{ ...track, values }];
  }
}

export function normalizedBones(
  skeleton: Skeleton,
  vrm: Vrm,
  objects: readonly (Object3D | undefined)[],
): NormalizedBone[] {
  const rest = new ModelSpacePose(skeleton);
  return Object.entries(vrm.humanoid.normalizedHumanBones).flatMap(([role, { node }]) => {
    const joint = objects.indexOf(vrm.humanoid.rawHumanBones[role].node);
    return joint < 0 ? [] : [new NormalizedBone(rest, joint, node, role === 'hips')];
  });
}
