/** The stage's measures, and small builders of SVG. */
import { Random } from '../../../src/core/math/random.js';

export const WIDTH = 960;
export const HEIGHT = 540;
export const SHORE = 392;
export const WALL = 468;
export const SUN = 356;
export const NIGHT = '#1d1530';
export const random = new Random('dusk');

type Attributes = Readonly<Record<string, string | number>>;

const short = (value: number): string => String(Math.round(value * 100) / 100);
export const many = (count: number, make: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => make(index)).join('');

export function tag(name: string, attributes: Attributes, content = ''): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === 'number' ? short(value) : value}"`,
  );
  return `<${name}${pairs.join('')}${content ? `>${content}</${name}>` : '/>'}`;
}

export function path(strings: TemplateStringsArray, ...values: number[]): string {
  return String.raw(strings, ...values.map(short));
}

export function gradient(
  id: string,
  kind: 'linear' | 'radial',
  stops: [number, string, number?][],
): string {
  const content = stops.map(([offset, color, opacity = 1]) =>
    tag('stop', { offset, 'stop-color': color, 'stop-opacity': opacity }),
  );
  return tag(
    `${kind}Gradient`,
    kind === 'linear' ? { id, x2: 0, y2: 1 } : { id },
    content.join(''),
  );
}
