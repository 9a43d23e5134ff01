import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/paths.js';
import { scratchFolder } from '../../test/support/cli.js';
import { describeWith, sharedPath } from '../../test/support/needs.js';
import { LAMPS, sceneOnDisk, useStudio } from '../testing/studio.js';

const data = (path: string) => sharedPath('data', path);

/** The shared patterns lie in a table, so one is cut out as the file that it stands for. */
function acorn() {
  const [, rule, cells] = /^acorn\t(\S+)\t(\S+)/m.exec(
    readFileSync(data('life/classics.tsv'), 'utf8'),
  )!;
  return sceneOnDisk(`x = 7, y = 3, rule = ${rule}\n${cells}\n`, 'acorn.rle');
}

describeWith(['chromium', 'shared'], 'dropping files on the studio', () => {
  const { open, visit } = useStudio();

  test.each([
    ['beetle', () => [data('sprites/beetle.png'), data('sprites/beetle.json')]],
    ['16x16Deliveryman', () => [data('sprites/16x16Deliveryman.aseprite')]],
    ['walk', () => ['walk', 'happy'].map((clip) => join(ROOT, `examples/assets/duck/${clip}.gif`))],
    ['Fox', () => [data('gltf/Fox.glb')]],
    ['cmu_141_16_wave', () => [data('bvh/cmu_141_16_wave.bvh')]],
    ['example-city', () => [data('tiled/example-city.tmj')]],
    ['acorn', () => [acorn()]],
  ])('%s becomes a scene that moves, and is sent nowhere', async (name, files) => {
    const { page, errors, url, drop, ready, seeItMove } = await open(sceneOnDisk(LAMPS));
    const sent: string[] = [];
    page.on('request', (request) => {
      const isOwn = [url, 'blob:', 'data:'].some((start) => request.url().startsWith(start));
      if (!isOwn || request.method() !== 'GET') sent.push(request.url());
    });
    await drop(...files());
    await ready(`${name}.yaml`);
    await seeItMove();
    expect([errors, sent]).toEqual([[], []]);
  });

  test('a trace gets a report, and a file of no known kind a reason', async () => {
    const { page, errors, drop } = await open(sceneOnDisk(LAMPS));
    await drop(data('traces/five-lamps-unison.csv'));
    expect(await page.textContent('.verdict:visible h2')).toBe('mechanical');
    await page.click('text=Full report');
    expect(await page.frameLocator('iframe').locator('h1').textContent()).toBe('mechanical');
    await drop(sceneOnDisk('Dear diary', 'notes.txt'));
    await page.waitForSelector('#notice:has-text("Nothing known in notes.txt")');
    expect(errors).toEqual([]);
  });

  test('a sheet asks for its image, and keeps it through a reload, a link and a save', async () => {
    const { page, server, drop, hash } = await open(sceneOnDisk(LAMPS));
    await drop(data('sprites/beetle.json'));
    expect(await page.textContent('#problem:visible')).toContain('beetle.png');
    await drop(data('sprites/beetle.png'));
    await page.waitForSelector('#problem', { state: 'hidden' });
    await page.reload();
    const expected = await hash();

    const zip = join(scratchFolder(), 'beetle.zip');
    const [saved] = await Promise.all([page.waitForEvent('download'), page.click('#save')]);
    await saved.saveAs(zip);
    const unzipped = await visit(server.url);
    await unzipped.ready('scene.yaml');
    await unzipped.drop(zip);
    await unzipped.ready('beetle.yaml');
    await page.click('#share');
    const linked = await visit(await page.inputValue('#sheet textarea'));
    expect([await unzipped.hash(), await linked.hash()]).toEqual([expected, expected]);
  });
});
