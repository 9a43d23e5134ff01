import { captionOf, stemOf } from '../project/project.js';
import { part, setText } from '../ui/dom.js';
import { notify } from '../ui/notice.js';
import type { Workbench } from '../workbench.js';

/** The open scene's name and caption, and whether it is edited. */
export function setUpHeading(workbench: Workbench): void {
  workbench.changed.on(() => {
    const { project, editor, isEdited } = workbench;
    document.title = `${stemOf(project.name)} · Astir studio`;
    setText(part('title'), project.name);
    setText(part('caption'), captionOf(editor.text));
    part('revert').hidden = !isEdited;
  });
  part('revert').onclick = (): void => {
    workbench.revert();
    notify('Reverted. Undo in the text brings your edits back.');
  };
}
