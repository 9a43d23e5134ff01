import type { OptionPath } from 'astir';
import { formatPath } from '../../src/core/error.js';
import { setValue } from '../text/rewrite.js';
import type { SceneSchema } from '../text/schema.js';
import { findSettings, type Offer, type Setting } from '../text/settings.js';
import { make, part } from '../ui/dom.js';
import { notify } from '../ui/notice.js';
import type { Workbench } from '../workbench.js';
import { controlsFor, type Write } from './controls.js';

const SEEDS = 10_000;
const MOVING = ['idle', 'ambient', 'flock', 'life', 'motion', 'agent'];

const namelessFirst = (a: string, b: string): number => Number(!b) - Number(!a);
const nameOf = (control: Element): string => `${control.getAttribute('type')} ${control.ariaLabel}`;

/** Each actor is a group. All else belongs to the scene's, which has no name. */
const groupOf = ({ path }: Offer | Setting): string =>
  path[0] === 'actors' ? String(path[1]) : '';
const withinGroup = (path: OptionPath): OptionPath => path.slice(path[0] === 'actors' ? 2 : 0);
const inWords = (path: OptionPath): string =>
  path
    .map((key) => (typeof key === 'number' ? key + 1 : key))
    .join(' ')
    .replace(/(?<=[a-z])[A-Z](?=[a-z])/g, (letter) => ` ${letter.toLowerCase()}`);

function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** A setting goes under the name of its block, or if it lies deep, of its list item or its map. */
function headingAndLabel({ path }: Setting): [string, string] {
  const keys = withinGroup(path);
  const item = keys.findLastIndex((key) => typeof key === 'number');
  const deep = item > 0 && item < keys.length - 1 ? item + 1 : keys.length - 1;
  const cut = keys.length > 3 ? deep : Math.min(1, keys.length - 1);
  const crumbs = keys.slice(0, cut).map((key) => inWords([key]));
  return [crumbs.join(' › '), inWords(keys.slice(cut))];
}

function rowsOf(settings: readonly Setting[], write: Write): Node[] {
  const blockOf = (setting: Setting): string => headingAndLabel(setting)[0];
  const blocks = [...grouped(settings, blockOf)].sort(([a], [b]) => namelessFirst(a, b));
  return blocks.flatMap(([block, members]) => [
    ...(block ? [make('h2', {}, block)] : []),
    ...members.map((setting) => {
      const [, label] = headingAndLabel(setting);
      const controls = make('div', { className: 'controls' }, ...controlsFor(setting, write));
      return make(
        'div',
        { className: 'row', title: setting.help },
        make('span', {}, label),
        controls,
      );
    }),
  ]);
}

function adderOf(group: string, offers: readonly Offer[], add: (offer: Offer) => void): Node {
  const options = offers.map(({ path }) => new Option(inWords(withinGroup(path))));
  const ariaLabel = `Setting to add to ${group || 'the scene'}`;
  const select = make('select', { ariaLabel }, new Option('More settings…'), ...options);
  const button = make('button', { className: 'outlined', hidden: true }, 'Add');
  select.onchange = (): void => void (button.hidden = !select.selectedIndex);
  button.onclick = (): void => add(offers[select.selectedIndex - 1]);
  return make('div', { className: 'adder' }, select, button);
}

/** Sliders for the scene's settings, which write back to its text. */
export function setUpTune(workbench: Workbench, schema: SceneSchema): void {
  const { editor, stage } = workbench;
  const panel = part('tune');
  const unfolded = new Map<string, boolean>();
  /** The text that the controls stand for. They are not rebuilt for their own changes. */
  let shown: string | undefined;

  const write: Write = (path, value) => {
    editor.apply(setValue(editor.text, path, value));
    shown = editor.text;
  };
  const add = ({ path, value }: Offer): void => {
    editor.apply(setValue(editor.text, path, value));
    build();
    const controls = [...panel.querySelectorAll<HTMLElement>('.controls [aria-label]')];
    controls.find(({ ariaLabel }) => ariaLabel?.startsWith(formatPath(path)))?.focus();
  };
  const fold = (group: string, settings: Setting[], offers: Offer[], open: boolean): Node => {
    const blocks = new Set(settings.flatMap(({ path }) => (path.length > 3 ? [path[2]] : [])));
    const gist = [...blocks].filter((block) => block !== 'place' && block !== 'look').join(' · ');
    const summary = make('summary', {}, make('b', {}, group || 'Scene'), make('span', {}, gist));
    const details = make('details', { open: unfolded.get(group) ?? open }, summary);
    details.append(
      ...rowsOf(settings, write),
      ...(offers.length ? [adderOf(group, offers, add)] : []),
    );
    details.ontoggle = (): void => void unfolded.set(group, details.open);
    return details;
  };
  function build(): void {
    if (shown === editor.text) return;
    shown = editor.text;
    const found = findSettings(shown, schema);
    const hint = 'The controls come back when the text is mended.';
    if (!found) return panel.replaceChildren(make('p', { className: 'hint' }, hint));
    const [settings, offers] = [grouped(found.settings, groupOf), grouped(found.offers, groupOf)];
    const groups = [...new Set([...settings.keys(), ...offers.keys()])].sort(namelessFirst);
    // Scenery starts folded, and leaves room for what moves.
    const isLively = (group: string): boolean =>
      Boolean(group) &&
      (groups.length < 4 ||
        (settings.get(group) ?? []).some(({ path }) => MOVING.includes(String(path[2]))));
    const focused = panel.contains(document.activeElement) ? document.activeElement : null;
    panel.replaceChildren(
      ...groups.map((group) =>
        fold(group, settings.get(group) ?? [], offers.get(group) ?? [], isLively(group)),
      ),
    );
    // An undo rebuilds the controls under the keyboard.
    if (!focused) return;
    const twins = [...panel.querySelectorAll<HTMLElement>('[aria-label]')];
    twins.find((twin) => nameOf(twin) === nameOf(focused))?.focus();
  }

  workbench.tried.on(build);
  workbench.opened.on(() => {
    unfolded.clear();
    shown = undefined;
    build();
    panel.scrollTop = 0;
  });
  part('seed').onclick = (): void => {
    const seed = 1 + Math.floor(Math.random() * (SEEDS - 1));
    const isSame = String(seed) === stage.timeline?.scene.seed;
    const change = setValue(editor.text, ['seed'], isSame ? SEEDS : seed);
    if (change) editor.apply(change);
    else notify('The seed is in the text, so mend that first.');
  };
}
