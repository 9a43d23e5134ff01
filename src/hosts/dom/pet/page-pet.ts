import { Random } from '../../../core/math/random.js';
import { clamp } from '../../../core/math/scalar.js';
import { Directions, splitDirection } from '../../../sprite/directions.js';
import { presentAdapter, type PlayerFrame, type ShownClip } from '../idle/adapter.js';
import { PageIdle, type Presenter } from '../idle/page-idle.js';
import type { PageIdleOptions } from '../idle/types.js';
import { Conduct } from './conduct.js';
import { addDismissButton, type DismissButton } from './dismiss-button.js';
import { Figure, type Costume } from './figure.js';
import { createTerrain, isInView, surroundingsOf, windowSize } from './ledges.js';
import type { Spot, Terrain } from './ledges.js';
import type { Memory } from './memory.js';
import { followPointer } from './pointer.js';
import { baseOf, type Roles } from './roles.js';
import type { Pet, PetOptions } from './types.js';
import { Walker } from './walker.js';

/** Seconds that it takes to turn round, where it has no clip for that. */
const FLIP = 0.16;
/** Its own heights a second. */
const PACE = 0.6;

export interface PetParts {
  readonly costume: Costume;
  readonly roles: Roles;
  readonly rules: PageIdleOptions;
  readonly options: PetOptions;
  /** What it lives on now. */
  readonly elements: () => Element[];
}

/** Joins a character that idles to a figure on the page. */
export class PagePet extends PageIdle implements Pet {
  readonly element: HTMLElement;
  readonly #parts: PetParts;
  readonly #figure: Figure;
  readonly #terrain: Terrain;
  readonly #walker: Walker;
  readonly #directions: Directions;
  readonly #listening = new AbortController();
  #memory: Memory | undefined;
  #conduct: Conduct | undefined;
  #button: DismissButton | undefined;
  /** Of the element that it stands on, read when it gets there. */
  #surroundings: (ReturnType<typeof surroundingsOf> & { element: Element }) | undefined;

  constructor(parts: PetParts) {
    const { costume, roles, rules, options, elements } = parts;
    const { clips } = costume.adapter;
    const presenter: Presenter = presentAdapter({ clips, show: (frame) => this.#show(frame) });
    super(rules, [presenter], clips);
    this.#parts = parts;
    this.#directions = new Directions(clips.keys(), options.facing);
    this.#figure = new Figure(costume);
    this.element = this.#figure.box;
    this.#terrain = createTerrain(elements, options.edge, this.#figure.size);
    const turnSeconds = roles.turn ? (clips.get(roles.turn) ?? 0) : FLIP;
    this.#walker = new Walker(this.#terrain, this.#figure.size[1], turnSeconds);
  }

  /** Puts it where it was, or else somewhere in view, and starts to listen. */
  arrive(memory: Memory | undefined): void {
    const { roles, options } = this.#parts;
    const [walker, terrain, { size }] = [this.#walker, this.#terrain, this.#figure];
    const random = new Random(options.seed ?? Math.random(), 'pet');
    const ledges = terrain.ledges();
    const along = random.between(0.15, 0.85);
    const place = memory?.place ?? { ledge: -1, along, facing: along < 0.5 ? 1 : -1 };
    walker.ledge = ledges[place.ledge] ?? ledges.find(isInView) ?? ledges[0];
    [walker.along, walker.facing] = [place.along, place.facing];
    const speed = options.speed ?? PACE * size[1];
    this.#conduct = new Conduct({ idle: this, walker, terrain, roles, random, size, speed });
    this.#memory = memory;
    this.#listen(this.#conduct);
  }

  dismiss(): void {
    if (this.disposed) return;
    this.#memory?.keepDismissed();
    this.element.dispatchEvent(new Event('astir:dismiss', { bubbles: true }));
    this.dispose();
  }

  override dispose(): void {
    if (this.disposed) return;
    this.#remember();
    this.#listening.abort();
    super.dispose();
    this.#figure.remove();
    this.#parts.costume.adapter.release?.();
  }

  #listen(conduct: Conduct): void {
    const { draggable = true, dismissLabel = 'Dismiss the pet' } = this.#parts.options;
    const { signal } = this.#listening;
    const dismiss = (): void => this.dismiss();
    if (dismissLabel) this.#button = addDismissButton(this.element, dismissLabel, dismiss, signal);
    const carry = ([x, y]: Spot): void => {
      const [width, height] = windowSize();
      conduct.carry([clamp(x, 0, width), clamp(y, 0, height)]);
    };
    const move = (spot: Spot | undefined, isOver: boolean): void => {
      conduct.notice(spot);
      if (isOver) this.#button?.offer();
    };
    const tap = (): void => {
      conduct.react();
      this.#button?.offer();
    };
    const drop = (): void => conduct.drop();
    followPointer(this.element, { move, tap, drop, carry: draggable ? carry : undefined }, signal);
    addEventListener('pagehide', () => this.#remember(), { signal });
    document.addEventListener('visibilitychange', () => this.#remember(), { signal });
  }

  #remember(): void {
    const { ledge, along, facing } = this.#walker;
    const place = this.#terrain.ledges().findIndex(({ element }) => element === ledge?.element);
    this.#memory?.keep({ ledge: place, along, facing });
  }

  #show(frame: PlayerFrame): void {
    const { costume, roles } = this.#parts;
    const [body, scaleX] = this.#orient(this.#conduct?.act(frame));
    const { ledge, carriedTo } = this.#walker;
    if (ledge && ledge.element !== this.#surroundings?.element) {
      this.#surroundings = { element: ledge.element, ...surroundingsOf(ledge.element) };
    }
    const isSnoring = this.isStill(0) && !roles.sleep && this.intensityOf(0) > 0;
    this.#figure.stand({
      feet: this.#isScrolledAway() ? undefined : this.#walker.feet,
      scaleX,
      isPinned: Boolean(carriedTo ?? this.#surroundings?.isPinned),
      snoring: isSnoring ? this.displayTime : undefined,
    });
    this.#button?.review();
    costume.adapter.show({ ...frame, layers: [body, ...frame.layers.slice(1)] });
  }

  /** Whether its feet are outside a box that scrolls its ledge. */
  #isScrolledAway(): boolean {
    const { feet, isGrounded } = this.#walker;
    if (!feet || !isGrounded) return false;
    return (this.#surroundings?.scrollers ?? []).some((scroller) => {
      const { left, top, right, bottom } = scroller.getBoundingClientRect();
      return feet[0] < left || feet[0] > right || feet[1] < top - 1 || feet[1] > bottom + 1;
    });
  }

  /** A clip that is drawn for the way that it faces is used as it is. Any other may be mirrored. */
  #orient(body: ShownClip | undefined): [ShownClip | undefined, scaleX: number] {
    const { roles, options } = this.#parts;
    const { facing, turning } = this.#walker;
    const width = turning === undefined || roles.turn ? 1 : 1 - (2 * turning) / FLIP;
    const base = baseOf(body?.clip ?? '');
    const side = this.#directions.sets.has(base) && this.#directions.find(base, facing, 0);
    if (body && side) return [{ ...body, clip: side.name }, side.isMirrored ? -1 : 1];
    const drawn = splitDirection(body?.clip ?? '').way?.[0] || (options.facing === 'left' ? -1 : 1);
    return [body, facing * drawn * width];
  }
}
