import { createLayer, type Layer, type Tell } from './layer.js';
import type { Plan } from './plan.js';
import { rngOf, stageDue, Stream, type CopyState } from './state.js';

/** The rules that join the layers, applied to one copy at a time. */
export interface Character {
  readonly layers: readonly Layer[];
  /** Turns to a copy. */
  select(copy: CopyState): void;
  /** Plays out a step that ends at this time. */
  runUntil(end: number): void;
  /** Ends its time alone. */
  wake(): void;
}

export function createCharacter(plan: Plan, tell: Tell): Character {
  const layers = plan.layers.map((_, place) => createLayer(plan, place, tell));
  // From the body up and back down, since a change in one layer can free or claim any other.
  const sweep = [...layers, ...layers.slice(0, -1).reverse()];
  let copy: CopyState;

  const enterStage = (stage: number): void => {
    const { name, enter = '', still } = plan.stages[stage];
    const [body] = copy.layers;
    copy.stage = stage;
    copy.params = { ...copy.params, stage: name };
    body.enter = copy.speed ? enter : '';
    if (still) body.mayFollowUp = false;
    layers[0].hurry();
    if (!stage) copy.patience = rngOf(body, Stream.STAGE)();
    tell({ time: copy.time, index: copy.index, type: 'stage', name });
  };

  return {
    layers,
    select(chosen): void {
      copy = chosen;
      for (const layer of layers) layer.select(copy);
    },
    runUntil(end): void {
      for (const { spans } of copy.layers) spans.length = 1;
      for (;;) {
        for (const layer of sweep) layer.settle();
        const dues = layers.map((layer) => layer.due());
        copy.due = Math.max(copy.time, Math.min(stageDue(plan, copy), ...dues));
        if (copy.due > end) return;
        copy.time = copy.due;
        const layer = layers[dues.indexOf(copy.due)] as Layer | undefined;
        if (layer) layer.act();
        else enterStage(copy.stage + 1);
      }
    },
    wake(): void {
      copy.alone = copy.time;
      if (copy.stage) enterStage(0);
    },
  };
}
