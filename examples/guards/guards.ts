import { createAgents } from 'astir/agents';
import { createNavMesh } from 'astir/nav/mesh';
import { bindAgents, trianglesOf } from 'astir/three';
import { BENCHES, GATE, POSTS, level, model, player, scene } from './stage.js';
import { onKey, showDoor, steer } from './stage.js';

const doors = { gate: { ...GATE, shutsAfter: 1 } };
const mesh = await createNavMesh({ ...trianglesOf(level), doors });
const chase = { when: { any: [{ sees: 'player' }, { hears: 'player' }] }, go: 'player', pace: 1.7 };
const behaviour = {
  sequence: [{ patrol: POSTS, times: 1 }, { use: 'bench' }],
  interrupts: [chase],
};
export const keep = createAgents({
  map: mesh,
  bodies: { player },
  objects: { bench: { place: { points: BENCHES }, action: 'sit', slots: 2, seconds: [8, 16] } },
  agents: { guard: { place: { points: POSTS }, knows: ['bench'], behaviour } },
});
bindAgents(keep, scene, model);
bindAgents(keep, scene, model, { kind: 'player', create: () => player });
onKey('l', () => mesh.setDoor('gate', mesh.door('gate') === 'locked' ? 'shut' : 'locked'));

export function update(seconds: number): void {
  player.position.set(...mesh.moveAlong(player.position.toArray(), steer(seconds)));
  keep.advance(seconds);
  showDoor(mesh.door('gate'), seconds);
}
