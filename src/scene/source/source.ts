import type { ErrorPlace, OptionPath } from '../../core/error.js';

/** A scene's data before it is checked, with a way back to the text that it came from. */
export interface Source {
  readonly data: unknown;
  /** The line and column of a key, or of the nearest parent that is written. */
  locate(path: OptionPath): Pick<ErrorPlace, 'line' | 'column'>;
}
