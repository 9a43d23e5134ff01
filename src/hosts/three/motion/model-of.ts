import { AdditiveAnimationBlendMode, PropertyBinding } from 'three';
import type { AnimationClip, Bone, KeyframeTrack, Mesh, Object3D } from 'three';
import { assembleClip, morphTracks, type RawTrack } from '../../../motion/clips/assemble.js';
import type { Property } from '../../../motion/clips/clip.js';
import { assembleSkeleton, depthFirst, type Model, type RawJoint } from '../../../motion/model.js';
import { standing } from '../../../motion/rest-pose.js';
import { makeUnique } from '../../../motion/skeleton/names.js';
import type { Skeleton } from '../../../motion/skeleton/skeleton.js';
import { controlOf, withControls } from '../../../motion/vrm/controls.js';
import type { VrmJson } from '../../../motion/vrm/source.js';
import { withVrm } from '../../../motion/vrm/with-vrm.js';
import { keysOf, overRest } from './keys.js';
import { nameInFile, rootOf, type Loaded } from './loaded.js';
import { noteMaterials } from './material-writer.js';
import { restOf } from './rest.js';
import { asLoaded, isAddedByThreeVrm, normalizedBones, vrmOf, type Vrm } from './three-vrm.js';

/** What GLTFLoader keeps of the file. */
interface Parser {
  readonly json: VrmJson;
  readonly associations: Map<
    unknown,
    { readonly nodes?: number; readonly materials?: number } | undefined
  >;
}

const PROPERTIES = new Map<string, Property>([
  ['position', 'translation'],
  ['quaternion', 'rotation'],
  ['scale', 'scale'],
]);

const isBone = (object: Object3D): boolean => (object as Partial<Bone>).isBone === true;

function morphsOf(object: Object3D): RawJoint['morphs'] {
  const { morphTargetDictionary = {} } = object as Partial<Mesh>;
  const names = new Map(
    Object.entries(morphTargetDictionary).map(([name, target]) => [target, name]),
  );
  return restOf(object).weights.map((weight, target) => ({
    name: names.get(target) ?? String(target),
    weight,
  }));
}

function tracksOf(
  track: KeyframeTrack,
  skeleton: Skeleton,
  jointNamed: (name: string) => number,
): RawTrack[] {
  const { nodeName, objectName, objectIndex, propertyName, propertyIndex } =
    PropertyBinding.parseTrackName(track.name);
  const joint = jointNamed(objectName === 'bones' ? objectIndex : nodeName);
  const property = PROPERTIES.get(propertyName);
  if (joint < 0 || (objectName && objectName !== 'bones')) return [];
  const keys = keysOf(track);
  if (property) return propertyIndex === undefined ? [{ ...keys, property, target: joint }] : [];
  if (propertyName !== 'morphTargetInfluences') return [];
  if (propertyIndex === undefined) return morphTracks(skeleton, joint, keys);
  const target = skeleton.morphs.findIndex(
    (morph) => morph.joint === joint && [morph.name, String(morph.target)].includes(propertyIndex),
  );
  return target < 0 ? [] : [{ ...keys, property: 'morph', target }];
}

/** Clips that were made for three-vrm move its twins of the bones, and the weights of its expressions. */
function withThreeVrm(
  inFile: Skeleton,
  vrm: Vrm,
  objects: readonly Object3D[],
  animations: readonly AnimationClip[],
): { skeleton: Skeleton; tracksOnTwins?: (track: KeyframeTrack) => RawTrack[] | undefined } {
  const expressions = new Map(
    vrm.expressionManager?.expressions.map((each) => [`${each.name}.weight`, each.expressionName]),
  );
  const played = animations.flatMap(({ tracks }) =>
    tracks.flatMap(({ name }) => expressions.get(name) ?? []),
  );
  const skeleton = withControls(asLoaded(inFile, vrm, objects), played);
  const bones = normalizedBones(skeleton, vrm, objects);
  const tracksOnTwins = (track: KeyframeTrack): RawTrack[] | undefined => {
    const expression = expressions.get(track.name);
    if (expression !== undefined)
      return [{ ...keysOf(track), property: 'morph', target: controlOf(skeleton, expression) }];
    const bone = bones.find(({ twin }) =>
      [twin.name, twin.uuid].some((name) => track.name.startsWith(`${name}.`)),
    );
    return (
      bone && tracksOf(track, skeleton, () => bone.joint).flatMap((each) => bone.convert(each))
    );
  };
  return { skeleton, tracksOnTwins };
}

/**
 * Makes a model of what a three.js loader gave, whatever the format. Everything under the root is a
 * joint, and how it lies, until a character moves it, is the rest pose.
 */
export function modelOf(loaded: Loaded): Model {
  const root = rootOf(loaded);
  const vrm = vrmOf(loaded);
  const childrenOf = ({ children }: Object3D): Object3D[] =>
    children.filter((child) => !vrm || !isAddedByThreeVrm(child));
  const listed = depthFirst(childrenOf(root), childrenOf);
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
    ...restOf(object),
    passive: hasBones && !isBone(object),
    morphs: morphsOf(object),
  }));
  const animations = loaded.animations ?? [];
  const file = withVrm(assembleSkeleton(joints, {}), parser?.json ?? {}, nodes);
  const { skeleton, tracksOnTwins } = vrm
    ? withThreeVrm(file.skeleton, vrm, objects, animations)
    : { skeleton: file.skeleton };
  noteMaterials(root, (material) => parser?.associations.get(material)?.materials);
  const byName = new Map(
    objects
      .flatMap(({ name, uuid }, joint) => [[name, joint] as const, [uuid, joint] as const])
      .reverse(),
  );
  const names = makeUnique(animations.map(({ name }, index) => name || `animation_${index}`));
  const warnings = [...file.warnings];
  if (!vrm && root.children.some(isAddedByThreeVrm))
    warnings.push(
      'vrm.update() will undo the pose of this object. Give the loaded glTF, and not its scene',
    );
  const clips = animations.map(({ tracks, duration, blendMode }, index) => {
    const raw = tracks.flatMap((track) => {
      const made =
        tracksOnTwins?.(track) ?? tracksOf(track, skeleton, (name) => byName.get(name) ?? -1);
      if (!made.length)
        warnings.push(
          `the track "${track.name}" of "${names[index]}" is left out: it is not the whole position, quaternion, scale or a morph weight of anything under the root`,
        );
      const isAdditive = blendMode === AdditiveAnimationBlendMode;
      return isAdditive ? made.map((each) => overRest(each, skeleton)) : made;
    });
    const clip = assembleClip(names[index], raw, {});
    return { ...clip, seconds: duration > 0 && duration < Infinity ? duration : clip.seconds };
  });
  return standing({ skeleton, clips, warnings });
}
