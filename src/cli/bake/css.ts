import { Ambient } from '../../ambient/ambient.js';
import type { Field } from '../../ambient/field.js';
import { keysOf } from '../../ambient/keyframes.js';
import { AstirError, quote } from '../../core/error.js';
import { easing, tracksOf } from '../../hosts/dom/ambient/tracks.js';
import type { Scene } from '../../scene/scene.js';
import { loopedPose, loopLength } from './css-loop.js';

export interface CssOptions {
  /** About how long each loop is. */
  readonly seconds: number;
  /** By default, every actor with ambient motion. */
  readonly actor?: string | undefined;
}

/** A style sheet, made a piece at a time so that memory does not grow with the scene. */
export interface BakedCss {
  readonly elements: number;
  readonly warnings: readonly string[];
  pieces(): Iterable<string>;
}

interface Subject {
  readonly id: string;
  readonly counted: boolean;
  readonly field: Field;
}

/** Any text as a CSS identifier. */
function escape(name: string): string {
  return name.replace(/^[\d-]|[^\w-]/gu, (mark) => `\\${mark.codePointAt(0)?.toString(16)} `);
}

const trim = (value: number, places: number): number => Number(value.toFixed(places));
const short = (value: number): number => trim(value, 4);

/**
 * These are layered and have no specificity, so that an origin of the page's own wins; any rule
 * would beat an attribute. An SVG shape would turn and swell about the picture's corner. One with
 * a `transform` is left alone, since a new origin would apply to that too.
 */
function anchorRules(field: Field, selector: string): string[] {
  if (!field.moves(['rotation', 'scale'])) return [];
  const turns = field.moves(['rotation']);
  const rule = (also: string, style: string): string =>
    `@layer astir { :where(${selector}):where(${also}:not([transform], [transform-origin])) { ${style} } }`;
  return [
    rule('svg *', 'transform-box: fill-box; transform-origin: center;'),
    ...(turns ? [rule('', 'transform-origin: top;')] : []),
  ];
}

function warningsOf({ id, field }: Subject, seconds: number): string[] {
  const { sway, breathe, drift, rarely = {}, parallax } = field.state.settings;
  const slowest = Math.max(
    ...[sway, breathe, drift].map((layer) => (layer ? layer.period[1] : 0)),
    ...Object.values(rarely).map((event) => (event ? event.seconds[1] : 0)),
  );
  const slow = `${quote(id)} has motion that takes up to ${slowest} s to come round, which loops of about ${seconds} s cut short. Raise --seconds`;
  return [
    ...(parallax ? [`the parallax of ${quote(id)} needs script, and is left out`] : []),
    ...(slowest > seconds ? [slow] : []),
  ];
}

function rulesOf({ id, counted, field }: Subject, index: number, seconds: number): string {
  const name = counted ? `${id}-${index}` : id;
  const loops = tracksOf(field).map(([property, aspects, format]) => {
    const length = trim(loopLength(field, index, aspects, seconds), 3);
    const keys = keysOf(field, aspects, loopedPose(field, index, aspects, length), 0, length);
    const frames = keys.map(([time, values, handles]) => {
      const timing = `animation-timing-function:${easing([short(handles[0]), short(handles[1])])}`;
      return `${trim((100 * time) / length, 4)}%{${property}:${format(values.map(short))};${timing}}`;
    });
    // The doubled dash keeps the copy `a-1` of `a` apart from an actor called `a-1`.
    const title = escape(`astir-${id}--${index}-${property}`);
    return { use: `${title} ${length}s infinite`, body: `${title} {${frames.join('')}}` };
  });
  const child = counted ? `, .${escape(id)} > :nth-child(${index + 1})` : '';
  const selector = `.${escape(name)}${child}`;
  return [
    ...anchorRules(field, selector),
    `${selector} { animation: ${loops.map(({ use }) => use).join(', ')}; }`,
    ...loops.map(({ body }) => `@keyframes ${body}`),
    '',
  ].join('\n');
}

function subjectsOf(scene: Scene, only: string | undefined): Subject[] {
  return (only === undefined ? scene.actors : [scene.actor(only)]).flatMap(({ id, systems }) => {
    const system = systems.get('ambient');
    const counted = scene.description.actors[id].count !== undefined;
    if (!(system instanceof Ambient)) return [];
    return [{ id, counted: counted || system.count !== 1, field: system.field }];
  });
}

/**
 * A scene's ambient motion as plain CSS. Each element loops at a length of its own, so the whole
 * does not repeat. Those who prefer reduced motion get none of it.
 */
export function bakeCss(scene: Scene, { seconds, actor }: CssOptions): BakedCss {
  const found = subjectsOf(scene, actor);
  const subjects = found.filter(({ field }) => tracksOf(field).length);
  if (!subjects.length) {
    const who = actor === undefined ? 'no actor has' : `${quote(actor)} does not have`;
    const reason = `${who} an ambient block that CSS can hold: sway, breathe, drift or rarely`;
    throw new AstirError('unsupported', reason);
  }
  return {
    elements: subjects.reduce((sum, { field }) => sum + field.count, 0),
    warnings: found.flatMap((subject) => warningsOf(subject, seconds)),
    *pieces(): Iterable<string> {
      yield '@media (prefers-reduced-motion: no-preference) {\n';
      for (const subject of subjects) {
        for (let index = 0; index < subject.field.count; index++) {
          yield rulesOf(subject, index, seconds);
        }
      }
      yield '}\n';
    },
  };
}
