import type { Scene, Shape } from 'astir';
import type { Picked } from 'astir/canvas';
import { MAX_FRAME } from '../../src/core/sim/clock.js';
import { messageOf } from '../../src/core/error.js';
import { devicePoint, watchClicks } from '../../src/hosts/canvas/controls.js';
import { contextOf } from '../../src/scene/looks/canvas/palette.js';
import { Emitter } from '../ui/emitter.js';
import { notify } from '../ui/notice.js';
import { Screen } from './screen.js';
import { Timeline } from './timeline.js';

/** Milliseconds of stepping in a frame. A scene that needs more plays slower than real time. */
const FRAME_WORK = 40;
/** Milliseconds that an edited scene may take to catch up with the one that it replaces. */
const CATCHING_UP = 100;
/** Milliseconds for which the last picture stands while a scrub is on its way. */
const PATIENCE = 250;
const VIEW_EVENTS = ['pointermove', 'wheel', 'keydown'];

/** Plays the last good scene. */
export class Stage {
  /** A scene has taken the stage, or it was cleared. */
  readonly recast: Emitter = new Emitter();
  readonly painted: Emitter = new Emitter();
  readonly clicked: Emitter<Picked | undefined> = new Emitter();
  speed = 1;
  /** While true, as when the timeline is held, time waits. */
  held = false;
  selected: Picked | undefined;
  atFault: readonly Picked[] = [];
  overlays: () => readonly Shape[] = () => [];
  readonly #canvas: HTMLCanvasElement;
  #timeline: Timeline | undefined;
  #screen: Screen | undefined;
  #playing = true;
  /** Whether the picture may be out of date even though time stands still. */
  #stale = true;
  #lastFrame = 0;
  #lastPainting = 0;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    const point = (event: MouseEvent): [number, number] => devicePoint(canvas, event);
    const offer = (value: unknown): void => this.#timeline?.offer({ type: 'pointer', value });
    watchClicks(canvas, new AbortController().signal, (event) =>
      this.clicked.emit(this.#screen?.pick(...point(event))),
    );
    canvas.onpointermove = (event): void =>
      offer(this.#screen?.painter.viewport.toWorld(...point(event)));
    canvas.onpointerleave = (): void => offer(null);
    for (const type of VIEW_EVENTS)
      canvas.addEventListener(type, () => this.repaint(), { passive: true });
    new ResizeObserver(() => this.repaint()).observe(canvas);
    requestAnimationFrame(this.#frame);
  }

  get timeline(): Timeline | undefined {
    return this.#timeline;
  }

  get playing(): boolean {
    return this.#playing;
  }

  set playing(playing: boolean) {
    this.#playing = playing;
    if (!playing) this.#timeline?.stepBy(0);
    this.repaint();
  }

  /** Takes the scene over. If it cannot be painted, the one before it plays on. */
  async show(scene: Scene, isWanted: () => boolean): Promise<void> {
    try {
      const timeline = new Timeline(scene);
      const painter = await Screen.painterFor(scene, this.#screen);
      if (!isWanted()) return painter.dispose();
      const last = this.#timeline;
      this.#screen?.dispose();
      this.#screen = new Screen(this.#canvas, scene, painter);
      this.#timeline = timeline;
      last?.scene.dispose();
      this.recast.emit();
      timeline.goTo(last?.goal ?? 0);
      timeline.work(CATCHING_UP);
      if (this.#playing && !timeline.arrived) timeline.goTo(scene.time);
      this.#paint();
    } finally {
      if (this.#timeline?.scene !== scene) scene.dispose();
    }
  }

  clear(): void {
    this.#screen?.dispose();
    this.#timeline?.scene.dispose();
    this.#screen = this.#timeline = this.selected = undefined;
    contextOf(this.#canvas).clearRect(0, 0, this.#canvas.width, this.#canvas.height);
    this.recast.emit();
  }

  goTo(time: number): void {
    this.#timeline?.goTo(time);
    this.#timeline?.stepBy(0);
    this.#lastPainting = performance.now();
    this.repaint();
  }

  /** Pauses, and moves by whole steps. */
  stepBy(steps: number): void {
    this.playing = false;
    this.#timeline?.stepBy(steps);
    this.#lastPainting = performance.now();
  }

  reframe(): void {
    this.#screen?.painter.viewport.reset();
    this.repaint();
  }

  repaint(): void {
    this.#stale = true;
  }

  readonly #frame = (now: number): void => {
    requestAnimationFrame(this.#frame);
    const seconds = Math.min((now - this.#lastFrame) / 1000, MAX_FRAME);
    this.#lastFrame = now;
    try {
      if (this.#timeline) this.#advance(this.#timeline, seconds);
    } catch (error) {
      this.clear();
      notify(`The scene stopped: ${messageOf(error)}`);
    }
  };

  #advance(timeline: Timeline, seconds: number): void {
    const runs = this.#playing && !this.held && timeline.arrived;
    if (!runs && !this.#stale && timeline.arrived) return;
    if (runs) timeline.goTo(timeline.goal + seconds * this.speed);
    timeline.work(FRAME_WORK);
    if (runs && !timeline.arrived) timeline.goTo(timeline.scene.time);
    if (timeline.arrived || performance.now() > this.#lastPainting + PATIENCE) this.#paint();
  }

  #paint(): void {
    const { selected, atFault } = this;
    this.#screen?.paint({
      overlays: this.overlays(),
      selected: selected ? [selected] : [],
      atFault,
    });
    this.#stale = false;
    this.#lastPainting = performance.now();
    this.painted.emit();
  }
}
