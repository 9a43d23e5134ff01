import type { AgentExplanation } from 'astir/agents';

/** Options shown, the chosen one among them. */
const MOST_OPTIONS = 5;

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** A bar for a value from 0 to 1, or with `signed` from −1 to 1. */
function row(
  name: string,
  value: number,
  { marked = false, signed = false, note = '' },
): HTMLElement {
  const fill = element('i', '');
  const width = Math.min(1, Math.abs(value)) * (signed ? 50 : 100);
  fill.style.width = `${width}%`;
  if (signed) fill.style.marginLeft = `${value < 0 ? 50 - width : 50}%`;
  const cells = [name, fill, value.toFixed(2)].map((cell) =>
    element('span', cell === fill ? 'track' : '', cell),
  );
  if (note) cells.push(element('small', '', note));
  return element('div', marked ? 'row marked' : 'row', ...cells);
}

/** Shows what an agent is doing, how it feels, and what it weighed. */
export function showMind(panel: HTMLElement, why: AgentExplanation): void {
  const [doing, looks] = why.text.split('\n');
  panel.replaceChildren(
    element('p', 'doing', doing),
    element('p', '', looks),
    element('h2', '', 'Needs'),
    ...Object.entries(why.needs).map(([name, level]) => row(name, level, { marked: level > 0.7 })),
    element('h2', '', 'Mood'),
    ...Object.entries(why.mood).map(([name, level]) => row(name, level, { signed: true })),
    element('h2', '', 'Reasons'),
    ...why.options
      .slice(0, MOST_OPTIONS)
      .map(({ name, score, chosen, reason }) => row(name, score, { marked: chosen, note: reason })),
  );
}
