/** What became of each part of a save. Entries read as `lamps.ambient` or `folk.agent: copies 4 to 7`. */
export interface RestoreReport {
  /** Went on from where it was. */
  readonly kept: readonly string[];
  /** Is not in the save, and started afresh. */
  readonly fresh: readonly string[];
  /** Was in the save, and has no place in what there is now. */
  readonly dropped: readonly string[];
  /** Was kept, and changed to fit: moved out of a wall, or its clip ended. */
  readonly adjusted: readonly string[];
}

type Outcome = keyof RestoreReport;
const OUTCOMES = ['kept', 'fresh', 'dropped', 'adjusted'] as const;

/** One restore of one system: what it needs to know, and where it tells what it did. */
export class Restoring {
  /** The step from which it goes on. */
  readonly steps: number;
  /** Steps now for each step in the save, which is 1 unless `stepsPerSecond` was edited. */
  readonly stepRatio: number;
  /**
   * Whether the options, or those of one actor, are known to differ from those that the save was
   * made under. Only version 1 needs this, as it saved options and changes by `set` as one.
   */
  readonly isEdited: (actor?: string) => boolean;
  readonly report: Readonly<Record<Outcome, string[]>> = {
    kept: [],
    fresh: [],
    dropped: [],
    adjusted: [],
  };

  constructor(steps: number, stepRatio = 1, isEdited: Restoring['isEdited'] = () => false) {
    this.steps = steps;
    this.stepRatio = stepRatio;
    this.isEdited = isEdited;
  }

  /** `what` names a part in the user's words, such as `the layer "eyes"`. */
  note(outcome: Outcome, what: string): void {
    this.report[outcome].push(what);
  }

  /** For one of several systems that are restored together. Give it to `include` if that works. */
  forPart(isEdited: Restoring['isEdited'] = this.isEdited): Restoring {
    return new Restoring(this.steps, this.stepRatio, isEdited);
  }

  /** Takes in what a part noted, under its name. */
  include(name: string, part: Restoring): void {
    for (const outcome of OUTCOMES)
      for (const what of part.report[outcome]) this.note(outcome, `${name}: ${what}`);
  }

  /** Notes the copies that are new or gone, where a count has changed. */
  noteCopies(saved: number, now: number): void {
    const [first, last] = [Math.min(saved, now), Math.max(saved, now) - 1];
    const copies = first === last ? `copy ${first}` : `copies ${first} to ${last}`;
    if (saved !== now) this.note(now > saved ? 'fresh' : 'dropped', copies);
  }
}
