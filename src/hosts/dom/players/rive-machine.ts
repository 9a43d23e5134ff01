import type { PlayerAdapter } from '../idle/adapter.js';
import { lengthOf, timelinesOf, type LoadedRive } from './rive-runtime.js';

/** Of an input that has no timeline of its name. */
const DEFAULT_SECONDS = 1;

/** `isHappy`, `Happy` and `happy` are one name. */
function plain(name: string): string {
  return name
    .replace(/^is(?=[A-Z_ -])/, '')
    .replace(/[\s_-]/g, '')
    .toLowerCase();
}

/**
 * A trigger fires as its clip starts, and a flag is on while its clip plays. What the machine does by
 * itself is the clip `default`.
 */
export function driveStateMachine(
  rive: LoadedRive,
): Pick<PlayerAdapter, 'clips' | 'show' | 'release'> {
  const machines = rive.animator.stateMachines;
  const inputs = machines.flatMap((machine) => machine.inputs);
  const lengths = new Map(
    [...timelinesOf(rive)].map(([name, each]) => [plain(name), lengthOf(each)]),
  );
  const clips = new Map([['default', DEFAULT_SECONDS]]);
  for (const { name, value } of inputs) {
    if (typeof value !== 'number') clips.set(name, lengths.get(plain(name)) || DEFAULT_SECONDS);
  }
  /** Nothing while it is not being driven. */
  let speed: number | undefined;
  /** What each input was last given. It is left alone otherwise, as the machine may set it too. */
  const given = new Map<string, number | boolean>();
  for (const machine of machines) {
    const advance = machine.advanceAndApply.bind(machine);
    machine.advanceAndApply = (seconds): unknown => advance(seconds * (speed ?? 1));
  }
  return {
    clips,
    show({ layers, params, speed: wanted }): void {
      if (!rive.artboard) return;
      const playing = layers.flatMap((pose) => (pose?.cause ? pose : []));
      for (const input of inputs) {
        const { name, value } = input;
        const pose = playing.find(({ clip }) => clip === name);
        if (value === undefined) {
          if (pose?.isNew) input.fire();
          continue;
        }
        const param = Object.hasOwn(params, name) ? params[name] : undefined;
        if (typeof param === 'string' || (param === undefined && !pose && !given.has(name)))
          continue;
        const next = typeof value === 'number' ? Number(param) : Boolean(pose ?? param);
        if (next !== given.get(name)) given.set(name, (input.value = next));
      }
      const wasRunning = speed === undefined ? undefined : speed > 0;
      speed = wanted;
      if (wanted > 0 !== wasRunning) rive[wanted > 0 ? 'play' : 'pause']();
    },
    release(): void {
      if (rive.artboard) rive.pause();
      speed = undefined;
      given.clear();
    },
  };
}
