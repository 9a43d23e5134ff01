import { expect, test } from 'vitest';
import { useBrowser } from '../../test/support/browser.js';
import { describeWith } from '../../test/support/needs.js';

describeWith(['chromium'], 'the pets page', () => {
  const browser = useBrowser();

  test('the pets from GIFs, a sheet and Lottie each stand on their own edge', async () => {
    const { page, errors } = await browser.open('/examples/pets/', { reducedMotion: 'reduce' });
    await page.waitForSelector('.astir-pet svg');
    const pets = await page.locator('.astir-pet').all();
    const boxes = await Promise.all(pets.map((pet) => pet.boundingBox()));
    const tops = ['#sofa', '.shelf'].map(
      async (id) => (await page.locator(id).first().boundingBox()).y,
    );
    const edges = [page.viewportSize().height, ...(await Promise.all(tops))];
    expect(boxes.map(({ y, height }) => y + height)).toEqual(
      edges.map((y) => expect.closeTo(y, -0.3)),
    );
    expect(errors).toEqual([]);
  });
});
