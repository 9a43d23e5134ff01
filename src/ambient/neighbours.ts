/** How many neighbours an element's rates are kept apart from. */
export const NEIGHBOURS = 4;
/** How many earlier elements a plain search looks at. */
export const RECENT = 1024;

/**
 * Given x, y, z for each element, makes a function that offers the earlier elements which may be
 * near one. That is called for indices in rising order.
 */
export type Search = (
  places: Float32Array,
) => (index: number, offer: (other: number) => void) => void;

/** Offers the latest elements. It is exact for as many as a page has, in very little code. */
export const recentSearch: Search = () => (index, offer) => {
  for (let other = index - 1; other >= 0 && other >= index - RECENT; other--) offer(other);
};

/**
 * Calls `visit` for each element from `first` on, with its nearest among those before it, nearest
 * first. The list is reused.
 */
export function forEachWithNeighbours(
  places: Float32Array,
  first: number,
  search: Search,
  visit: (index: number, neighbours: readonly number[]) => void,
): void {
  const searchFrom = search(places);
  const nearest: number[] = [];
  const squares: number[] = [];
  let index = first;
  const offer = (other: number): void => {
    let square = 0;
    for (let axis = 0; axis < 3; axis++) {
      const gap = places[index * 3 + axis] - places[other * 3 + axis];
      square += gap * gap;
    }
    let rank = nearest.length;
    if ((rank === NEIGHBOURS && square >= squares[--rank]) || nearest.includes(other)) return;
    for (; rank > 0 && square < squares[rank - 1]; rank--) {
      nearest[rank] = nearest[rank - 1];
      squares[rank] = squares[rank - 1];
    }
    nearest[rank] = other;
    squares[rank] = square;
  };
  for (; index < places.length / 3; index++) {
    nearest.length = 0;
    searchFrom(index, offer);
    visit(index, nearest);
  }
}
