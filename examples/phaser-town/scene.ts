/** The game: its artwork, keys, player and saves. `town.ts` gives it its townsfolk. */
import type { Snapshot } from 'astir';
import type { AgentView, ClockView } from 'astir/agents';
import * as Phaser from 'phaser';
import { addFolk, SHEETS } from './folk.js';
import { isBlocked } from './plan.js';
import { addScenery } from './scenery.js';

/** Pixels a second. */
const [WALK, RUN] = [30, 64];
const SAVE_KEY = 'astir-town';

type Sprite = Phaser.GameObjects.Sprite;

export class TownScene extends Phaser.Scene {
  player!: Sprite;
  onFrame: ((seconds: number) => void) | undefined;
  explain: ((id: number) => string) | undefined;
  saves: { write(): Snapshot; read(save: Snapshot): void } | undefined;
  #keys: Phaser.Types.Input.Keyboard.CursorKeys | undefined;
  #night!: Phaser.GameObjects.Rectangle;
  #lights!: Phaser.GameObjects.Graphics;
  #pointedAt: number | undefined;

  readonly dress = ({ id, kind }: AgentView): Sprite => {
    if (kind === 'player') return this.player;
    return this.#addSprite(SHEETS[id % (SHEETS.length - 1)])
      .setInteractive()
      .on('pointerover', () => (this.#pointedAt = id));
  };

  create(): void {
    addFolk(this);
    this.#lights = addScenery(this);
    this.#night = this.add.rectangle(0, 0, 480, 272, 0x101840).setOrigin(0).setDepth(1000);
    this.player = this.#addSprite(SHEETS[SHEETS.length - 1]).setPosition(260, 170);
    const { keyboard } = this.input;
    this.#keys = keyboard?.createCursorKeys();
    keyboard?.on('keydown-S', () => this.#save()).on('keydown-L', () => this.#load());
  }

  override update(): void {
    const seconds = Math.min(0.1, this.game.loop.rawDelta / 1000);
    if (this.#keys) this.#walk(this.#keys, seconds);
    this.onFrame?.(seconds);
  }

  showTime({ day, text, daylight }: ClockView): void {
    this.#night.alpha = 0.62 * (1 - daylight);
    this.#lights.alpha = 1 - daylight;
    const why = this.#pointedAt === undefined ? '' : this.explain?.(this.#pointedAt).split('\n')[0];
    const caption = document.getElementById('time');
    if (caption) caption.textContent = `Day ${day + 1}, ${text}. ${why}`;
  }

  #addSprite(sheet: string): Sprite {
    return this.add.sprite(0, 0, sheet, 'idle_down_0').setOrigin(0.5, 0.95);
  }

  #walk(keys: Phaser.Types.Input.Keyboard.CursorKeys, seconds: number): void {
    const { player } = this;
    const across = Number(keys.right.isDown) - Number(keys.left.isDown);
    const down = Number(keys.down.isDown) - Number(keys.up.isDown);
    const step = (seconds * (keys.shift.isDown ? RUN : WALK)) / (Math.hypot(across, down) || 1);
    if (!isBlocked(player.x + across * (step + 3), player.y)) player.x += across * step;
    if (!isBlocked(player.x, player.y + down * (step + 3))) player.y += down * step;
  }

  #save(): void {
    const { x, y } = this.player;
    localStorage.setItem(SAVE_KEY, JSON.stringify({ x, y, town: this.saves?.write() }));
  }

  #load(): void {
    const text = localStorage.getItem(SAVE_KEY);
    if (text === null) return;
    const { x, y, town } = JSON.parse(text) as { x: number; y: number; town: Snapshot };
    this.player.setPosition(x, y);
    this.saves?.read(town);
  }
}
