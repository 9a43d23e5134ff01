import type { CheckResult } from 'astir/check';
import type { Contents } from '../project/project.js';

export type CheckJob = { readonly name: string } & (
  | { readonly trace: Uint8Array }
  | { readonly text: string; readonly files: Contents; readonly seconds: number | undefined }
);

/** `report` is a whole HTML page. */
export interface Checked {
  readonly result: CheckResult;
  readonly report: string;
}

/** What the worker posts: the fraction done, any number of times, and then one of the others. */
export type CheckNews = { readonly progress: number } | { readonly failure: string } | Checked;
