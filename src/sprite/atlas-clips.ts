import { AstirError, quote } from '../core/error.js';
import { unknownName } from '../core/options/suggest.js';
import { AS_ONE_TIMELINE, isAseprite, type AtlasFile, type AtlasTag } from './atlas-file.js';
import { splitName } from './frame-names.js';
import { createClip, MAX_CLIP_FRAMES, type SpriteClip } from './sheet.js';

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
      const remedy = isAseprite(meta) ? `. ${AS_ONE_TIMELINE}` : '';
      throw new AstirError('invalid-file', reason + remedy, place);
    }
    if ((tagged += tag.to - tag.from) > MAX_CLIP_FRAMES) {
      throw new AstirError('invalid-file', 'the tags cover over 5,000,000 frames in all', place);
    }
    return tagClip(tag, steps);
  });
}

/** `walk_2.png`, `walk__003.png` and `walk (10).png` are all frames of `walk`. */
function numbered({ frame }: Steps[number]): { clip: string; order: number } {
  const { stem, number = 0 } = splitName(frame.name.replace(/\((\d{1,15})\)(?=(\.\w+)?$)/, '$1'));
  return { clip: stem.replace(/[-_ ./:]{1,8}$/, '') || 'default', order: number };
}

function inOrder(steps: Steps): Steps {
  const entries = steps.map((step) => ({ step, order: numbered(step).order }));
  return entries.sort((a, b) => a.order - b.order).map(({ step }) => step);
}

function numberedClips(steps: Steps): SpriteClip[] {
  const groups = new Map<string, Steps[number][]>();
  for (const step of steps) {
    const { clip } = numbered(step);
    if (!groups.get(clip)?.push(step)) groups.set(clip, [step]);
  }
  return [...groups].map(([name, group]) => createClip(name, inOrder(group)));
}

/** One pack of a multipack may list the whole of a clip, or each may list only its own share. */
function joinShares(shares: readonly Steps[]): Steps {
  const longest = shares.reduce((best, share) => (share.length > best.length ? share : best));
  const all = new Set(shares.flat());
  return all.size > new Set(longest).size ? inOrder([...all]) : longest;
}

function listedClips(atlases: readonly AtlasFile[], steps: Steps): SpriteClip[] {
  const byName = new Map(steps.map((step) => [step.frame.name, step]));
  const shares = new Map<string, Steps[]>();
  for (const { file, meta, animations } of atlases) {
    for (const [name, members] of animations) {
      const place = { file, path: ['animations', name] };
      const share = members.map((member) => {
        const step = byName.get(member);
        if (step) return step;
        if (atlases.length > 1 || !meta.related_multi_packs.length) {
          throw unknownName('frame', member, byName.keys(), place);
        }
        const reason = `frame ${quote(member)} is not in this pack. Read a multipack with loadSpriteSheet`;
        throw new AstirError('invalid-call', reason, place);
      });
      if (share.length && !shares.get(name)?.push(share)) shares.set(name, [share]);
    }
  }
  return [...shares].map(([name, lists]) => createClip(name, joinShares(lists)));
}

/** `steps` has every frame of the atlases, in order. */
export function atlasClips(atlases: readonly AtlasFile[], steps: Steps): SpriteClip[] {
  const [tagged, listed] = [tagClips(atlases[0], steps), listedClips(atlases, steps)];
  if (tagged.length || !steps.length) return [...tagged, ...listed];
  const timed = atlases[0].frames[0]?.duration !== undefined;
  if (timed && !listed.length) return [createClip('default', steps)];
  // TexturePacker lists only sequences, which would leave a lone pose out of reach.
  const used = new Set(listed.flatMap(({ cycle }) => cycle));
  return [...listed, ...numberedClips(steps.filter((step) => !used.has(step)))];
}
