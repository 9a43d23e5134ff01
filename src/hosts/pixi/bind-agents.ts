import { Container, Sprite, Spritesheet, Texture } from 'pixi.js';
import type { Agents } from '../../agents/agents.js';
import { isRecord } from '../../core/records.js';
import { readSpriteSheet } from '../../sprite/read.js';
import { bind, expected, type AgentBinding } from '../agents/binding.js';
import { parseSpriteBinding, spritePuppet, wardrobeOf } from '../agents/sprite-puppet.js';
import type { Reel, SpriteBindingOptions } from '../agents/sprite-puppet.js';

/** Seconds of each frame, where nothing says. */
const FRAME = 0.1;

type Clips = Readonly<Record<string, readonly Texture[]>>;

/** Pixi reads neither Aseprite's tags nor durations, so the sheet's data is read again. */
function reelsOfSheet({ data, textures }: Spritesheet): [string, Reel<Texture>][] {
  const meta = { image: 'sheet.png', ...data.meta, related_multi_packs: undefined };
  const { clips } = readSpriteSheet(JSON.stringify({ ...data, meta }));
  const isListed = Array.isArray(data.frames);
  return [...clips].map(([name, { cycle }]) => [
    name,
    cycle.map(({ frame, seconds }) => ({
      frame: textures[isListed ? frame.index : frame.name],
      seconds,
    })),
  ]);
}

function reelsOf(sheet: Spritesheet | Clips): Map<string, Reel<Texture>> {
  if (sheet instanceof Spritesheet)
    return new Map([sheet, ...sheet.linkedSheets].flatMap(reelsOfSheet));
  const isClip = (frames: unknown): boolean =>
    Array.isArray(frames) && frames.length > 0 && frames.every((frame) => frame instanceof Texture);
  const clips = isRecord(sheet) ? Object.entries(sheet) : [];
  if (!clips.length || !clips.every(([, frames]) => isClip(frames)))
    throw expected('a loaded Spritesheet, or lists of textures by name', sheet);
  return new Map(
    clips.map(([name, frames]) => [name, frames.map((frame) => ({ frame, seconds: FRAME }))]),
  );
}

/**
 * Shows agents as sprites in a container, each with its y as its `zIndex`.
 *
 * @example
 * bindAgents(town, app.stage, await Assets.load('villager.json'));
 */
export function bindAgents(
  agents: Agents,
  container: Container,
  sheet: Spritesheet | Clips,
  options: SpriteBindingOptions<Sprite> = {},
): AgentBinding<Sprite> {
  const settings = parseSpriteBinding(options);
  if (!(container instanceof Container)) throw expected('a Pixi container', container);
  const wardrobe = wardrobeOf(reelsOf(sheet), settings);
  const [[{ frame: texture }]] = wardrobe.reels.values();
  const anchor = texture.defaultAnchor ?? { x: 0.5, y: 1 };
  const { create = (): Sprite => new Sprite({ texture, anchor }) } = settings;
  const binding = bind(agents, settings, (agent) => {
    const sprite = create(agent);
    if (!(sprite instanceof Sprite)) throw expected('a Pixi sprite from create', sprite);
    if (!sprite.parent) container.addChild(sprite);
    return spritePuppet(
      agent,
      {
        object: sprite,
        moveTo: (x, y) => sprite.position.set(x, y),
        setDepth: (depth) => (sprite.zIndex = depth),
        setFrame(frame: Texture, isMirrored): void {
          sprite.texture = frame;
          sprite.scale.x = Math.abs(sprite.scale.x) * (isMirrored ? -1 : 1);
        },
        destroy: () => sprite.destroy(),
      },
      wardrobe,
    );
  });
  container.sortableChildren = true;
  container.once('destroyed', () => binding.dispose());
  return binding;
}
