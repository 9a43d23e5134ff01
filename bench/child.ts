/** Runs one suite in its own process, so that no suite warms or litters another's heap. */
import type { Suite } from './measure.js';

const { run } = (await import(`./suites/${process.argv[2]}.js`)) as { run: Suite };
process.send?.(await run(), () => process.exit());
