import {
  InterpolateDiscrete,
  PropertyBinding,
  type Bone,
  type KeyframeTrack,
  type Mesh,
  type Object3D,
} from 'three';
import { assembleClip, morphTracks, type RawTrack } from '../../../motion/clips/assemble.js';
import type { Interpolation, Property } from '../../../motion/clips/clip.js';
import { withVrm } from '../../../motion/gltf/vrm.js';
import { assembleSkeleton, depthFirst, type Model, type RawJoint } from '../../../motion/model.js';
import { makeUnique } from '../../../motion/skeleton/names.js';
import type { Skeleton } from '../../../motion/skeleton/skeleton.js';
import { nameInFile, rootOf, type Loaded } from './loaded.js';

/** What GLTFLoader keeps of the file. */
interface Parser {
  readonly json: { readonly extensions?: unknown; readonly nodes?: { mesh?: number }[] };
  readonly associations: Map<unknown, { readonly nodes?: number } | undefined>;
}

const PROPERTIES = new Map<string, Property>([
  ['position', 'translation'],
  ['quaternion', 'rotation'],
  ['scale', 'scale'],
]);

const isBone = (object: Object3D): boolean => (object as Partial<Bone>).isBone === true;

function morphsOf({
  morphTargetInfluences = [],
  morphTargetDictionary = {},
}: Partial<Mesh>): RawJoint['morphs'] {
  const names = new Map(
    Object.entries(morphTargetDictionary).map(([name, target]) => [target, name]),
  );
  return morphTargetInfluences.map((weight, target) => ({
    name: names.get(target) ?? String(target),
    weight,
  }));
}

function interpolationOf(track: KeyframeTrack): Interpolation {
  const { createInterpolant } = track as {
    createInterpolant?: { isInterpolantFactoryMethodGLTFCubicSpline?: boolean };
  };
  if (createInterpolant?.isInterpolantFactoryMethodGLTFCubicSpline) return 'cubic';
  return track.getInterpolation() === InterpolateDiscrete ? 'step' : 'linear';
}

function tracksOf(
  track: KeyframeTrack,
  skeleton: Skeleton,
  jointNamed: (name: string) => number,
): RawTrack[] {
  const { nodeName, objectName, objectIndex, propertyName, propertyIndex } =
    PropertyBinding.parseTrackName(track.name);
  const joint = jointNamed(objectName === 'bones' ? objectIndex : nodeName);
  const keys = { interpolation: interpolationOf(track), times: track.times, values: track.values };
  const property = PROPERTIES.get(propertyName);
  if (joint < 0) return [];
  if (property) return propertyIndex === undefined ? [{ ...keys, property, target: joint }] : [];
  if (propertyName !== 'morphTargetInfluences') return [];
  if (propertyIndex === undefined) return morphTracks(skeleton, joint, keys);
  const target = skeleton.morphs.findIndex(
    (morph) => morph.joint === joint && [morph.name, String(morph.target)].includes(propertyIndex),
  );
  return target < 0 ? [] : [{ ...keys, property: 'morph', target }];
}

/**
 * Makes a model of what a three.js loader gave, whatever the format. Everything under the root is a
 * joint, and how it lies now is the rest pose.
 */
export function modelOf(loaded: Loaded): Model {
  const listed = depthFirst(rootOf(loaded).children, (object) => object.children);
  const objects = listed.map(({ node }) => node);
  const { parser } = loaded as { parser?: Parser };
  // The mesh of each primitive counts as the node that holds it.
  const nodes = objects.map(
    (object) =>
      parser?.associations.get(object)?.nodes ?? parser?.associations.get(object.parent)?.nodes,
  );
  const hasBones = objects.some(isBone);
  const joints = listed.map(({ node: object, parent }, joint): RawJoint => ({
    name: nameInFile(object) || `node${nodes[joint] ?? joint}`,
    parent,
    translation: object.position.toArray(),
    rotation: object.quaternion.toArray(),
    scale: object.scale.toArray(),
    passive: hasBones && !isBone(object),
    morphs: morphsOf(object as Partial<Mesh>),
  }));
  const skeleton = withVrm(assembleSkeleton(joints, {}), { nodes: [], ...parser?.json }, nodes);
  const byName = new Map(
    objects
      .flatMap(({ name, uuid }, joint) => [[name, joint] as const, [uuid, joint] as const])
      .reverse(),
  );
  const animations = loaded.animations ?? [];
  const names = makeUnique(animations.map(({ name }, index) => name || `animation_${index}`));
  const warnings: string[] = [];
  const clips = animations.map(({ tracks, duration }, index) => {
    const raw = tracks.flatMap((track) => {
      const made = tracksOf(track, skeleton, (name) => byName.get(name) ?? -1);
      if (!made.length)
        warnings.push(
          `the track "${track.name}" of "${names[index]}" moves no joint, and is left out`,
        );
      return made;
    });
    const clip = assembleClip(names[index], raw, {});
    return { ...clip, seconds: duration > 0 && duration < Infinity ? duration : clip.seconds };
  });
  return { skeleton, clips, warnings };
}
