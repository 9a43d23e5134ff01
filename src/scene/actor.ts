import type { Drawable, Figures, Look, LookName, View } from '../core/draw/drawing.js';
import { createFigures, resetFigures } from '../core/draw/figures.js';
import type { System } from '../core/sim/system.js';
import type { Artwork } from './artwork.js';
import type { ActorHandle } from './block.js';
import { Membership } from './membership.js';
import type { Ports } from './ports.js';

/** For a look that names a shape and nothing more. Sizes are 2D world units. */
const PLAIN_LOOKS: Readonly<Record<LookName, Omit<Look, 'shape'>>> = {
  dot: { color: '#f4ead8', size: 10 },
  bird: { color: '#1b1730', size: 8 },
  fish: { color: '#9fe3ee', size: 14 },
  lamp: { color: '#ffb85c', size: 170 },
  cat: { color: '#dd8240', size: 150 },
  glow: { color: '#ffe08a', size: 14 },
  person: { color: '#e0795b', size: 28 },
  reed: { color: '#2f4a3c', size: 180 },
  box: { color: '#9a8f86', size: 32 },
};
/** 3D scenes are taken to be in metres, 2D ones in pixels. */
const PIXELS_PER_METRE = 32;

export interface ActorBasics {
  readonly id: string;
  /** Whether it has a `count`, which puts an index in its channels' names. */
  readonly counted: boolean;
  readonly dimensions: 2 | 3;
  readonly placed: boolean;
  readonly homes: Float32Array;
  readonly look: Partial<Look> | undefined;
}

/** One entry of a scene's `actors`: its copies, its systems, and how they look together. */
export class Actor implements ActorHandle {
  readonly id: string;
  readonly count: number;
  readonly counted: boolean;
  readonly dimensions: 2 | 3;
  readonly placed: boolean;
  readonly homes: Float32Array;
  readonly clips: Map<string, number> = new Map();
  readonly systems: Map<string, System> = new Map();
  readonly ports: Partial<Ports> = {};
  readonly membership: Membership;
  /** The name of the block that gives its position. */
  mover: string | undefined;
  artwork: Artwork | undefined;
  readonly #chosenLook: Partial<Look> | undefined;
  #figures: Figures | undefined;

  constructor(basics: ActorBasics) {
    this.id = basics.id;
    this.count = basics.homes.length / 3;
    this.membership = new Membership(this.count, this.systems);
    this.counted = basics.counted;
    this.dimensions = basics.dimensions;
    this.placed = basics.placed;
    this.homes = basics.homes;
    this.#chosenLook = basics.look;
  }

  get dressed(): boolean {
    return Boolean(this.artwork ?? this.#chosenLook);
  }

  /** Whether an id is one that `count` gives, or that of a copy added since and still there. */
  has(id: number): boolean {
    return id < this.count || Boolean(this.ports.ids?.().includes(id));
  }

  /** Has its systems follow any copies that were added or removed. */
  muster(): void {
    if (this.ports.ids) this.membership.update(this.ports.ids());
  }

  /** The systems that have a copy, each with the index by which it knows it. */
  holdersOf(id: number): [name: string, system: System, index: number][] {
    if (!this.has(id)) return [];
    this.muster();
    return [...this.systems].flatMap(([name, system]): [string, System, number][] => {
      const place = this.membership.placeIn(system, id);
      return place < 0 ? [] : [[name, system, place]];
    });
  }

  /** The name of one copy, or of one of its parts or channels. */
  nameOf(index: number | undefined, part?: string): string {
    const copy = this.counted && index !== undefined ? `${this.id}.${index}` : this.id;
    return part ? `${copy}.${part}` : copy;
  }

  locate(index: number, position: Float64Array): void {
    if (this.ports.position) return this.ports.position.locate(index, position);
    if (index >= this.count) return;
    for (let axis = 0; axis < 3; axis++) position[axis] = this.homes[index * 3 + axis];
  }

  /** Its built-in look; nothing if it has artwork, or if its systems draw all there is to see. */
  get look(): Look | undefined {
    const systems = [...this.systems.values()];
    if (this.artwork || systems.some((system) => system.drawsFigures)) return undefined;
    // What moves a figure says most about it: a boid that sways is still a bird.
    const moving = this.systems.get(this.mover ?? '')?.look;
    const offered = moving ?? systems.find((system) => system.look)?.look;
    const chosen = this.#chosenLook;
    if (!offered && !chosen && systems.some((system) => 'draw' in system)) return undefined;
    const shape = chosen?.shape ?? offered?.shape ?? 'dot';
    const plain = PLAIN_LOOKS[shape];
    const suits = offered?.shape === shape;
    const fitsMotion = suits || moving;
    const plainSize = plain.size / (this.dimensions === 3 ? PIXELS_PER_METRE : 1);
    return {
      shape,
      color: chosen?.color ?? (suits ? offered.color : plain.color),
      size: chosen?.size ?? (offered && fitsMotion ? offered.size : plainSize),
    };
  }

  arrange(time: number): Figures {
    const figures = (this.#figures ??= createFigures(this.count, this.dimensions));
    this.muster();
    resetFigures(figures, this.homes);
    for (const system of this.systems.values()) system.arrange?.(figures, time);
    return figures;
  }

  draw(time: number, view: View | undefined): Drawable[] {
    const figures = this.arrange(time);
    const drawables = [...this.systems.values()].flatMap(
      (system) => system.draw?.(figures, time, view) ?? [],
    );
    const { look } = this;
    if (this.artwork) drawables.push(...this.artwork.draw(figures, time));
    else if (look) drawables.push({ kind: 'instances', figures, ...look });
    return drawables;
  }
}
