/** Firefox and WebKit, each on a screen of its own whose pixels can be read. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findOnPath } from '../../src/hosts/node/programs.js';

/** A browser that shows one page. */
export interface Window {
  /** Red, green, blue and one byte more for each pixel on screen. */
  pixels(): Promise<Uint8Array | Uint8ClampedArray>;
  close(): Promise<void>;
}

const withScreen = (program?: string) => findOnPath('xvfb-run') && program;

export const findFirefox = () => withScreen(findOnPath('firefox-esr', 'firefox'));

export function findWebKit() {
  const folders = existsSync('/usr/lib') ? readdirSync('/usr/lib') : [];
  const places = folders.flatMap((folder) =>
    ['4.1', '4.0'].map((api) => `/usr/lib/${folder}/webkit2gtk-${api}/MiniBrowser`),
  );
  return withScreen(places.find(existsSync));
}

/** Nothing but the page under test may use the network. */
const FIREFOX_PREFERENCES = {
  'app.normandy.enabled': false,
  'app.update.disabledForTesting': true,
  'browser.aboutwelcome.enabled': false,
  'browser.newtabpage.enabled': false,
  'browser.preonboarding.enabled': false,
  'browser.region.network.url': '',
  'browser.safebrowsing.blockedURIs.enabled': false,
  'browser.safebrowsing.downloads.enabled': false,
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'browser.shell.checkDefaultBrowser': false,
  'browser.startup.homepage_override.mstone': 'ignore',
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.trr.mode': 5,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'termsofuse.bypassNotification': true,
  'toolkit.telemetry.enabled': false,
};

/** The pixels of an X window dump, which follow its header and its colour map. */
function readScreen(file: string): Uint8Array {
  const dump = readFileSync(file);
  const pixels = dump.subarray(dump.readUInt32BE(0) + 12 * dump.readUInt32BE(76));
  for (let at = 0; at < pixels.length; at += 4) pixels.subarray(at, at + 3).reverse();
  return pixels;
}

export function openWindow(browser: 'firefox' | 'webkit', address: string): Window {
  const home = mkdtempSync(join(tmpdir(), 'astir-browser-'));
  const preferences = Object.entries(FIREFOX_PREFERENCES).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  writeFileSync(join(home, 'user.js'), preferences.join(''));
  const command =
    browser === 'firefox' ? [findFirefox()!, '--no-remote', '--profile', home] : [findWebKit()!];
  const screen = `-screen 0 1024x768x24 -nolisten tcp -fbdir ${home}`;
  const child = spawn('xvfb-run', ['-a', '-s', screen, ...command, address], {
    detached: true,
    stdio: 'ignore',
    env: {
      PATH: process.env.PATH,
      HOME: home,
      TMPDIR: home,
      MOZ_REMOTE_SETTINGS_DEVTOOLS: '1',
      NO_AT_BRIDGE: '1',
    },
  });
  const exited = once(child, 'exit');
  return {
    pixels: async () => readScreen(join(home, 'Xvfb_screen0')),
    async close() {
      // The whole group: the screen, the browser and its children.
      if (child.exitCode === null) process.kill(-child.pid!);
      await exited;
      rmSync(home, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}
