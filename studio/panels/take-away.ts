/** Save to disk, share as a link, copy as code. */
import { strToU8, zipSync } from 'fflate';
import { listed } from '../../src/check/words.js';
import type { DiskLink } from '../disk-link.js';
import { codeOf } from '../project/code.js';
import { MAX_LINK_LENGTH, packLink } from '../project/link.js';
import { nameOf, stemOf } from '../project/project.js';
import { download, part } from '../ui/dom.js';
import { isCommand } from '../ui/keys.js';
import { attempt, notify } from '../ui/notice.js';
import { showText } from '../ui/sheet.js';
import type { Workbench } from '../workbench.js';

/** An archive must not write outside the folder that it is unpacked in. */
const inArchive = (path: string): string => (/^\.\.|^\/|:/.test(path) ? nameOf(path) : path);

async function save(workbench: Workbench, disk: DiskLink): Promise<void> {
  const { project, files } = workbench;
  const { text } = workbench.editor;
  if (project.home === 'disk') {
    await disk.save();
    return notify(`Saved ${project.name}.`);
  }
  const { all } = files;
  if (!all.size) return download(project.name, text);
  const entries = [...all].map(([path, bytes]) => [inArchive(path), bytes] as const);
  const archive = Object.fromEntries([...entries, [inArchive(project.name), strToU8(text)]]);
  download(`${stemOf(project.name)}.zip`, zipSync(archive, { level: 1 }));
}

function share({ project: { name }, editor: { text }, files }: Workbench): void {
  const own = new Map([...files.found].filter(([path]) => !files.isFromGallery(path)));
  const size = [...own.values()].reduce((sum, { length }) => sum + length, 0);
  // Packing seldom takes off more than nine tenths, so larger files are not worth trying.
  const whole = size < MAX_LINK_LENGTH * 10 ? packLink({ name, text, files: own }) : undefined;
  const fits = whole !== undefined && whole.length <= MAX_LINK_LENGTH;
  const link = new URL(
    `#${fits ? whole : packLink({ name, text, files: new Map() })}`,
    // Without the query, which may hold the token.
    location.origin + location.pathname,
  );
  const notes = [
    'The scene is inside the link itself, so nothing is uploaded.',
    !fits &&
      own.size &&
      `Too large to go with it, and to be sent apart: ${listed([...own.keys()])}.`,
    ['127.0.0.1', 'localhost'].includes(link.hostname) &&
      'It opens on any machine where the studio is running at this address.',
  ];
  showText('Share as a link', notes.filter(Boolean).join(' '), link.href);
}

function showCode({ stage, files }: Workbench): void {
  if (!stage.timeline) return notify('There is no working scene to copy yet.');
  const beside = files.found.size ? ` Put ${listed([...files.found.keys()])} beside the page.` : '';
  const note = `Plays the scene that is on the stage, on the first canvas of your page.${beside}`;
  showText('Copy as code', note, codeOf(stage.timeline.scene));
}

export function setUpTakeAway(workbench: Workbench, disk: DiskLink): void {
  part('save').onclick = (): void => attempt(() => save(workbench, disk));
  part('share').onclick = (): void => share(workbench);
  part('code').onclick = (): void => showCode(workbench);
  addEventListener('keydown', (event) => {
    if (!isCommand(event, 's')) return;
    event.preventDefault();
    // A number that is typed but not yet entered is meant to be saved too.
    if (event.target instanceof HTMLInputElement && event.target.type === 'number')
      event.target.dispatchEvent(new Event('change'));
    part('save').click();
  });
}
