import { DiskLink } from './disk-link.js';
import { setUpDrop } from './drop/drop.js';
import { setUpBanner } from './panels/banner.js';
import { CheckPanel } from './panels/check.js';
import { setUpGallery } from './panels/gallery.js';
import { setUpHeading } from './panels/heading.js';
import { setUpInspector } from './panels/inspect.js';
import { setUpProblems } from './panels/problem.js';
import { setUpTakeAway } from './panels/take-away.js';
import { setUpTune } from './panels/tune.js';
import { SCHEMA_ADDRESS } from './project/gallery-list.js';
import { Library } from './project/library.js';
import { LINK_PREFIX, unpackLink } from './project/link.js';
import { Stage } from './stage/stage.js';
import { setUpTransport } from './stage/transport.js';
import { Editor } from './text/editor.js';
import { SceneSchema, type Form } from './text/schema.js';
import { part } from './ui/dom.js';
import { attempt } from './ui/notice.js';
import { setUpTabs } from './ui/tabs.js';
import { Workbench } from './workbench.js';

/** Opens what the page's address names. A shared scene is kept, and gets a short address. */
async function followAddress(workbench: Workbench): Promise<void> {
  const { library } = workbench;
  let id = location.hash.slice(1);
  try {
    if (id.startsWith(LINK_PREFIX)) {
      id = (await library.add(unpackLink(id))).id;
      history.replaceState(null, '', `#${id}`);
    }
  } finally {
    workbench.open(library.find(id));
  }
}

async function start(): Promise<void> {
  setUpTabs();
  const [library, form] = await Promise.all([
    Library.load(),
    fetch(SCHEMA_ADDRESS).then((response) => response.json() as Promise<Form>),
  ]);
  const schema = new SceneSchema(form);
  const stage = new Stage(part<'canvas'>('canvas'));
  const workbench = new Workbench(library, new Editor(part('text'), schema), stage);
  const disk = new DiskLink(workbench);
  setUpHeading(workbench);
  setUpBanner(workbench, disk);
  setUpGallery(workbench);
  setUpTransport(stage);
  setUpProblems(workbench);
  setUpTune(workbench, schema);
  setUpInspector(stage);
  setUpTakeAway(workbench, disk);
  setUpDrop(workbench, new CheckPanel(workbench));
  addEventListener('hashchange', () => attempt(() => followAddress(workbench)));
  await followAddress(workbench);
}

attempt(start);
