import { AstirError, quote } from '../core/error.js';
import { unknownName } from '../core/suggest.js';
import type { AtlasFile, AtlasTag } from './atlas-file.js';
import { createClip, MOST_CLIP_FRAMES, type SpriteClip } from './sheet.js';

type Steps = SpriteClip['cycle'];

/**
 * Aseprite counts each direction of a ping-pong as one repeat, and does not show a frame twice on
 * turning. With no count, a ping-pong goes there and back, stopping short so that it can loop.
 */
function tagClip({ name, from, to, direction, repeat }: AtlasTag, steps: Steps): SpriteClip {
  const pass = steps.slice(from, to + 1);
  if (direction.endsWith('reverse')) pass.reverse();
  if (!direction.startsWith('pingpong') || pass.length === 1) {
    return createClip(name, pass, pass.length * (repeat || 1));
  }
  const cycle = [...pass, ...pass.slice(1, -1).reverse()];
  return createClip(name, cycle, repeat ? repeat * (pass.length - 1) + 1 : cycle.length);
}

function tagClips({ file, frames, meta }: AtlasFile, steps: Steps): SpriteClip[] {
  let tagged = 0;
  return meta.frameTags.map((tag, index) => {
    const place = { file, path: ['meta', 'frameTags', index] };
    if (tag.from > tag.to || tag.to >= frames.length) {
      const found = `tag ${quote(tag.name)} runs from frame ${tag.from} to ${tag.to}`;
      const reason = `${found}, expected rising frames from 0 to ${frames.length - 1}`;
      throw new AstirError('invalid-file', reason, place);
    }
    if ((tagged += tag.to - tag.from) > MOST_CLIP_FRAMES) {
      throw new AstirError('invalid-file', 'the tags cover over 5,000,000 frames in all', place);
    }
    return tagClip(tag, steps);
  });
}

function listedClips(atlases: readonly AtlasFile[], steps: Steps): SpriteClip[] {
  const byName = new Map(steps.map((step) => [step.frame.name, step]));
  const clips = new Map<string, SpriteClip>();
  for (const { file, animations } of atlases) {
    for (const [name, members] of animations) {
      const cycle = members.map((member) => {
        const step = byName.get(member);
        if (step) return step;
        throw unknownName('frame', member, byName.keys(), { file, path: ['animations', name] });
      });
      if (cycle.length > (clips.get(name)?.frameCount ?? 0))
        clips.set(name, createClip(name, cycle));
    }
  }
  return [...clips.values()];
}

/** `walk_2.png` and `walk (10).png` make the clip `walk`, in the order of their numbers. */
function numberedClips(steps: Steps): SpriteClip[] {
  const groups = new Map<string, { order: number; step: Steps[number] }[]>();
  for (const step of steps) {
    const stem = step.frame.name.replace(/\.[a-z]{3,8}$/i, '').replace(/\((\d{1,15})\)$/, '$1');
    const digits = /\d{1,15}$/.exec(stem)?.[0] ?? '';
    const name = stem.slice(0, stem.length - digits.length).replace(/[-_ ./]$/, '') || 'default';
    const group = groups.get(name) ?? [];
    groups.set(name, group);
    group.push({ order: Number(digits), step });
  }
  return [...groups].map(([name, group]) =>
    createClip(
      name,
      group.sort((a, b) => a.order - b.order).map(({ step }) => step),
    ),
  );
}

/** `steps` has every frame of the atlases, in order. */
export function atlasClips(atlases: readonly AtlasFile[], steps: Steps): SpriteClip[] {
  const clips = [...tagClips(atlases[0], steps), ...listedClips(atlases, steps)];
  if (clips.length || !steps.length) return clips;
  const timed = atlases[0].frames[0]?.duration !== undefined;
  return timed ? [createClip('default', steps)] : numberedClips(steps);
}
