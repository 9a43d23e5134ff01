/** The bounds, one axis at a time. */
import { Edge, Plan } from '../layout.js';
import type { f64, i32, Words } from './types.js';

export function clamp(value: f64, low: f64, high: f64): f64 {
  return value < low ? low : value > high ? high : value;
}

export function hasEdge(heap: Words, edge: Edge): boolean {
  return heap.int(Plan.Edge) === (edge as i32);
}

export function inBounds(heap: Words, value: f64, axis: i32): boolean {
  return value >= heap.float(Plan.Low + axis) && value <= heap.float(Plan.High + axis);
}

/** Brings a coordinate within a box that wraps. */
export function wrapped(heap: Words, value: f64, axis: i32): f64 {
  if (!hasEdge(heap, Edge.Wrap) || inBounds(heap, value, axis)) return value;
  const low = heap.float(Plan.Low + axis);
  const high = heap.float(Plan.High + axis);
  const laps = Math.floor((value - low) * heap.float(Plan.Frequency + axis));
  return clamp(value - laps * (high - low), low, high);
}

/** How long a coordinate that changes at `rate` takes to reach a seam, or Infinity. */
export function timeToSeam(heap: Words, value: f64, rate: f64, axis: i32): f64 {
  if (!hasEdge(heap, Edge.Wrap) || rate === 0) return Infinity;
  if (heap.float(Plan.Period + axis) === 0) return Infinity;
  return Math.max(0, (heap.float((rate > 0 ? Plan.High : Plan.Low) + axis) - value) / rate);
}

/** Where a coordinate that left by a seam comes back in. */
export function pastSeam(heap: Words, rate: f64, axis: i32): f64 {
  return heap.float((rate > 0 ? Plan.Low : Plan.High) + axis);
}
