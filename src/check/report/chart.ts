import { markup, type Markup } from './markup.js';

/** In the units of a chart's view box. Names go in the margin on the left. */
export const LEFT = 150;
export const RIGHT = 890;
const WIDTH = 910;
const AXIS_HEIGHT = 24;
const MAX_LABEL_LENGTH = 22;

export function section(title: string, caption: string, body: Markup): Markup {
  return markup`<section><h2>${title}</h2><p class="caption">${caption}</p>${body}</section>`;
}

/** A chart with marks along the bottom, each a place and its label. */
export function chart(
  title: string,
  height: number,
  marks: readonly (readonly [number, string])[],
  body: Markup,
): Markup {
  const axis = marks.map(
    ([x, text]) =>
      markup`<path class="grid" d="M${x} 0V${height + 4}"/><text class="mark" x="${x}" y="${height + 18}">${text}</text>`,
  );
  const bottom = height + (marks.length ? AXIS_HEIGHT : 0);
  return markup`<svg role="img" aria-label="${title}" viewBox="0 0 ${WIDTH} ${bottom}">${axis}${body}</svg>`;
}

/** A name in the left margin. A long one keeps its end, where copies differ. */
export function label(name: string, y: number): Markup {
  const short = name.length > MAX_LABEL_LENGTH ? `…${name.slice(1 - MAX_LABEL_LENGTH)}` : name;
  return markup`<text class="name" x="${LEFT - 8}" y="${y + 4}">${short}</text>`;
}

export function placeOfTime(time: number, seconds: number): number {
  return LEFT + ((RIGHT - LEFT) * time) / seconds;
}

/** Marks at round times. */
export function timeMarks(seconds: number): [number, string][] {
  const decade = 10 ** Math.floor(Math.log10(seconds / 10));
  const step = decade * ([1, 2, 5].find((factor) => seconds / (factor * decade) <= 12) ?? 10);
  const times = Array.from({ length: Math.floor(seconds / step + 0.01) + 1 }, (_, at) => at * step);
  return times.map((time) => [placeOfTime(time, seconds), `${time} s`]);
}

/** The points of a line that runs across the chart through evenly spaced heights. */
export function across(heights: readonly number[]): Markup[] {
  return heights.map((y, at) => markup`${placeOfTime(at, heights.length - 1)},${y} `);
}
