/**
 * The numbers that idle's choices and limits depend on. A seed's choices are promised to last, so
 * none may change.
 */

/** Seconds. Anything shorter could fill a step with endless events. */
export const MIN_SECONDS = 0.001;
export const MAX_SECONDS = 1e9;
/** Seconds. Sums of times differ by rounding. */
export const SLACK = 1e-7;
/** Seconds. A break that starts later than its booking by this much has waited, not been rounded. */
export const LATE = 1e-4;
/** Seconds: the least that a turn with nothing to play lasts. */
export const EMPTY_TURN = 0.1;
/** Seconds: the most that an overdue turn waits, so that copies disturbed together stay apart. */
export const STAGGER = 0.25;
/** A turn gets room at least once in this many of the slowest timed break's waits. */
export const TURN_ROOM_SPREAD = 4;
/** A timed break lets turns through while that delays it by this share of its range, on average. */
export const MAX_DRIFT = 1 / 15;
/** A timed break keeps to the seams between turns only if its range holds this many. */
export const MIN_SEAMS = 3;
/** The height of a bell curve three deviations out, where its middle is 1. */
export const BELL_END = 0.011109;
/** Of a hold or a stage's clip: above idling, and no higher than any interrupt. */
export const MIN_PRIORITY = 0.001;

/** On one layer. Booking takes time with the square of their number. */
export const MAX_BREAKS = 32;
/** That one clip can lead to, directly or not. They are followed by recursion. */
export const MAX_FOLLOW_UPS = 256;

/** Draws that a booking makes before it settles for a start that it did not draw. */
export const LOOSE_DRAWS = 24;
export const TIGHT_DRAWS = 4;
/** Events that may wait for a step, for each copy, before those never seen are dropped. */
export const MAX_WAITING_EVENTS = 256;

/** The timetable's search tries this many even steps across a break's range. */
export const GRID = 16;
/** Bookings that a search may try. Fewer with over four breaks. */
export const EFFORT_IN_SECONDS = 300;
export const EFFORT_IN_TURNS = 20_000;
