import { expect, test } from 'vitest';
import { createScene } from '../../index.js';

test.each([
  ['on a stage', { stage: { width: 960, height: 540 } }, {}],
  ['with no stage', {}, {}],
  ['in 3D', {}, { post: { place: { at: [0, 0, 0] } } }],
])('with no map, ground is in proportion to the agents %s', async (_, keys, others) => {
  for (const count of [400, 2000]) {
    const actors = { ...others, folk: { count, agent: { behaviour: 'wander' } } };
    const scene = await createScene({ version: 1, ...keys, actors });
    const { bounds, unit } = scene.actor('folk').systems.get('agent').world.population.layout;
    const side = (axis) => (bounds[1].at(axis) - bounds[0].at(axis)) / unit;
    expect((side(0) * side(-1)) / count).toBeCloseTo(2, 1);
  }
});
