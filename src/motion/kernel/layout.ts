/**
 * The memory that the kernel and its twin share, counted in 4-byte words.
 *
 * A frame of a clip holds the joints in groups of four. A group has ten parts, as a pose does, each
 * with one number for each of its joints. A job tells of one copy: where the earlier frame of each
 * of its two clips starts, how far each is toward its next frame, the second clip's weight, and at
 * `JOB_MATRIX` where the copy stands.
 */
export const GROUP_WORDS = 40;
export const JOB_WORDS = 24;
export const JOB_MATRIX = 8;
export const SCRATCH_WORDS = 112;

export interface Layout {
  readonly count: number;
  readonly joints: number;
  readonly scratch: number;
  readonly parents: number;
  readonly jobs: number;
  readonly matrices: number;
  readonly frames: number;
}

export function frameWords(joints: number): number {
  return Math.ceil(joints / 4) * GROUP_WORDS;
}

/** Where the first of a joint's numbers lies within a frame. The others follow four words apart. */
export function laneOf(joint: number): number {
  return (joint >> 2) * GROUP_WORDS + (joint & 3);
}

export function layOut(count: number, joints: number): Layout {
  const jobs = SCRATCH_WORDS + Math.ceil(joints / 4) * 4;
  const matrices = jobs + count * JOB_WORDS;
  return {
    count,
    joints,
    scratch: 0,
    parents: SCRATCH_WORDS,
    jobs,
    matrices,
    frames: matrices + count * joints * 16,
  };
}
