import { invalid, lookUp, named, number, verify } from '../core/forms.js';
import { mapValues } from '../core/records.js';
import { MIN_SECONDS } from './constants.js';
import { toRange } from './sample.js';
import { planLayer } from './layer-planner.js';
import type { Mention } from './options.js';
import { BODY, type Clip, type Plan } from './plan.js';
import { expandPreset, presetClips } from './presets.js';
import type { IdleBehaviour, IdleClipOptions } from './types.js';

/** `mentions` are the names that the behaviour uses, which must all exist. */
export function planBehaviour(
  behaviour: IdleBehaviour,
  mentions: readonly Parameters<Mention>[],
  artwork: ReadonlyMap<string, number> = new Map(),
): Plan {
  if (!artwork?.get) throw invalid('expected a Map of seconds', ['artwork']);
  const layers = [[BODY, behaviour] as const, ...Object.entries(behaviour.layers ?? {})].map(
    ([name, layer]) => [name, expandPreset(layer)] as const,
  );
  const supplied: Record<string, number> = Object.fromEntries(
    artwork.size
      ? artwork
      : [behaviour, ...Object.values(behaviour.layers ?? {})].flatMap(presetClips),
  );
  verify(named(number()), supplied, ['artwork']);
  const clips = mapValues({ ...supplied, ...behaviour.clips }, (given, name): Clip => {
    const options: IdleClipOptions = typeof given === 'number' ? { seconds: given } : given;
    const seconds = options.seconds ?? lookUp('clip', supplied, name, ['clips', name]);
    return {
      ...options,
      seconds: Math.max(MIN_SECONDS, seconds),
      drawn: artwork.get(name) ?? seconds,
    };
  });
  const stage = { alert: { after: 0 }, ...behaviour.stages };
  const known = {
    clip: clips,
    layer: Object.fromEntries(layers),
    parameter: { ...behaviour.params, stage },
    stage,
  };
  for (const [name, path, kind] of mentions) lookUp<unknown>(kind, known[kind], name, path);
  const stages = Object.entries(stage).sort(
    ([, a], [, b]) => toRange(a.after)[0] - toRange(b.after)[0],
  );
  return {
    clips,
    stages,
    layers: layers.map(([name, layer]) => planLayer(name, layer, clips, stages)),
  };
}
