/** Shows an agent as a sprite, in whichever library. */
import * as v from 'valibot';
import type { AgentContext } from '../../agents/agent-context.js';
import type { Appearance } from '../../agents/extensions.js';
import { depthOf } from '../../agents/ground.js';
import { standIns } from '../../agents/show/appearance.js';
import { cos, fract, RADIANS_PER_DEGREE, sin } from '../../core/math/scalar.js';
import { parseOptions } from '../../core/options/parse.js';
import { object, oneOf } from '../../core/options/schema.js';
import { Directions, type DirectedClip } from '../../sprite/directions.js';
import { bindingEntries, type BindingOptions, type Puppet } from './binding.js';

export interface SpriteBindingOptions<Sprite> extends BindingOptions<Sprite> {
  /** The way that clips with no direction in their names face. Default `right`. */
  readonly faces?: 'left' | 'right' | 'front' | undefined;
}

/** One cycle of a clip. */
export type Reel<Frame> = readonly { readonly frame: Frame; readonly seconds: number }[];

export interface Wardrobe<Frame> {
  readonly reels: ReadonlyMap<string, Reel<Frame>>;
  readonly directions: Directions;
}

/** What a library does to one of its sprites. */
export interface SpriteHandle<Sprite, Frame> {
  readonly object: Sprite & { readonly y: number; alpha: number; visible: boolean };
  moveTo(x: number, y: number): void;
  setDepth(depth: number): void;
  setFrame(frame: Frame, isMirrored: boolean): void;
  destroy(): void;
}

export function parseSpriteBinding<Sprite>(
  options: SpriteBindingOptions<Sprite>,
): SpriteBindingOptions<Sprite> {
  const faces = v.optional(oneOf(['left', 'right', 'front']));
  return parseOptions(object({ ...bindingEntries(), faces }), options);
}

export function wardrobeOf<Frame>(
  reels: ReadonlyMap<string, Reel<Frame>>,
  { faces }: Pick<SpriteBindingOptions<unknown>, 'faces'>,
): Wardrobe<Frame> {
  return { reels, directions: new Directions(reels.keys(), faces) };
}

/** A gait keeps time with the feet, and idlers do not breathe as one. */
function frameOf<Frame>(reel: Reel<Frame>, clip: string, look: Appearance, offset: number): Frame {
  const length = reel.reduce((sum, { seconds }) => sum + seconds, 0);
  const turns = look.clipTime / length + (clip === 'idle' ? offset : 0);
  let left = length * (clip === 'walk' || clip === 'run' ? look.stride : fract(turns));
  return (reel.find(({ seconds }) => (left -= seconds) < 0) ?? reel[0]).frame;
}

export function spritePuppet<Sprite, Frame>(
  agent: AgentContext,
  sprite: SpriteHandle<Sprite, Frame>,
  { reels, directions }: Wardrobe<Frame>,
): Puppet<Sprite> {
  const { object } = sprite;
  const { isBody, radius } = agent.species;
  let shown: DirectedClip | undefined;
  let opacity = 1;

  function animate(look: Appearance): void {
    const radians = look.facing * RADIANS_PER_DEGREE;
    const [x, y] = [cos(radians), sin(radians)];
    const wanted = standIns(look.clip, look.pose).find((clip) => directions.find(clip, x, y));
    // With no clip for standing, it stands in the first frame of its walk.
    shown = directions.find(wanted ?? 'walk', x, y, shown);
    const reel = shown && reels.get(shown.name);
    if (!shown || !reel?.length) return;
    const frame = wanted ? frameOf(reel, wanted, look, agent.state.briskness) : reel[0].frame;
    sprite.setFrame(frame, shown.isMirrored);
  }

  return {
    object,
    show(look): void {
      animate(look);
      if (!isBody) sprite.moveTo(look.position[0], depthOf(look.position));
      // It is drawn over what it sits or lies on.
      sprite.setDepth(object.y + (agent.state.perch && look.opacity === 1 ? 2 * radius : 0));
      // Until it goes indoors, these are the user's to set.
      if (isBody || look.opacity === opacity) return;
      object.alpha = opacity = look.opacity;
      object.visible = opacity > 0;
    },
    dispose(): void {
      if (!isBody) sprite.destroy();
    },
  };
}
