import * as v from 'valibot';
import type { Ambient } from '../../../ambient/ambient.js';
import { anchorOf } from '../../../ambient/bend.js';
import { createAmbient } from '../../../ambient/create.js';
import { withHelp } from '../../../ambient/help.js';
import { layersSchema, withDefaultLayers, type Settings } from '../../../ambient/schema.js';
import type { Look } from '../../../core/draw/drawing.js';
import { clamp } from '../../../core/math/scalar.js';
import { parseOptions } from '../../../core/options/parse.js';
import { list, point, text, type Point } from '../../../core/options/schema.js';
import { unknownName } from '../../../core/options/suggest.js';
import type { InputHandler, System } from '../../../core/sim/system.js';
import type { Block, BlockContext } from '../../block.js';
import { DEFAULT_STAGE } from '../../bounds.js';

/** What grows is a reed, what sways or hangs is a lamp, and the rest glow.
 * The look of a system underneath comes first. */
function lookOf(settings: Settings, { actor, stage }: BlockContext): Look {
  const height = actor.dimensions === 3 ? 3 : (stage ?? DEFAULT_STAGE).height;
  const { sway, drift } = settings;
  const anchor = anchorOf(settings);
  if (anchor === 'foot') return { shape: 'reed', color: '#2f4a3c', size: height / 3 };
  if (sway || anchor === 'hook') return { shape: 'lamp', color: '#ffb85c', size: height / 3 };
  return { shape: 'glow', color: '#ffe08a', size: height / (drift ? 45 : 15) };
}

/** Each source of parallax is an input, which only the actors that follow it act on. The pointer also pushes. */
function viewInputs(ambient: Ambient, context: BlockContext): Record<string, InputHandler> {
  const { width, height } = context.stage ?? DEFAULT_STAGE;
  const follow =
    (source: string): InputHandler =>
    (value) => {
      const at = parseOptions(v.nullable(point()), value, [source]);
      const { parallax, bend } = ambient.field.state.settings;
      const across = (place: number, size: number): number => clamp((2 * place) / size - 1, -1, 1);
      const isPointer = source === 'pointer';
      const view: Point | null =
        at && isPointer ? [across(at[0], width), across(at[1], height)] : at;
      return () => {
        if (isPointer) ambient.push(bend ? at : null);
        if (parallax && parallax.from === source) ambient.setView(view ?? [0, 0]);
      };
    };
  return { pointer: follow('pointer'), scroll: follow('scroll'), camera: follow('camera') };
}

/** What bends takes its hook from a lamp's look, and its length from any look. */
function fitted(settings: Settings, look: Look | undefined): Settings {
  if (!settings.bend || !look) return settings;
  const hook = look.shape === 'lamp' && ({ anchor: 'hook' } as const);
  return { ...settings, bend: { ...hook, length: look.size, ...settings.bend } };
}

/** Gives every copy of the actors named, and where it is. */
function bodiesOf(ids: readonly string[], { actors }: BlockContext): () => [string, Point][] {
  const pushers = ids.map((id, at) => {
    const actor = actors.get(id);
    if (!actor) throw unknownName('actor', id, actors.keys(), { path: ['pushedBy', at] });
    return actor;
  });
  const place = new Float64Array(3);
  return () =>
    pushers.flatMap((actor) =>
      Array.from({ length: actor.count }, (_, index): [string, Point] => {
        actor.locate(index, place);
        return [`${actor.id}.${index}`, [place[0], place[1], place[2]]];
      }),
    );
}

export const block: Block<Settings & { readonly pushedBy?: readonly string[] }> = {
  schema: layersSchema({ pushedBy: [list(text())] }, withHelp),
  create({ pushedBy, ...options }, context): System {
    const { actor, seed, stepsPerSecond, limits, wind } = context;
    const { homes: positions, dimensions } = actor;
    const given = withDefaultLayers(options);
    const settings = fitted(given, actor.dressed ? actor.look : lookOf(given, context));
    const setup = { positions, dimensions, seed, stepsPerSecond, limits, wind };
    const ambient = createAmbient({ ...settings, ...setup });
    return Object.assign(ambient, {
      inScene: true,
      otherBodies: pushedBy && bodiesOf(pushedBy, context),
      look: lookOf(settings, context),
      inputs: { ...ambient.inputs, ...viewInputs(ambient, context) },
    });
  },
};
