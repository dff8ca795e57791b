import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** `WAYBILL_CHROMIUM`, or else the first one on PATH. */
export const CHROMIUM =
  process.env.WAYBILL_CHROMIUM ||
  NAMES.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name))).find(
    existsSync,
  );

export const NO_CHROMIUM = 'needs Chromium on PATH, or its path in WAYBILL_CHROMIUM';

export function launchBrowser() {
  if (!CHROMIUM) throw new Error(`This ${NO_CHROMIUM}`);
  const quiet = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];
  return chromium.launch({ executablePath: CHROMIUM, args: [...quiet, '--disable-gpu', '--no-first-run'] });
}
