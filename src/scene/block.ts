import type * as v from 'valibot';
import type { ClockOptions } from '../agents/world/clock.js';
import type { Look } from '../core/draw/drawing.js';
import type { Files } from '../core/io/files.js';
import type { KernelChoice } from '../core/kernel.js';
import type { Limits } from '../core/options/limits.js';
import type { System } from '../core/sim/system.js';
import type { Wind } from '../core/space/wind.js';
import type { Phase, PortName, Ports } from './ports.js';

/** What a block can know of an actor, its own or another. */
export interface ActorHandle {
  readonly id: string;
  readonly count: number;
  readonly dimensions: 2 | 3;
  /** Whether the scene gives it a `place`. Without one, its homes are a default spread. */
  readonly placed: boolean;
  /** Whether the scene gives it a `look`, `sprite` or `image`, which a system should leave to show. */
  readonly dressed: boolean;
  /** Its built-in look, as the scene and the blocks built so far have it. */
  readonly look: Look | undefined;
  /** Where `place` put each copy, as x, y, z. */
  readonly homes: Float32Array;
  /** Seconds of each clip that its artwork has. A block that loads artwork adds to it. */
  readonly clips: Map<string, number>;
  /** Its running systems by block name, in order, for hosts. Blocks meet through ports. */
  readonly systems: ReadonlyMap<string, System>;
  /** Writes where one copy is now, as x, y, z. */
  locate(index: number, position: Float64Array): void;
}

/** What a scene gives a block to build its system from. */
export interface BlockContext {
  readonly actor: ActorHandle;
  /** This block's own seed, from the scene's seed, the actor's id and the block's name. */
  readonly seed: string;
  readonly stepsPerSecond: number;
  /** In world units, if the scene has a stage. */
  readonly stage: { readonly width: number; readonly height: number } | undefined;
  readonly clock: ClockOptions | undefined;
  /** The scene's `wind`, if it has one. Call its `sample` at each step: it can change while running. */
  readonly wind: Wind | undefined;
  readonly kernel: KernelChoice;
  readonly threads: number;
  readonly limits: Partial<Limits>;
  readonly files: Files;
  /** Every actor. Those later in the scene have no systems until `whenReady`. */
  readonly actors: ReadonlyMap<string, ActorHandle>;
  /** The path that `files` reads for one written in the scene. */
  resolve(path: string): string;
  warn(message: string): void;
  /** Offers one of the block's `gives`. Of two blocks that give one port, the later has it. */
  give<Name extends PortName>(name: Name, port: Ports[Name]): void;
  /**
   * One of the block's `takes`, from this actor or another; `ground` and `level` come from the
   * scene's map. Ask in `whenReady` for a later block's.
   */
  take<Name extends PortName>(name: Name, actor?: ActorHandle): Ports[Name] | undefined;
  /** Runs once every system exists, before the first step: the ground, shared worlds, then the rest. */
  whenReady(task: () => void | Promise<void>, stage?: 'ground' | 'world' | 'join'): void;
  /**
   * A system that several actors share, made on first use. The scene steps it before any actor,
   * saves it, draws it and disposes of it.
   */
  shared<S extends System>(name: string, create: (seed: string) => S): S;
}

/**
 * One key of an actor, such as `flock`. An `AstirError` thrown while building has its `path`
 * read from this key, and gains the scene's file and line.
 */
export interface Block<Options = unknown> {
  readonly schema: v.GenericSchema<unknown, Options>;
  /** When it is built and stepped among an actor's blocks. Default `decorate`, the last. */
  readonly phase?: Phase;
  readonly gives?: readonly PortName[];
  readonly takes?: readonly PortName[];
  /** Says whether the options make the actor 2D or 3D, for an actor with no `place`. */
  dimensions?(options: Options): 2 | 3 | undefined;
  create(options: Options, context: BlockContext): System | Promise<System>;
}
