export const TILE = 16;

/** A house covers the tiles round its letter, and a stall those on either side. `:` is a path. */
export const PLAN = `
tttttttttttttttttttttttttttttt
t............................t
t..h....h....h......f.f.f....t
t............................t
t..:....:....:......f.f.f....t
t..:::::::::::::::...........t
t..........t.....:..f.f.f.f..t
t................:...........t
t..h....h......s.:...........t
t..........:::::::::b::...t..t
t..:....:..::::::::::::......t
t..:::::::::::::::::::..~~~..t
t..........::b::::b:::..~~~~.t
t...t......:::::::::::...~~~.t
t.......t....................t
t............................t
tttttttttttttttttttttttttttttt`.trim();

export const LEGEND = {
  '.': { cost: 1.5 },
  ':': {},
  t: { solid: true },
  h: { type: 'house' },
  s: { type: 'stall' },
  f: { type: 'field' },
  b: { type: 'bench' },
};

export const ROWS: readonly string[] = PLAN.split('\n');

/** The game's own collisions, for its player. */
export function isBlocked(x: number, y: number): boolean {
  const [column, row] = [x, y].map((place) => Math.floor(place / TILE));
  const isNear = (mark: string, rows: number[]): boolean =>
    rows.some((down) => ROWS[row + down]?.slice(column - 1, column + 2).includes(mark));
  return 't~'.includes(ROWS[row][column]) || isNear('h', [-1, 0, 1]) || isNear('s', [0]);
}
