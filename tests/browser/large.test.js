// Files far larger than the screen, and larger than memory.
import assert from 'node:assert/strict';
import { truncateSync } from 'node:fs';
import { describe, it } from 'node:test';
import * as t from './support.js';

const SIDE = 8192;
const MAX_NODES = 2000;

/** 67 MB, with a cell wherever x + y is even. */
const board = () =>
  t.write('board.lif', `${'x '.repeat(SIDE / 2)}\n${' x'.repeat(SIDE / 2)}\n`.repeat(SIDE / 2));

describe('large files', () => {
  t.useBrowser();

  it(
    'opens 67 MB and links its last cell, in few elements',
    t.inPage(async (page) => {
      await t.open(page, board());
      await t.liveCells(page, (SIDE * SIDE) / 2);
      await t.enter(page, 'Go to', `${SIDE - 1}, ${SIDE - 1}`);
      const offset = SIDE * (SIDE + 1) - 2;
      await t.selected(
        page,
        `byte 0x${offset.toString(16).toUpperCase()} "x" · line 8,192, column 8,192`,
      );
      await t.see(page, '.line.current', 'Row 8191');

      // The byte is in view, although the scroll bar of so long a dump is scaled.
      await page.locator(`.hex-bytes .pinned[data-offset="${offset}"]`).waitFor();
      await t.eventually(async () => {
        const byte = await page.locator('.hex-bytes .pinned').boundingBox();
        const pane = await page.locator('.hex .scroller').boundingBox();
        assert.ok(byte.y >= pane.y && byte.y + byte.height <= pane.y + pane.height + 1);
      });
      await t.see(page, '.line.current .pinned', 'x');

      const firstRow = async () =>
        parseInt(await page.locator('.hex-offset').first().innerText(), 16);
      const before = await firstRow();
      await page.locator('.hex .scroller').hover();
      await page.mouse.wheel(0, -5 * 21);
      await t.eventually(async () => assert.equal(await firstRow(), before - 5 * 16));
      assert.ok((await t.nodeCount(page)) < MAX_NODES);
    }),
  );

  it(
    'opens a line of 10 MB',
    t.inPage(async (page) => {
      await t.open(page, t.write('row.rle', `x = 10000000, y = 1\n${'bo'.repeat(5_000_000)}!\n`));
      await t.liveCells(page, 5_000_000);
      await t.showTab(page, 'Text');
      await t.enter(page, 'Go to', '9999999, 0');
      await t.selected(page, 'line 2, column 10,000,000');
      await t.see(page, '.pane-foot', 'to 9999999');
      assert.ok((await t.nodeCount(page)) < MAX_NODES);
    }),
  );

  it(
    'shows progress, and can be cancelled',
    t.inPage(async (page) => {
      // However quick the machine, Cancel is pressed at the first report of progress.
      const cancelled = page.evaluate(
        () =>
          new Promise((resolve) =>
            new MutationObserver(() => {
              const bar = document.querySelector('.progress progress[value]');
              if (!bar) return;
              resolve(bar.value);
              document.querySelector('.progress button').click();
            }).observe(document.body, { subtree: true, childList: true, attributes: true }),
          ),
      );
      await t.choose(
        page,
        t.write('long.lif', `#Life 1.06\n${'0 0\n900 900\n'.repeat(12_000_000)}`),
      );
      assert.ok((await cancelled) < 1);
      await t.see(page, 'main', 'Nothing is uploaded');
      await t.open(page, t.LONGLIFE);
      await t.liveCells(page, 7);
    }),
  );

  it(
    'refuses a file past its limit, and then opens the next',
    t.inPage(async (page) => {
      const path = t.write('huge.lif', 'x');
      truncateSync(path, 2 ** 30 + 1);
      await t.choose(page, path);
      await t.see(page, '[role=alert]', 'larger than 1 GiB');
      await t.open(page, t.LONGLIFE);
      await t.liveCells(page, 7);
    }),
  );
});
