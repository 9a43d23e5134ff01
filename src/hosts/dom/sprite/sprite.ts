import * as v from 'valibot';
import { positive } from '../../../core/options/schema.js';
import type { Idle } from '../../../idle/idle.js';
import { isElement } from '../elements.js';
import { presentAdapter } from '../idle/adapter.js';
import { fitToArtwork } from '../idle/artwork-rules.js';
import { parsePageOptions } from '../idle/options.js';
import { PageIdle } from '../idle/page-idle.js';
import { resumeOnDemand } from '../idle/persist-on-demand.js';
import { listTargets } from '../idle/targets.js';
import type { SpriteArtwork, SpriteOptions } from '../idle/types.js';
import { sheetDrawingEntries } from './options.js';

/**
 * Draws artwork inside HTML or SVG elements, and makes each of them idle. A sheet's tags, or the files'
 * names, are the clips; with nothing else to play, the first one loops. It runs until disposed.
 *
 * @example
 * const cat = await sprite('#cat', 'cat.json', { loop: 'swish', interval: [2, 4] });
 * button.onclick = () => cat.interrupt('startle');
 */
export async function sprite(
  target: string | Element | Iterable<Element>,
  source: SpriteArtwork,
  options: SpriteOptions = {},
): Promise<Idle> {
  const more = { scale: v.optional(positive(1000)), ...sheetDrawingEntries() };
  const { scale, smooth, image, fps, anchor, limits, ...rest } = parsePageOptions(options, more);
  const hosts = listTargets(target, isElement, 'a selector or elements');
  const { loadArtwork, drawInside } = await import('./sheets.js');
  const artwork = await loadArtwork(source, { image, fps, anchor, limits });
  const rules = fitToArtwork(rest, artwork.clips);
  const presenters = drawInside(hosts, artwork, rules, { scale, smooth }).map(presentAdapter);
  const character = new PageIdle(rules, presenters, artwork.clips);
  return character.begin(await resumeOnDemand(character, rules.persist));
}
