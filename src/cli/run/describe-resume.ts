import type { RestoreReport } from '../../core/sim/restoring.js';

const HEADINGS = {
  kept: 'Kept',
  fresh: 'Started afresh',
  adjusted: 'Adjusted',
  dropped: 'Dropped',
};
/** Of what was kept, which needs no attention. Everything else is listed in full. */
const MAX_KEPT_LISTED = 12;

/** A line for each outcome that a resumed save had. */
export function describeResume(report: RestoreReport | undefined): string {
  const lines = Object.entries(HEADINGS).map(([outcome, heading]) => {
    const all = report?.[outcome as keyof RestoreReport] ?? [];
    const listed = outcome === 'kept' ? all.slice(0, MAX_KEPT_LISTED) : all;
    const more = all.length > listed.length ? `; and ${all.length - listed.length} more` : '';
    return all.length ? `${heading}: ${listed.join('; ')}${more}.\n` : '';
  });
  return lines.join('');
}
