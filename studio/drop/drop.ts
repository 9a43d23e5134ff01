import { AstirError } from 'astir';
import { unzipSync } from 'fflate';
import { listed } from '../../src/check/words.js';
import { extensionOf } from '../../src/core/io/files.js';
import { refuseForeign } from '../../src/core/io/foreign-formats.js';
import { checkLimit } from '../../src/core/options/limits.js';
import { decodeText } from '../../src/core/io/text.js';
import type { CheckPanel } from '../panels/check.js';
import { ProjectFiles } from '../project/files.js';
import { nameOf, type Contents } from '../project/project.js';
import { part } from '../ui/dom.js';
import { attempt, notify } from '../ui/notice.js';
import type { Workbench } from '../workbench.js';
import { kindOf, KINDS } from './kinds.js';
import { starterFor } from './starters.js';

const EXPECTED = 'a scene, sprite sheet, glTF model, BVH capture, map, Life pattern or trace';

/** The files in whatever was dropped, by their paths from it. */
async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: File[] = [];
  for (;;) {
    // A folder's entries come in batches, and the last is empty.
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (!batch.length) return found;
    const shown = batch.filter(({ name }) => !name.startsWith('.'));
    found.push(...(await Promise.all(shown.map(filesIn))).flat());
  }
}

async function droppedFiles({ items, files }: DataTransfer): Promise<File[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return [...files];
  return (await Promise.all(entries.map(filesIn))).flat();
}

function unpacked(file: string, bytes: Uint8Array): [string, Uint8Array][] {
  let size = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
    checkLimit('fileBytes', (size += originalSize), 'bytes', undefined, { file });
    return !/\/$|^__MACOSX/.test(name);
  };
  return Object.entries(unzipSync(bytes, { filter }));
}

async function contentsOf(files: readonly File[]): Promise<Contents> {
  const read = async (file: File): Promise<[string, Uint8Array][]> => {
    checkLimit('fileBytes', file.size, 'bytes', undefined, { file: file.name });
    const bytes = new Uint8Array(await file.arrayBuffer());
    return extensionOf(file.name) === 'zip' ? unpacked(file.name, bytes) : [[file.name, bytes]];
  };
  return new Map((await Promise.all(files.map(read))).flat());
}

/** Gives the open scene files that it asked for and lacks. False if these are not such files. */
async function supply(contents: Contents, workbench: Workbench): Promise<boolean> {
  const { project, files, library } = workbench;
  const lacking = [...files.lacking].map((path) => nameOf(path).toLowerCase());
  if (![...contents.keys()].some((name) => lacking.includes(name.toLowerCase()))) return false;
  const supplied = { ...project, files: new Map([...project.files, ...contents]) };
  await library.put(supplied);
  workbench.update(supplied);
  notify(`Added ${listed([...contents.keys()])} to ${project.name}.`);
  return true;
}

async function take(contents: Contents, workbench: Workbench, check: CheckPanel): Promise<void> {
  const known = [...contents].map(([name, bytes]) => ({ name, bytes, kind: kindOf(name, bytes) }));
  const lead = KINDS.flatMap((kind) => known.filter((file) => file.kind === kind)).at(0);
  if (lead?.kind !== 'scene' && (await supply(contents, workbench))) return;
  if (!lead?.kind) {
    for (const [name, bytes] of contents) refuseForeign(bytes, name);
    const reason = `Nothing known in ${listed([...contents.keys()])}: expected ${EXPECTED}.`;
    throw new AstirError('invalid-file', reason);
  }
  if (lead.kind === 'trace') return check.checkTrace(lead.name, lead.bytes);
  const files = new ProjectFiles({ home: 'browser', files: contents }, []);
  const alike = known.filter(({ kind }) => kind === lead.kind).map(({ name }) => name);
  const scene =
    lead.kind === 'scene'
      ? { name: nameOf(lead.name), text: decodeText(lead.bytes) }
      : await starterFor(lead.kind, alike, files);
  const project = await workbench.library.add({ ...scene, files: contents });
  if (project.id === workbench.project.id) workbench.update(project);
  else location.hash = project.id;
}

/** Takes files that are dropped on the page, or chosen with Open. They are read here, and sent nowhere. */
export function setUpDrop(workbench: Workbench, check: CheckPanel): void {
  const chooser = part<'input'>('chooser');
  const open = (coming: readonly File[] | Promise<File[]>): void =>
    attempt(async () => {
      const files = await coming;
      if (files.length) await take(await contentsOf(files), workbench, check);
    });
  part('open').onclick = (): void => chooser.click();
  chooser.onchange = (): void => {
    open([...(chooser.files ?? [])]);
    chooser.value = '';
  };
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      part('drop').hidden = type !== 'dragover';
      if (type === 'drop') open(droppedFiles(event.dataTransfer));
    });
  }
}
