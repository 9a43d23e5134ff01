export { check, type CheckOptions } from './analyse.js';
export type { ReadTraceOptions } from './read/columns.js';
export { readTrace } from './read/read-trace.js';
export type { CheckResult, Finding, FindingKind } from './result.js';
export type { Trace, TraceChannel } from './trace.js';
export { writeReport, type ReportOptions } from './report/report.js';
