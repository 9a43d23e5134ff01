import { parseOptions } from '../../core/options/parse.js';
import { text } from '../../core/options/schema.js';
import { analyse, type Analysis, type CheckOptions } from '../analyse.js';
import type { Finding } from '../result.js';
import type { Trace } from '../trace.js';
import { counted, summaryOf } from '../words.js';
import { behaviourLanes, motionLanes } from './lanes.js';
import { lockMap } from './lock-map.js';
import { Markup, markup } from './markup.js';
import { spectrum } from './spectrum.js';
import { STYLE } from './style.js';
import { synchronyChart } from './synchrony.js';

export interface ReportOptions extends CheckOptions {
  /** What was checked, for the page's heading. */
  readonly title?: string | undefined;
}

function findingCard({ kind, channels, message, fix }: Finding): Markup {
  return markup`<section class="finding"><h2>${kind}</h2><p>${message}</p><p><b>Fix:</b> ${fix}</p>
    <details><summary>${counted(channels.length, 'channel')}</summary>${channels.join(', ')}</details></section>`;
}

function evidence(analysis: Analysis): Markup[] {
  const { result, survey, sequences } = analysis;
  const atFault = new Set(result.findings.flatMap(({ channels }) => channels));
  const faultsFirst = <T extends { name: string }>(items: readonly T[]): T[] =>
    [...items].sort((a, b) => Number(atFault.has(b.name)) - Number(atFault.has(a.name)));
  const signals = faultsFirst(survey.signals);
  if (!signals.length) return [];
  return [
    motionLanes(signals, survey.grid, atFault),
    spectrum(survey, atFault),
    lockMap(analysis, signals),
    synchronyChart(analysis),
    behaviourLanes(faultsFirst(sequences), survey.grid),
  ];
}

export function reportOf(analysis: Analysis, title: string): string {
  const { result } = analysis;
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}: ${result.verdict}</title>
<style>${new Markup(STYLE)}</style>
<main>
<header><p class="caption">${title}</p><h1 class="${result.verdict}">${result.verdict}</h1>
<p>${summaryOf(result)}</p>${result.notes.map((note) => markup`<p class="caption">${note}</p>`)}</header>
${result.findings.map(findingCard)}
${evidence(analysis)}
</main>
</html>
`.text;
}

/** Checks a trace, and returns the findings and their evidence as one self-contained HTML page. */
export function writeReport(trace: Trace, options: ReportOptions = {}): string {
  const { title = 'astir check', ...rest } = { ...options };
  return reportOf(analyse(trace, rest), parseOptions(text(), title, ['title']));
}
