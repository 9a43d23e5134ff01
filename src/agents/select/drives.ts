import { formatPath, type OptionPath } from '../../core/error.js';
import type { Mind } from '../mind.js';
import type { Need } from '../species.js';
import type { DrivesOptions } from './behaviour.js';
import { choicesFor, emergencyOf, isPossible, leaningOf, nearnessOf } from './choices.js';
import { SEARCH, SEARCH_WORTH, serves, worthOf, type Choice } from './choices.js';
import type { Builder, Node, Reasons } from './node.js';

/** Stand-ins for the index of a choice. */
const SEARCHING = -1;
const AT_LEISURE = -2;
/** Seconds for which any choice is kept, short of an emergency or an invitation. */
const LEAST_STAY = 5;
/** Seconds before a choice that failed is weighed again. */
const SETBACK = 4;
/** Added to the score of a talk that another agent asks for. */
const COURTESY = 0.25;

interface Bid {
  readonly index: number;
  readonly score: number;
  /** The weight of the critical need that it serves, or 0. */
  readonly emergency: number;
}

interface Progress {
  /** As it stood when chosen: meeting a need must not weaken the resolve to meet it. */
  bid?: Bid;
  /** Seconds since then. */
  held?: number;
  child?: object;
}

const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** Chooses by need, and sticks to its choice. */
export class Drives implements Node<Progress> {
  readonly name = 'drives';
  readonly #choices: readonly Choice[];
  readonly #keys: readonly string[];
  readonly #remedies: readonly (readonly [need: Need, choices: readonly Choice[]])[];
  readonly #leisure: Node;
  readonly #commitment: number;
  readonly #threshold: number;

