import type { Picked } from 'astir/canvas';
import { clamp } from '../../src/core/math/scalar.js';
import type { Stage } from '../stage/stage.js';
import { part } from '../ui/dom.js';
import { showPanel } from '../ui/tabs.js';
import { WINDOW } from './history.js';
import { Inspection } from './inspection.js';

/** Milliseconds between updates: often enough to follow, seldom enough to read. */
const UPDATE_INTERVAL = 100;

/** Follows one copy of one actor, chosen on the stage or by name. */
export function setUpInspector(stage: Stage): void {
  const [actorField, copyField] = [part<'select'>('actor'), part<'input'>('copy')];
  const hiddenOverlays = new Set<string>();
  let inspection: Inspection | undefined;
  let outdated = false;

  const select = (wanted: Picked | undefined): void => {
    const { timeline } = stage;
    const actor = timeline?.scene.actors.find(({ id, count }) => id === wanted?.actor && count);
    const index = clamp(Math.round(wanted?.index ?? 0) || 0, 0, (actor?.count ?? 1) - 1);
    stage.selected = actor && { actor: actor.id, index };
    inspection?.dispose();
    inspection =
      timeline &&
      stage.selected &&
      new Inspection(timeline.scene, stage.selected, hiddenOverlays, () => stage.repaint());
    actorField.value = actor?.id ?? '';
    Object.assign(copyField, { value: String(index), max: String((actor?.count ?? 1) - 1) });
    part('copy-field').hidden = !actor || actor.count < 2;
    part('inspection').hidden = !inspection;
    part('inspect-hint').hidden = Boolean(inspection);
    if (inspection) timeline?.retrace(WINDOW);
    stage.repaint();
  };

  stage.overlays = () => inspection?.overlays() ?? [];
  stage.clicked.on((picked) => {
    select(picked);
    if (picked) showPanel('inspect');
  });
  stage.recast.on(() => {
    const { timeline } = stage;
    const actors = timeline?.scene.actors.filter(({ systems }) => systems.size) ?? [];
    actorField.replaceChildren(
      new Option('none', ''),
      ...actors.map(({ id }) => new Option(id, id)),
    );
    timeline?.stepped.on(() => inspection?.history.record());
    timeline?.rewritten.on(() => select(stage.selected));
    select(stage.selected);
  });
  stage.painted.on(() => (outdated = true));
  actorField.onchange = copyField.onchange = (): void =>
    select({ actor: actorField.value, index: copyField.valueAsNumber });
  setInterval(() => {
    if (!outdated || part('inspect').hidden) return;
    outdated = false;
    inspection?.update();
  }, UPDATE_INTERVAL);
}
