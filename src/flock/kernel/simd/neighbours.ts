/** Separation, alignment and cohesion. Each boid counts itself among its neighbours. */
import { Edge, JITTER, MAX_NEAREST, Plan, Request, Sight } from '../layout';
import { CANDIDATE_BYTES, keepAcrossSeam, keepInReach } from './candidates';
import { Runs } from './grid';
import { Group } from './group';
import { Heap, Scratch, Thread } from './memory';
import { rankSeen, seesAsBefore, sumRules } from './sums';
import { Lanes } from './vector';

const SUM = -1;

function consume(end: usize, job: i32): void {
  if (job == SUM) sumRules(end);
  else rankSeen(end, job);
}

/** Sums, or ranks for one rule, every boid in reach. The list is used up whenever it fills. */
function scan(job: i32): void {
  const start = Thread.scratch + Scratch.Candidates;
  const limit = Thread.scratch + Scratch.Output - CANDIDATE_BYTES;
  const wraps = Runs.crossSeam && Heap.int(Plan.Edge) == Edge.Wrap;
  let end = start;
  for (let run = Runs.start; run < Runs.end; run += 8) {
    const last = load<usize>(run, 4);
    for (let from = load<usize>(run); from < last;) {
      const to = min(last, from + 2048);
      if (end + (to - from) * (CANDIDATE_BYTES >> 5) > limit) {
        consume(end, job);
        end = start;
      }
      end = wraps ? keepAcrossSeam(from, to, end) : keepInReach(from, to, end);
      from = to;
    }
  }
  consume(end, job);
}

/** Sets a rule's radius for each lane: as given, or drawn in to its k-th nearest neighbour. */
function chooseRadius(rule: i32): void {
  const at = Thread.scratch + Scratch.Radii + (rule << 4);
  const radius = Heap.lanes(Plan.Sights + rule * Sight.Words + Sight.RadiusSquared);
  const nearest = min(Heap.int(Plan.Nearest), MAX_NEAREST);
  v128.store(at, radius);
  if (nearest <= 0) return;
  const closest = Thread.scratch + Scratch.Closest;
  if (!rule || !seesAsBefore(rule)) {
    for (let rank = 0; rank <= nearest; rank++) v128.store(closest + (rank << 4), radius);
    scan(rule);
  }
  v128.store(at, v128.load(closest + (nearest << 4)));
}

function seenBy(rule: i32): v128 {
  return f32x4.convert_i32x4_s(v128.load(Thread.scratch + Scratch.Counts + (rule << 4)));
}

function gainOf(rule: i32): v128 {
  return Heap.lanes(Plan.Sights + rule * Sight.Words + Sight.Gain);
}

function gainOfMean(rule: i32): v128 {
  return f32x4.div(gainOf(rule), f32x4.pmax(f32x4.sub(seenBy(rule), Lanes.of(1)), Lanes.of(1)));
}

export function flockTogether(): void {
  for (let rule = 0; rule <= Request.Cohesion; rule++) {
    inline.always(chooseRadius(rule));
    Group.request(rule).clear();
    v128.store(Thread.scratch + Scratch.Counts + (rule << 4), i32x4.splat(0));
  }
  scan(SUM);
  const crowded = f32x4.gt(seenBy(Request.Separation), Lanes.of(1));
  const parts = v128.and(crowded, f32x4.gt(gainOf(Request.Separation), Lanes.of(0)));
  const jitter = Group.spare(0).noise(Lanes.mix(Group.id));
  Group.request(Request.Separation)
    .scale(gainOf(Request.Separation))
    .addScaled(jitter, v128.and(Lanes.of(JITTER), parts));
  Group.request(Request.Alignment)
    .addScaled(Group.velocity, f32x4.neg(seenBy(Request.Alignment)))
    .scale(gainOfMean(Request.Alignment));
  Group.request(Request.Cohesion).scale(gainOfMean(Request.Cohesion));
}
