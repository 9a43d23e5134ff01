import { defineConfig } from 'vitest/config';
import { entryPoints } from './scripts/paths.js';

export default defineConfig({
  cacheDir: '.cache/vite',
  resolve: {
    alias: entryPoints().map(([name, source]) => ({
      find: new RegExp(`^${name}$`),
      replacement: source,
    })),
  },
  test: {
    include: ['{src,studio,test,examples}/**/*.test.{ts,tsx}'],
    tags: [{ name: 'slow', description: 'Takes seconds, so the quick run leaves it out.' }],
    setupFiles: ['test/support/setup.ts'],
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
  },
});
