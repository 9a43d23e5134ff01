import { GALLERY_FOLDER } from '../project/gallery-list.js';
import { captionOf, stemOf, type Project } from '../project/project.js';
import { make, part } from '../ui/dom.js';
import { attempt } from '../ui/notice.js';
import type { Workbench } from '../workbench.js';

function pictureOf({ home, name }: Project): HTMLElement {
  if (home !== 'gallery')
    return make('span', { className: 'picture' }, home === 'disk' ? 'On disk' : 'Yours');
  const src = `${GALLERY_FOLDER}${encodeURIComponent(name)}.png`;
  return make('img', { className: 'picture', src, alt: '', draggable: false });
}

function cardOf(project: Project, workbench: Workbench): HTMLElement {
  const { id, home, name, text } = project;
  const isOpen = id === workbench.project.id;
  const link = make(
    'a',
    { href: `#${id}`, title: captionOf(text), ariaCurrent: isOpen ? 'page' : null },
    pictureOf(project),
    make('span', { className: home === 'gallery' ? 'name example' : 'name' }, stemOf(name)),
  );
  const onclick = (): void => {
    if (!confirm(`Remove ${name} and its unsaved edits from this browser?`)) return;
    attempt(() => workbench.library.remove(project));
    if (id === workbench.project.id) location.hash = workbench.library.find('').id;
  };
  const remove =
    home === 'browser' && make('button', { ariaLabel: `Remove ${name}`, onclick }, '×');
  return make('li', {}, link, remove);
}

/** A card for each scene that can be opened. */
export function setUpGallery(workbench: Workbench): void {
  const list = part('gallery');
  const build = (): void =>
    list.replaceChildren(
      ...workbench.library.projects.map((project) => cardOf(project, workbench)),
    );
  workbench.library.changed.on(build);
  // The cards stay, so that the one just chosen keeps the focus.
  workbench.opened.on(() => {
    for (const link of list.querySelectorAll('a')) {
      const isOpen = link.hash === `#${workbench.project.id}`;
      link.ariaCurrent = isOpen ? 'page' : null;
      if (isOpen) link.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    }
  });
  build();
}
