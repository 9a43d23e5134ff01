import { expect, test } from 'vitest';
import { useBrowser } from '../../test/support/browser.js';
import { describeWith } from '../../test/support/needs.js';
import { loadCharacter } from './testing/files.js';
import { hashesOf } from './testing/workout.js';

describeWith(['chromium'], 'in a browser', () => {
  const browser = useBrowser();

  test('a character and a troupe give the same bits as in Node', async () => {
    const { page } = await browser.run(
      '',
      `import { readGltf } from 'astir/motion/gltf';
      import { hashesOf } from './src/motion/testing/workout.js';
      const file = await fetch('/examples/assets/character.glb');
      window.hashes = hashesOf(await readGltf(new Uint8Array(await file.arrayBuffer())));`,
    );
    expect(await page.evaluate('hashes')).toEqual(hashesOf(await loadCharacter()));
  });
});
