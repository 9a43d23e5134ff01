import { Document, type Scene as GltfScene } from '@gltf-transform/core';
import type { Figures } from '../../core/draw/drawing.js';
import { AstirError } from '../../core/error.js';
import { createFigures, resetFigures } from '../../core/draw/figures.js';
import { checkLimit, type Limits } from '../../core/options/limits.js';
import { evenTimes, propertiesOf, Recorder } from '../../motion/clips/record.js';
import { rotationOf } from '../../motion/geometry/placement.js';
import { aboutAxis, multiply, yawOf, type Quaternion } from '../../core/math/quat.js';
import { UP, vectorAt } from '../../core/math/vec3.js';
import { assembleSkeleton } from '../../motion/model.js';
import type { Skeleton } from '../../motion/skeleton/skeleton.js';
import type { ActorHandle } from '../../scene/block.js';
import { MotionSystem } from '../../scene/blocks/motion/system.js';
import type { Scene } from '../../scene/scene.js';
import { startProgress, yieldToSignals } from '../output.js';
import { addSkeleton, AnimationWriter } from './glb-document.js';
import { loadDresser, meshIo } from './glb-meshes.js';

export interface GlbOptions {
  /** From the scene's present time. */
  readonly seconds: number;
  /** Keys a second. */
  readonly rate: number;
  /** Default: every actor with a skeleton, or if there is none, every actor. */
  readonly actor?: string | undefined;
  readonly limits?: Partial<Limits> | undefined;
}

/** A skeleton with the recorder of its keys. */
type Take = readonly [Skeleton, Recorder];

function motionOf({ systems }: ActorHandle): MotionSystem | undefined {
  const system = systems.get('motion');
  return system instanceof MotionSystem ? system : undefined;
}

/** A 2D figure is turned y-up, with its heading along +x; a 3D one faces +z. */
function figurePose(
  { position, heading, bank, rotation, bend, scale, dimensions }: Figures,
  index: number,
): number[] {
  const [[x, y, z], way] = [vectorAt(position, index * 3), vectorAt(heading, index * 3)];
  const roll = (radians: number): Quaternion => aboutAxis([0, 0, 1], radians);
  const size = [scale[index], scale[index], scale[index]];
  // A node cannot curve, so what bends leans as a whole.
  const [leanX, leanZ] = [bend[2 * index], bend[2 * index + 1]];
  if (dimensions === 2)
    return [x, -y, z, ...roll(-rotation[index] - leanX - Math.atan2(way[1], way[0])), ...size];
  const climb = aboutAxis([1, 0, 0], -Math.atan2(way[1], Math.hypot(way[0], way[2])));
  const turn = [
    roll(rotation[index] - leanX),
    aboutAxis([1, 0, 0], leanZ),
    aboutAxis(UP, yawOf(way)),
    climb,
    roll(bank[index]),
  ].reduce((first, second) => multiply(first, second));
  return [x, y, z, ...turn, ...size];
}

/** Records each copy of an actor: where it stands, and under that its joints if it has any. */
class ActorRecording {
  readonly #actor: ActorHandle;
  readonly #motion: MotionSystem | undefined;
  readonly #figures: Figures;
  readonly #copies: readonly { readonly holder: Take; readonly body: Take | undefined }[];

  constructor(actor: ActorHandle, times: Float64Array) {
    const take = (skeleton: Skeleton): Take => [
      skeleton,
      new Recorder(skeleton, times, propertiesOf(skeleton)),
    ];
    this.#actor = actor;
    this.#motion = motionOf(actor);
    this.#figures = createFigures(actor.count, actor.dimensions);
    this.#copies = Array.from({ length: actor.count }, (_, index) => ({
      holder: take(
        assembleSkeleton(
          [{ name: actor.count > 1 ? `${actor.id}.${index}` : actor.id, parent: -1 }],
          {},
        ),
      ),
      body: this.#motion && take(this.#motion.model.skeleton),
    }));
  }

  record(key: number, time: number): void {
    const figures = this.#figures;
    resetFigures(figures, this.#actor.homes);
    for (const system of this.#actor.systems.values()) system.arrange?.(figures, time);
    this.#copies.forEach(({ holder, body }, index) => {
      const shown = this.#motion?.shown(figures, index, time);
      const at = shown?.placement;
      const pose = at
        ? [...at.position, ...rotationOf(at), at.scale, at.scale, at.scale]
        : figurePose(figures, index);
      holder[1].record(
        key,
        Float64Array.from(pose, (value) => value || 0),
      );
      if (shown) body?.[1].record(key, shown.pose);
    });
  }

  async write(
    document: Document,
    stage: GltfScene,
    writer: AnimationWriter,
    scene: Scene,
  ): Promise<void> {
    const file = this.#motion?.file;
    const dress = file === undefined ? undefined : await loadDresser(document, file, scene.files);
    for (const { holder, body } of this.#copies) {
      const top = addSkeleton(document, holder[0], stage);
      writer.add(holder[0], holder[1].finish(''), top, () => true);
      if (!body) continue;
      const nodes = addSkeleton(document, body[0], top[0]);
      dress?.(nodes);
      writer.add(body[0], body[1].finish(''), nodes, () => false);
    }
  }
}

function chooseActors(scene: Scene, id: string | undefined): readonly ActorHandle[] {
  const skeletons = scene.actors.filter(motionOf);
  const chosen =
    id === undefined ? (skeletons.length ? skeletons : scene.actors) : [scene.actor(id)];
  if (chosen.some(({ count }) => count > 0)) return chosen.filter(({ count }) => count > 0);
  throw new AstirError(
    'invalid-option',
    'found nothing to bake, expected an actor with at least one copy',
  );
}

/** Plays a scene on, and returns what its actors did as a GLB with one animation. */
export async function bakeGlb(
  scene: Scene,
  { seconds, rate, actor, limits }: GlbOptions,
): Promise<Uint8Array> {
  const actors = chooseActors(scene, actor);
  const intervals = Math.ceil(seconds * rate - 1e-9);
  const numbers = actors.reduce(
    (sum, one) => sum + one.count * (10 + (motionOf(one)?.model.skeleton.rest.length ?? 0)),
    0,
  );
  checkLimit('fileBytes', numbers * (intervals + 1) * 8, 'bytes of keys', limits);
  const times = evenTimes(seconds, intervals);
  const recordings = actors.map((one) => new ActorRecording(one, times));
  const start = scene.time;
  const progress = startProgress('Baking');
  for (const [key, time] of times.entries()) {
    scene.seek(start + time);
    for (const recording of recordings) recording.record(key, scene.displayTime);
    progress.update(key / times.length);
    if (key % 64 === 0) await yieldToSignals();
  }
  progress.finish();

  const document = new Document();
  const stage = document.createScene();
  document.getRoot().setDefaultScene(stage);
  const writer = new AnimationWriter(document, actors.map(({ id }) => id).join(', '), seconds);
  for (const recording of recordings) await recording.write(document, stage, writer, scene);
  return meshIo().writeBinary(document);
}
