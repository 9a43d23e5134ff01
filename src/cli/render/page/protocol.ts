import type { AstirError } from '../../../core/error.js';
import type { SceneOptions } from '../../../scene/create-scene.js';
import type { SceneDescription } from '../../../scene/description.js';
import type { Size } from '../frames.js';

export interface Opening extends Size {
  readonly description: SceneDescription;
  readonly options: Pick<SceneOptions, 'file' | 'seed' | 'limits'>;
}

/** The globals through which Node and the page talk. Bytes travel as base64. */
export interface RenderPage {
  readFile(path: string): Promise<string | null>;
  listFolder(folder: string): Promise<readonly string[] | undefined>;
  /** Gives back any mistake as data, since an error thrown in the page would lose its code. */
  openScene(opening: Opening): Promise<Pick<AstirError, 'code' | 'reason' | 'place'> | undefined>;
  paintFrame(time: number, asPng: boolean): string;
}
