import * as v from 'valibot';
import type { Ambient } from '../../../ambient/ambient.js';
import { createAmbient } from '../../../ambient/create.js';
import { withHelp } from '../../../ambient/help.js';
import { layersSchema, withDefaultLayers, type Settings } from '../../../ambient/schema.js';
import type { Look } from '../../../core/draw/drawing.js';
import { clamp } from '../../../core/math/scalar.js';
import { parseOptions } from '../../../core/options/parse.js';
import { point } from '../../../core/options/schema.js';
import type { InputHandler, System } from '../../../core/sim/system.js';
import type { Block, BlockContext } from '../../block.js';
import { DEFAULT_STAGE } from '../../bounds.js';

/** What sways is a lamp, and the rest glow. The look of a system underneath comes first. */
function lookOf({ sway, drift }: Settings, { actor, stage }: BlockContext): Look {
  const height = actor.dimensions === 3 ? 3 : (stage ?? DEFAULT_STAGE).height;
  if (sway) return { shape: 'lamp', color: '#ffb85c', size: height / 3 };
  return { shape: 'glow', color: '#ffe08a', size: height / (drift ? 45 : 15) };
}

/** Each source of parallax is an input, which only the actors that follow it act on. */
function viewInputs(ambient: Ambient, context: BlockContext): Record<string, InputHandler> {
  const { width, height } = context.stage ?? DEFAULT_STAGE;
  const follow =
    (source: string): InputHandler =>
    (value) => {
      const at = parseOptions(v.nullable(point()), value, [source]);
      const { parallax } = ambient.field.state.settings;
      if (!parallax || parallax.from !== source) return undefined;
      if (!at || source !== 'pointer') return () => ambient.setView(at ?? [0, 0]);
      const across = (place: number, size: number): number => clamp((2 * place) / size - 1, -1, 1);
      return () => ambient.setView([across(at[0], width), across(at[1], height)]);
    };
  return { pointer: follow('pointer'), scroll: follow('scroll'), camera: follow('camera') };
}

export const block: Block<Settings> = {
  schema: layersSchema({}, withHelp),
  create(options, context): System {
    const { actor, seed, stepsPerSecond, limits } = context;
    const { homes: positions, dimensions } = actor;
    const settings = withDefaultLayers(options);
    const setup = { positions, dimensions, seed, stepsPerSecond, limits };
    const ambient = createAmbient({ ...settings, ...setup });
    return Object.assign(ambient, {
      inScene: true,
      look: lookOf(settings, context),
      inputs: { ...ambient.inputs, ...viewInputs(ambient, context) },
    });
  },
};
