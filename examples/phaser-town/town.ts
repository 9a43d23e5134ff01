import { createAgents } from 'astir/agents';
import { readAsciiMap } from 'astir/nav';
import { bindAgents } from 'astir/phaser';
import { LEGEND, PLAN, TILE } from './plan.js';
import type { TownScene } from './scene.js';

const routine = { 7: { use: 'field' }, 13: 'drives', 18: { use: 'bench' }, 21: { use: 'house' } };
const greet = { when: { sees: 'player', within: 30 }, play: 'wave', cooldown: 20 };
const life = { owns: ['house', 'field'], knows: ['stall', 'bench'], needs: { hunger: 200 } };

export function populate(scene: TownScene): void {
  const town = createAgents({
    map: readAsciiMap(PLAN, { cellSize: TILE, legend: LEGEND }),
    clock: { day: 300 },
    bodies: { player: scene.player },
    agents: { folk: { count: 10, ...life, behaviour: { routine, interrupts: [greet] } } },
    objects: {
      house: { indoors: true, solid: [48, 48], action: 'sleep' },
      stall: { solid: [48, 16], action: 'eat', satisfies: { hunger: 1 }, slots: 4 },
      field: { action: 'work' },
      bench: { action: 'sit', slots: 4 },
    },
  });
  bindAgents(town, scene, 'folk0', { kind: ['folk', 'player'], create: scene.dress });
  scene.onFrame = (seconds) => (town.advance(seconds), scene.showTime(town.clock));
  scene.explain = (id) => town.why(id).text;
  scene.saves = { write: () => town.snapshot(), read: (save) => town.restore(save) };
}
