import * as v from 'valibot';
import { Field } from '../../../ambient/field.js';
import { recentSearch } from '../../../ambient/neighbours.js';
import type { AmbientLayers } from '../../../ambient/options.js';
import { layersSchema, withDefaultLayers } from '../../../ambient/schema.js';
import { parseOptions } from '../../../core/options/parse.js';
import type { Seed } from '../../../core/math/random.js';
import { number, seed as seedSchema } from '../../../core/options/schema.js';
import type { CalmOptions } from '../calm.js';
import type { AmbientTarget } from './follow.js';
import { startGroup, type PageAmbient, type PageSetup } from './group.js';

export interface PageAmbientOptions extends AmbientLayers, CalmOptions {
  /** By default 1 for the page's first call, 2 for its second and so on, so that no two agree. */
  readonly seed?: Seed | undefined;
  /** Where a selector is looked for, such as a shadow root. Default `document`. */
  readonly root?: ParentNode | undefined;
  /**
   * The anchor, as a CSS `transform-origin`. By default the element's own, or its top if it sways
   * and has neither a transform nor an origin.
   */
  readonly origin?: string | undefined;
}

let calls = 0;

/**
 * Brings HTML or SVG elements to life. The browser plays the motion, so no script runs per frame.
 *
 * @example
 * ambient('.lamp', { sway: { degrees: 5 } });
 * ambient('.bulb', { breathe: true, rarely: { flicker: { seconds: [15, 40] } } });
 */
export function ambient(target: AmbientTarget, options: PageAmbientOptions = {}): PageAmbient {
  const schema = layersSchema<Partial<PageSetup> & { seed?: Seed }>({
    seed: [seedSchema()],
    root: [v.custom((root) => !!(root as Node | null)?.nodeType, 'an element or a shadow root')],
    origin: [
      v.custom(
        (value) => CSS.supports('transform-origin', value as string),
        'a CSS transform-origin',
      ),
    ],
    reducedMotion: [number(0, 1)],
  });
  const {
    seed = ++calls,
    root = document,
    origin,
    reducedMotion,
    ...layers
  } = parseOptions(schema, options);
  const field = Field.empty(withDefaultLayers(layers), seed, 2, recentSearch);
  return startGroup(target, field, { root, origin, reducedMotion });
}
