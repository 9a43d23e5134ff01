import { afterEach, expect, test, vi } from 'vitest';
import { fetchJson } from './fetch-files.js';

const serve = (bytes) => vi.stubGlobal('fetch', () => Promise.resolve(new Response(bytes)));
afterEach(() => vi.unstubAllGlobals());

test.each([
  ['strict UTF-8', Buffer.from('{"a": "café"}')],
  ['Windows-1252', Buffer.from('{"a": "café"}', 'latin1')],
  ['UTF-16 with no mark', Buffer.from('{"a": "café"}', 'utf16le')],
  ['comments', Buffer.from('{"a": "café", /* b */ }')],
])('a page reads JSON in %s', async (_, bytes) => {
  serve(bytes);
  expect(JSON.parse(await fetchJson('a.json'))).toEqual({ a: 'café' });
});

test('a page names the line of broken JSON', async () => {
  serve(Buffer.from('{\n"a" 1}'));
  await expect(fetchJson('a.json')).rejects.toThrow('a.json:2:5: not valid JSON');
});
