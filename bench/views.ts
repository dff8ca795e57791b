// First loads of the console, in a real browser.

import { launchBrowser } from '../test/support/browser.ts';
import { middle } from './sessions/timing.ts';

/** The median and the worst. */
export function spread(milliseconds: number[]): string[] {
  return [middle(milliseconds), Math.max(...milliseconds)].map((each) => each.toFixed(0));
}

/** From the start of the navigation, with an empty cache, to the frame in which the page shows `selector`. */
export async function timeViews(
  url: string,
  views: [name: string, path: string, selector: string][],
): Promise<string[][]> {
  const browser = await launchBrowser();
  const rows: string[][] = [];
  try {
    for (const [name, path, selector] of views) {
      const times: number[] = [];
      while (times.length < 7) {
        const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
        await page.addInitScript(`window.shown = new Promise(function look(done) {
          requestAnimationFrame(() => document.querySelector(${JSON.stringify(selector)}) ? done(performance.now()) : look(done));
        })`);
        await page.goto(url + path);
        await page.locator(selector).first().waitFor();
        times.push(await page.evaluate('shown'));
        await page.close();
      }
      rows.push([name, ...spread(times)]);
    }
  } finally {
    await browser.close();
  }
  return rows;
}

export const VIEW_HEADER = ['First load in Chromium', 'Median (ms)', 'Worst (ms)'];
