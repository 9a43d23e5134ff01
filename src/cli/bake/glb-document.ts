import type {
  Accessor,
  Animation,
  Document,
  GLTF,
  Node,
  TypedArray,
  vec3,
  vec4,
} from '@gltf-transform/core';
import { lastUpTo, offsetOf, WIDTHS, type Clip, type Property } from '../../motion/clips/clip.js';
import type { Skeleton } from '../../motion/skeleton/skeleton.js';

/** All data goes in the one buffer that a GLB may have. */
export function addAccessor(
  document: Document,
  type: GLTF.AccessorType,
  array: TypedArray,
): Accessor {
  const buffer = document.getRoot().listBuffers().at(0) ?? document.createBuffer();
  return document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
}

function restValue({ rest, joints }: Skeleton, property: Property, target: number): number[] {
  const at = offsetOf(property, target, joints.length);
  return [...rest.subarray(at, at + WIDTHS[property])];
}

/** A node for each joint, at rest. Those with no parent are added to `holder`. */
export function addSkeleton(
  document: Document,
  skeleton: Skeleton,
  holder: { addChild(node: Node): unknown },
): Node[] {
  const nodes = skeleton.joints.map((name, joint) =>
    document
      .createNode(name)
      .setTranslation(restValue(skeleton, 'translation', joint) as vec3)
      .setRotation(restValue(skeleton, 'rotation', joint) as vec4)
      .setScale(restValue(skeleton, 'scale', joint) as vec3),
  );
  nodes.forEach((node, joint) => (nodes[skeleton.parents[joint]] ?? holder).addChild(node));
  return nodes;
}

/** glTF keeps all of a mesh's weights in one channel. */
function joinWeights(
  skeleton: Skeleton,
  clip: Clip,
  joint: number,
): [Float64Array, Float32Array<ArrayBuffer>] | undefined {
  const morphs = [...skeleton.morphs.keys()].filter(
    (morph) => skeleton.morphs[morph].joint === joint,
  );
  const tracks = morphs.map((morph) =>
    clip.tracks.find(({ property, target }) => property === 'morph' && target === morph),
  );
  const times = tracks
    .map((track) => track?.times ?? new Float64Array())
    .sort((a, b) => b.length - a.length)
    .at(0);
  if (!times?.length) return undefined;
  const weights = [...times].flatMap((time) =>
    tracks.map(
      (track, at) =>
        track?.values[lastUpTo(track.times, time)] ?? restValue(skeleton, 'morph', morphs[at])[0],
    ),
  );
  return [times, Float32Array.from(weights)];
}

/** Writes recorded clips, whose tracks are linear, into one animation. */
export class AnimationWriter {
  readonly #document: Document;
  readonly #animation: Animation;
  readonly #seconds: number;
  readonly #inputs = new Map<string, Accessor>();

  constructor(document: Document, name: string, seconds: number) {
    this.#seconds = seconds;
    this.#document = document;
    this.#animation = document.createAnimation(name);
  }

  /** `keep` says whether a track that only holds the rest pose is worth writing. */
  add(
    skeleton: Skeleton,
    clip: Clip,
    nodes: readonly Node[],
    keep: (joint: number) => boolean,
  ): void {
    for (const { property, target, times, values } of clip.tracks) {
      if (property === 'morph') continue;
      const rest = restValue(skeleton, property, target);
      if (
        !keep(target) &&
        values.every((value, at) => Math.abs(value - rest[at % rest.length]) < 1e-9)
      )
        continue;
      this.#addChannel(nodes[target], property, times, Float32Array.from(values));
    }
    nodes.forEach((node, joint) => {
      const keys = node.getMesh() && joinWeights(skeleton, clip, joint);
      if (keys) this.#addChannel(node, 'weights', ...keys);
    });
  }

  #addChannel(
    node: Node,
    path: GLTF.AnimationChannelTargetPath,
    times: Float64Array,
    values: Float32Array<ArrayBuffer>,
  ): void {
    // An animation lasts until its last key, so a value that holds gets one at the end too.
    if (times.length === 1 && this.#seconds > 0) {
      return this.#addChannel(
        node,
        path,
        Float64Array.of(0, this.#seconds),
        Float32Array.of(...values, ...values),
      );
    }
    const document = this.#document;
    const span = `${times.length} ${times.at(-1)}`;
    const input =
      this.#inputs.get(span) ?? addAccessor(document, 'SCALAR', Float32Array.from(times));
    this.#inputs.set(span, input);
    const output = addAccessor(
      document,
      path === 'weights' ? 'SCALAR' : path === 'rotation' ? 'VEC4' : 'VEC3',
      values,
    );
    const sampler = document
      .createAnimationSampler()
      .setInput(input)
      .setOutput(output)
      .setInterpolation('LINEAR');
    const channel = document
      .createAnimationChannel()
      .setSampler(sampler)
      .setTargetNode(node)
      .setTargetPath(path);
    this.#animation.addSampler(sampler).addChannel(channel);
  }
}
