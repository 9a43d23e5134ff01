import type { DiskLink } from '../disk-link.js';
import { download, make, part, setText } from '../ui/dom.js';
import type { Workbench } from '../workbench.js';

interface Banner {
  readonly message: string;
  readonly choices: Readonly<Record<string, () => void>>;
}

function bannerOf(workbench: Workbench, disk: DiskLink): Banner | undefined {
  const { project, editor, library } = workbench;
  const { name, home } = project;
  if (workbench.isInConflict) {
    return {
      message: `${name} has changed elsewhere since you began these edits.`,
      choices: {
        'Keep my edits': () => workbench.keepEdits(),
        'Use the changed file': () => workbench.revert(),
      },
    };
  }
  if (home === 'disk' && !disk.isServed) {
    return {
      message: `The studio has stopped. To save ${name}, start it again and open the address that it prints.`,
      choices: { 'Download the text': () => download(name, editor.text) },
    };
  }
  if (!library.isLocked || home !== 'gallery') return undefined;
  const message = 'To see your scene, open the whole address that "astir studio" printed.';
  return { message, choices: {} };
}

/** Tells of what stands between the user and their file. It stays, since they may be away. */
export function setUpBanner(workbench: Workbench, disk: DiskLink): void {
  const show = (): void => {
    const { message = '', choices = {} } = bannerOf(workbench, disk) ?? {};
    if (message === part('banner-text').textContent) return;
    if (part('banner').contains(document.activeElement)) part('save').focus();
    part('banner').hidden = !message;
    setText(part('banner-text'), message);
    part('banner-choices').replaceChildren(
      ...Object.entries(choices).map(([label, onclick]) =>
        make('button', { className: 'outlined', onclick }, label),
      ),
    );
  };
  workbench.changed.on(show);
  disk.changed.on(show);
}
