/** Four small projects as a newcomer would write them, built outside the checkout from the tarball. */
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ROOT } from '../../scripts/paths.js';
import { serveSource } from '../../scripts/serve.js';
import { createFlock } from '../../src/flock/index.js';
import { useBrowser } from '../support/browser.js';
import { command, install, pack } from '../support/install.js';
import { describeWith, sharedPath } from '../support/needs.js';

const TOOLS = [
  'vite',
  'esbuild',
  'typescript',
  'three',
  '@types/three',
  'react',
  'react-dom',
  '@types/react',
  '@types/react-dom',
];
const PROJECTS = ['mascot', 'lamps', 'village', 'birds'];
const entryOf = (project) => (project === 'lamps' ? 'main.tsx' : 'main.ts');
const title = (page, pattern) =>
  expect.poll(() => page.title(), { timeout: 120_000 }).toMatch(pattern);

const CHECKS = {
  async mascot(page) {
    await title(page, /^idle$/);
    await page.click('#mascot');
    await title(page, /^walk$/);
  },
  async lamps(page) {
    const angles = () =>
      page.$$eval(
        '.lamp',
        (lamps) => new Set(lamps.map((lamp) => getComputedStyle(lamp).rotate)).size,
      );
    await expect.poll(angles, { timeout: 120_000 }).toBe(50);
  },
  async village(page) {
    await title(page, /,/);
    const actions = (await page.title()).split(',');
    expect(actions).toHaveLength(20);
    expect(new Set(actions).size).toBeGreaterThan(2);
  },
  birds: (page) => title(page, /^20000 on simd$/),
};

describeWith(['network', 'chromium', 'shared'], 'a newcomer with the tarball', () => {
  const browser = useBrowser();
  let folder;
  let site;
  const tool = (...args) => command(folder, 'npx', '--no', '--', ...args);

  function addFiles(built) {
    const data = [
      'sprites/16x16Deliveryman.json',
      'sprites/16x16Deliveryman.png',
      'tiled/example-city.tmj',
    ];
    for (const path of data)
      cpSync(sharedPath('data', path), join(folder, built, path.split('/')[1]));
    cpSync(join(folder, 'city.yaml'), join(folder, built, 'city.yaml'));
    writeFileSync(join(folder, built, 'icon.svg'), '<svg xmlns="http://www.w3.org/2000/svg"/>');
  }

  const BUILDS = {
    vite(project) {
      tool(
        'vite',
        'build',
        project,
        '--base=./',
        `--outDir=../vite/${project}`,
        '--logLevel=error',
      );
    },
    esbuild(project) {
      tool(
        'esbuild',
        join(project, entryOf(project)),
        '--bundle',
        '--format=esm',
        `--outdir=esbuild/${project}`,
        '--jsx=automatic',
      );
      const page = readFileSync(join(folder, project, 'index.html'), 'utf8');
      writeFileSync(
        join(folder, 'esbuild', project, 'index.html'),
        page.replace(entryOf(project), 'main.js'),
      );
    },
  };

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'astir-newcomer-'));
    cpSync(join(ROOT, 'test/newcomer'), folder, {
      recursive: true,
      filter: (path) => !path.endsWith('.test.ts'),
    });
    const versionOf = (name) =>
      JSON.parse(readFileSync(join(ROOT, 'node_modules', name, 'package.json'), 'utf8')).version;
    install(folder, pack(folder), ...TOOLS.map((name) => `${name}@${versionOf(name)}`));
    site = await serveSource(folder);
  }, 600_000);

  afterAll(() => {
    site?.close();
    rmSync(folder, { recursive: true, force: true });
  });

  test('the projects pass a strict type check', () => {
    const flags =
      '--noEmit --strict --skipLibCheck --target es2022 --module preserve --jsx react-jsx'.split(
        ' ',
      );
    expect(
      tool('tsc', ...flags, ...PROJECTS.map((project) => join(project, entryOf(project)))),
    ).toBe('');
  });

  describe.each(Object.keys(BUILDS))('built with %s', (bundler) => {
    test.each(PROJECTS)('%s works', async (project) => {
      BUILDS[bundler](project);
      addFiles(join(bundler, project));
      const { page, errors } = await browser.open(`${site.origin}/${bundler}/${project}/`);
      await CHECKS[project](page);
      // The map's tilesets are absent from the data, which is no fault of the page.
      expect(errors.filter((error) => project !== 'village' || !error.includes('404'))).toEqual([]);
    });
  });

  test('a script tag works under a strict content security policy', async () => {
    cpSync(
      join(folder, 'node_modules/astir/dist/astir.global.js'),
      join(folder, 'script-tag/astir.global.js'),
    );
    addFiles('script-tag');
    site.headers['content-security-policy'] = "default-src 'self'";
    const { page, errors } = await browser.open(`${site.origin}/script-tag/`);
    const birds = createFlock({ count: 500, preset: 'starlings' });
    birds.seek(1);
    await title(page, `plain ${birds.hash()}`);
    const moving = () =>
      page.evaluate(
        () =>
          document.querySelector('astir-scene').scene?.time > 0.2 &&
          document.querySelector('.lamp').getAnimations().length > 0,
      );
    await expect.poll(moving, { timeout: 120_000 }).toBe(true);
    expect(errors.filter((error) => !/WebAssembly|404/.test(error))).toEqual([]);
  });
});
