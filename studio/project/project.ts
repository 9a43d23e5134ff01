export type Contents = ReadonlyMap<string, Uint8Array>;

/** A scene that the studio can open, as it was before any unsaved edit. */
export interface Project {
  /** What follows `#` in the page's address when it is open. */
  readonly id: string;
  /** The gallery, the disk (through `astir studio SCENE`), or this browser (dropped or shared). */
  readonly home: 'gallery' | 'disk' | 'browser';
  /** A file name, such as `dusk.yaml`. */
  readonly name: string;
  readonly text: string;
  /** The files that came with it, by path. */
  readonly files: Contents;
  /** For a scene on disk: changes when the files that it names do. */
  readonly stamp?: string;
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function stemOf(path: string): string {
  return nameOf(path).replace(/(?<=.)\.[^.]*$/, '');
}

/** The comment that a scene opens with, other than one meant for an editor. */
export function captionOf(text: string): string {
  const opening = text.replace(/^# yaml-language-server:.*\s*/, '');
  // A sentence may run on to the next line.
  const [lines = ''] = /^(#.*[^.!?\n]\n(?=#))*#.*/.exec(opening) ?? [];
  return lines
    .replace(/\n?^# */gm, ' ')
    .replaceAll('`', '')
    .trim();
}