  constructor(options: DrivesOptions, builder: Builder, path: OptionPath) {
    const { needs } = builder.species;
    const usual = needs.size ? { random: ['wander', 'wander', 'idle'] } : 'idle';
    const choices = choicesFor(builder, options.options ?? {}, [...path, 'options']);
    this.#choices = choices;
    this.#keys = choices.map((_, index) => formatPath([...path, index]));
    this.#remedies = [...needs.values()].map((need) => [
      need,
      choices.filter((choice) => serves(choice, need)),
    ]);
    this.#leisure = builder.node(options.otherwise ?? usual, [...path, 'otherwise']);
    this.#commitment = options.commitment ?? 3;
    this.#threshold = options.threshold ?? 0.15;
  }

  tick(mind: Mind, progress: Progress): ReturnType<Node['tick']> {
    progress.held = progress.bid ? (progress.held ?? 0) + mind.elapsed : 0;
    const best = this.#best(mind);
    if (!progress.bid || this.#displaces(best, progress.bid, progress.held, mind)) {
      Object.assign(progress, { bid: best, held: 0, child: {} });
    } else if (best.index === progress.bid.index && best.emergency > progress.bid.emergency) {
      progress.bid = best;
    }
    const { index } = progress.bid as Bid;
    const status = this.#nodeAt(index).tick(mind, progress.child as object);
    if (status === 'failed' && index >= 0) mind.pause(this.#keys[index], SETBACK);
    // A walk in search of something goes on from place to place until there is better to do.
    if (status === 'done' && index === SEARCHING && best.index === SEARCHING) {
      return SEARCH.tick(mind, (progress.child = {}));
    }
    return status;
  }

  explain(mind: Mind, { bid, child }: Progress, reasons: Reasons): void {
    const chosen = bid?.index;
    this.#choices.forEach((choice, index) => {
      const running = index === chosen;
      const score = running ? (bid as Bid).score : this.#score(index, mind, 0);
      const reason = this.#reasonFor(choice, mind, running);
      reasons.options.push({ name: choice.name, score, chosen: running, reason });
    });
    const lacking = this.#unmet(mind);
    if (lacking || chosen === SEARCHING) {
      reasons.options.push({
        name: SEARCH.name,
        score: lacking ? SEARCH_WORTH * mind.urgency(lacking) : 0,
        chosen: chosen === SEARCHING,
        reason: lacking ? `it knows of nothing free for ${lacking.name}` : 'it has not yet stopped',
      });
    }
    reasons.options.push({
      name: 'leisure',
      score: this.#threshold,
      chosen: chosen === AT_LEISURE,
      reason: 'when nothing presses',
    });
    if (bid?.emergency) reasons.trail.push('an emergency');
    if (bid && child) this.#nodeAt(bid.index).explain?.(mind, child, reasons);
  }

  #nodeAt(index: number): Node {
    if (index >= 0) return this.#choices[index].node;
    return index === SEARCHING ? SEARCH : this.#leisure;
  }

  /** 0 if it cannot be done, or cannot reach `least`. */
  #score(index: number, mind: Mind, least: number): number {
    const choice = this.#choices[index];
    const invited = choice.social && mind.state.invitation;
    const courtesy = invited ? COURTESY * leaningOf(choice, mind) : 0;
    const worth = Math.max(0, worthOf(choice, mind) + courtesy);
    if (worth < least || mind.isPaused(this.#keys[index])) return 0;
    if (!choice.find) return isPossible(choice, mind) ? worth : 0;
    const memory = choice.find(mind);
    return memory ? worth * nearnessOf(memory, mind) : 0;
  }

  /** The most urgent need worth a search: nothing that the agent knows of can meet it now. */
  #unmet(mind: Mind): Need | undefined {
    let unmet: Need | undefined;
    let most = this.#threshold / SEARCH_WORTH;
    for (const [need, remedies] of this.#remedies) {
      const urgency = mind.urgency(need);
      if (urgency <= most || (remedies.length && !remedies.some(({ find }) => find))) continue;
      if (!remedies.some((choice) => isPossible(choice, mind))) [unmet, most] = [need, urgency];
    }
    return unmet;
  }

  /** Any remedy for a critical need outranks everything else, whatever the mood or the distance. */
  #best(mind: Mind): Bid {
    let best: Bid = { index: AT_LEISURE, score: this.#threshold, emergency: 0 };
    for (let index = 0; index < this.#choices.length; index++) {
      const choice = this.#choices[index];
      const emergency = emergencyOf(choice, mind);
      if (emergency < best.emergency) continue;
      const outranks = emergency > best.emergency;
      if (outranks && (mind.isPaused(this.#keys[index]) || !isPossible(choice, mind))) continue;
      const score = this.#score(index, mind, outranks ? 0 : best.score);
      if (outranks || score > best.score) best = { index, score, emergency };
    }
    const unmet = best.emergency ? undefined : this.#unmet(mind);
    const score = unmet ? SEARCH_WORTH * mind.urgency(unmet) : 0;
    return score > best.score ? { index: SEARCHING, score, emergency: 0 } : best;
  }

  #displaces(rival: Bid, holder: Bid, held: number, mind: Mind): boolean {
    if (rival.index === holder.index || rival.index === AT_LEISURE) return false;
    if (rival.emergency || holder.emergency) return rival.emergency > holder.emergency;
    if (holder.index < 0) {
      const invited = this.#choices[rival.index]?.social && mind.state.invitation !== null;
      return held >= LEAST_STAY || invited === true;
    }
    const resolve = 1 + (this.#commitment - 1) * (1 + 0.5 * mind.personality.conscientiousness);
    return rival.index >= 0 && held >= LEAST_STAY && rival.score > holder.score * resolve;
  }

  #reasonFor(choice: Choice, mind: Mind, running: boolean): string {
    const parts = choice.effects
      .filter(([, amount]) => amount > 0)
      .map(([{ name }]) => `${name} is at ${percent(mind.needs[name])}`);
    const leaning = leaningOf(choice, mind);
    if (Math.abs(leaning - 1) >= 0.1) parts.push(`temper makes it ${leaning.toFixed(1)} times as good`);
    if (!running && !isPossible(choice, mind)) parts.push(`but ${choice.lack}`);
    return parts.join(', ') || 'for its own sake';
  }
}
