/** Finds the clips of a four- or eight-direction sheet by their names. */

type Way = readonly [x: number, y: number];

/** A clip as it is seen from one side. */
export interface DirectedClip {
  readonly name: string;
  /** Whether it is to be shown left for right. */
  readonly isMirrored: boolean;
  /** On the screen, with y down. */
  readonly way: Way;
}

function named(words: string, way: Way): [word: string, way: Way][] {
  return words.split(' ').map((word) => [word, way]);
}

const UPRIGHT = [...named('up north back u n', [0, -1]), ...named('down south front d s', [0, 1])];
const ACROSS = [...named('left west l w', [-1, 0]), ...named('right east side r e', [1, 0])];
const WAYS = new Map([
  ...UPRIGHT,
  ...ACROSS,
  ...UPRIGHT.flatMap(([first, [, y]]) =>
    ACROSS.flatMap(([last, [x]]) => named(first + last, [x, y])),
  ),
]);

/** A walk along a grid's diagonal is common, so the choice must not hang on it. Sides win. */
const SIDEWAYS = 1.2;
/** Added to the score of the way already shown, so that a wavering heading does not flicker. */
const STICKINESS = 0.12;

/** `heroWalk_left` gives hero, walk and left. */
function wordsIn(name: string): string[] {
  const spaced = name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').toLowerCase();
  return spaced.match(/[\p{L}\p{N}]+/gu) ?? [];
}

function wayOf(words: readonly string[]): Way | undefined {
  return WAYS.get(words.join('')) ?? WAYS.get([...words].reverse().join(''));
}

/** The direction at the end of a name, or else anywhere in it, and the words that are left. */
export function splitDirection(name: string): { words: string[]; way: Way | undefined } {
  const words = wordsIn(name);
  for (let end = words.length; end > 0; end--) {
    for (const start of [end - 2, end - 1]) {
      const way = start < 0 ? undefined : wayOf(words.slice(start, end));
      if (way) return { words: [...words.slice(0, start), ...words.slice(end)], way };
    }
  }
  return { words, way: undefined };
}

/** Adds the mirror image of each side that has no opposite. */
function withMirrors(clips: readonly DirectedClip[]): DirectedClip[] {
  const mirrors = clips.map(({ name, way: [x, y] }): DirectedClip => {
    return { name, isMirrored: true, way: [-x, y] };
  });
  const isLacking = ({ way }: DirectedClip): boolean =>
    !clips.some((other) => other.way[0] === way[0] && other.way[1] === way[1]);
  return [...clips, ...mirrors.filter(isLacking)];
}

/** The clips of a sheet, grouped by their names less any direction. */
export class Directions {
  /** By name, such as `walk`, the sides of each clip that has two or more. */
  readonly sets: Map<string, readonly DirectedClip[]> = new Map();
  readonly #names: readonly string[];
  /** The way that a clip with no direction faces. */
  readonly #plainWay: Way;
  readonly #found = new Map<string, readonly DirectedClip[]>();

  constructor(names: Iterable<string>, faces: 'left' | 'right' | 'front' = 'right') {
    this.#names = [...names];
    this.#plainWay = WAYS.get(faces) as Way;
    const groups = new Map<string, DirectedClip[]>();
    for (const name of this.#names) {
      const { words, way } = splitDirection(name);
      const base = words.join('_') || 'walk';
      if (way) groups.set(base, [...(groups.get(base) ?? []), { name, isMirrored: false, way }]);
    }
    for (const [base, clips] of groups) {
      if (new Set(clips.map(({ way }) => String(way))).size < 2) continue;
      // Beside `walk_up` and `walk_down`, a plain `walk` is the side.
      const plain = this.#names.find((name) => wordsIn(name).join('_') === base);
      if (plain && !clips.some(({ way }) => way[0]))
        clips.push({ name: plain, isMirrored: false, way: this.#plainWay });
      this.sets.set(base, withMirrors(clips));
    }
  }

  /** The side of a clip that is nearest to a heading. `shown` is the one that is showing. */
  find(clip: string, x: number, y: number, shown?: DirectedClip): DirectedClip | undefined {
    const sides = this.#found.get(clip) ?? this.#sidesOf(clip);
    this.#found.set(clip, sides);
    let best: DirectedClip | undefined;
    let most = -Infinity;
    for (const side of sides) {
      const [across, down] = side.way;
      const stays = shown?.way[0] === across && shown.way[1] === down;
      const along = (SIDEWAYS * across * x + down * y) * (across && down ? Math.SQRT1_2 : 1);
      const score = along + (stays ? STICKINESS : 0);
      if (score > most) [best, most] = [side, score];
    }
    return best;
  }

  /** `walk` finds `Walk`, or else `hero_walk`, or else `walking`. */
  #sidesOf(clip: string): readonly DirectedClip[] {
    const [name] = namesLike(clip, [...this.sets.keys(), ...this.#names]);
    if (name === undefined) return [];
    const sides = this.sets.get(wordsIn(name).join('_'));
    return sides ?? withMirrors([{ name, isMirrored: false, way: this.#plainWay }]);
  }
}

/** The names that have a clip's words in them, with or without "ing", the plainest first. */
export function namesLike(clip: string, names: readonly string[]): string[] {
  const wanted = wordsIn(clip).join(' ');
  const forms = [
    wanted,
    `${wanted}ing`,
    `${wanted}${wanted.at(-1)}ing`,
    `${wanted.slice(0, -1)}ing`,
  ];
  const spelled = (name: string): string => ` ${wordsIn(name).join(' ')} `;
  return names
    .filter((name) => forms.some((form) => spelled(name).includes(` ${form} `)))
    .sort((a, b) => spelled(a).length - spelled(b).length);
}
