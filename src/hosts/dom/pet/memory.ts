/** What a pet remembers between pages, beside its idle state. `resume` tells the console if storage is barred. */

export interface Place {
  /** Among the ledges that there were. */
  readonly ledge: number;
  readonly along: number;
  readonly facing: number;
}

export interface Memory {
  readonly place: Place | undefined;
  readonly isDismissed: boolean;
  keep(place: Place): void;
  /** For this visit only, so that a visitor needs no way to call it back. */
  keepDismissed(): void;
}

function attempt<Result>(task: () => Result): Result | undefined {
  try {
    return task();
  } catch {
    return undefined;
  }
}

export function openMemory(name: string): Memory {
  const key = `astir:pet:${name}`;
  const place = attempt(() => JSON.parse(localStorage.getItem(key) ?? '') as Place | null);
  const isSound = place && place.along >= 0 && place.along <= 1 && Math.abs(place.facing) === 1;
  return {
    place: isSound ? place : undefined,
    isDismissed: attempt(() => sessionStorage.getItem(key)) === 'dismissed',
    keep: (now): void => attempt(() => localStorage.setItem(key, JSON.stringify(now))),
    keepDismissed: (): void => attempt(() => sessionStorage.setItem(key, 'dismissed')),
  };
}
