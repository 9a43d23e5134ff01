/** `npm run test:quick`: the engine's own tests, less the long simulations and all that needs more than Node. */
import { defineConfig } from 'vitest/config';
import whole from './vitest.config.js';

export default defineConfig({
  ...whole,
  test: {
    ...whole.test,
    include: ['src/**/*.test.ts'],
    exclude: ['src/{cli,hosts}/**'],
    env: { ASTIR_QUICK: 'true' },
    isolate: false,
  },
});
