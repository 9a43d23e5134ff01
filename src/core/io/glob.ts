import picomatch from 'picomatch';

/** A test for a glob over channel names, in which `*` also spans dots. A name matches itself. */
export function matcher(glob: string): (name: string) => boolean {
  if (!glob) return () => false;
  const test = picomatch(glob, {
    dot: true,
    bash: true,
    nonegate: true,
    noextglob: true,
    windows: false,
  });
  return (name) => name === glob || test(name);
}

/** Splits a list of globs at its commas. Those inside braces belong to a glob: `birds.*.{x,y}`. */
export function splitGlobs(text: string): string[] {
  return text
    .split(/,(?![^{]*\})/)
    .map((glob) => glob.trim())
    .filter(Boolean);
}
