/** What a layer draws random numbers for. Each purpose has a stream of its own. */

export const INTERVAL = 0;
export const TURNS = 1;
export const SECONDS = 2;
export const CHOICE = 3;
export const MANNER = 4;
export const NEXT = 5;
export const STAGE = 6;
