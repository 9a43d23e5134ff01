import { readAsciiMap } from '../../nav/index.js';
import { createAgents, type AgentOptions, type Agents, type AgentsOptions } from '../index.js';

const EVEN = {
  openness: 0,
  conscientiousness: 0,
  extraversion: 0,
  agreeableness: 0,
  neuroticism: 0,
};

/** Tests write `at`, a point or a list of them, as short for `place`. */
function placed(kinds: Record<string, { at?: readonly unknown[] }> = {}) {
  const spelled = Object.entries(kinds).map(([name, { at = [], ...kind }]) => {
    const place = typeof at[0] === 'number' ? { at } : { points: at };
    return [name, at.length ? { ...kind, place } : kind];
  });
  return Object.fromEntries(spelled);
}

/** A world whose agent 0, `me`, has an even temper and stands at the origin, facing +x. */
export function worldOf(
  me: AgentOptions & { at?: readonly unknown[] },
  rest: Partial<AgentsOptions> = {},
) {
  const own = { at: [0, 0], facing: 0, speed: 1.5, personality: EVEN, ...me };
  const [agents, objects] = [{ me: own, ...rest.agents }, rest.objects].map(placed);
  return createAgents({ stepsPerSecond: 20, ...rest, agents, objects });
}

export const mapOf = (...rows: string[]) => readAsciiMap(rows.join('\n'));

/** A need that stays at `level` unless something is done about it. */
export const steady = (level: number, more = {}) => ({ start: level, seconds: 1e9, ...more });

export const STAND = { wait: 1e6 };

/** Gathers the names of one agent's events of one type. */
export function record(world: Agents, type = 'start', id = 0) {
  const names: string[] = [];
  world.on(type, ({ name, index }) => index === id && names.push(name));
  return names;
}

export const run = (world: Agents, seconds: number) => world.seek(world.time + seconds);

/** Steps until `done`, and fails if that takes longer than `seconds`. */
export function runUntil(world: Agents, done: () => unknown, seconds = 60) {
  const end = world.time + seconds;
  while (!done()) {
    if (world.time > end) throw new Error(`still waiting after ${seconds} s: ${world.why(0).text}`);
    world.step();
  }
}

export const kindsKnown = (world: Agents, id = 0) =>
  world
    .agent(id)
    .memories.map(({ kind }) => kind)
    .sort();
