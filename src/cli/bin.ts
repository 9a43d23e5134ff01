#!/usr/bin/env node
import { constants } from 'node:os';
import { systemCode } from '../hosts/node/read.js';
import { discardDrafts } from '../hosts/node/write.js';
import { main } from './main.js';

/** A fault of Astir's own, kept apart from the statuses that commands give. */
const INTERNAL_ERROR = 70;

process.on('exit', discardDrafts);
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}
// A reader such as `head` may stop early.
process.stdout.on('error', (error) => {
  if (systemCode(error) !== 'EPIPE') throw error;
  process.exit();
});

try {
  await main(process.argv.slice(2));
} catch (error) {
  console.error(error);
  process.exitCode = INTERNAL_ERROR;
}
