export type {
  CellsDrawable,
  ClipTrack,
  Drawable,
  Figures,
  Geometry,
  InstancesDrawable,
  Look,
  LookName,
  PosesDrawable,
  Shape,
  ShapesDrawable,
  SpriteFrame,
  SpritesDrawable,
  View,
} from './core/draw/drawing.js';
export { AstirError, type ErrorCode, type ErrorPlace, type OptionPath } from './core/error.js';
export { memoryFiles, type Files } from './core/io/files.js';
export type { Input, StampedInput } from './core/sim/input-queue.js';
export type { KernelChoice, KernelName } from './core/kernel.js';
export type { Limits } from './core/options/limits.js';
export { atan2, cos, exp, log, pow, sin } from './core/math/scalar.js';
export { Random, type Seed } from './core/math/random.js';
export type { Point, Range } from './core/options/schema.js';
export type { RestoreReport, Restoring } from './core/sim/restoring.js';
export { Simulation, type Migration } from './core/sim/simulation.js';
export type { Snapshot } from './core/sim/snapshot.js';
export type * from './core/sim/system.js';
export type { FileContent } from './core/io/text.js';
export type { ActorHandle, Block, BlockContext } from './scene/block.js';
export type { BodyPort, ClipPort, Phase, PortName, Ports, PositionPort } from './scene/ports.js';
export type { SceneChannel } from './scene/channels.js';
export { createScene, type SceneOptions } from './scene/create-scene.js';
export type {
  ActorDescription,
  Camera,
  ImageDescription,
  PartOrigin,
  PartsDescription,
  SceneDescription,
  SpriteDescription,
  Stage,
} from './scene/description.js';
export type { Place } from './core/space/place.js';
export { createWind, type Wind, type WindSetup } from './core/space/wind.js';
export type { WindOptions } from './core/space/wind-options.js';
export type { Scene, SceneDrawable, SceneEvent, SceneEventTypes } from './scene/scene.js';
export { recordScene, type RecordOptions } from './scene/record/index.js';
