// A browser that gives WebAssembly only 24 MiB.
import { describe, it } from 'node:test';
import * as t from './support.js';

/** Cells so far apart that each takes much more memory than its line takes bytes. */
function scattered(count) {
  const at = (i, factor) => (i * factor) % 1_000_000_007;
  const lines = Array.from({ length: count }, (_, i) => `${at(i, 48271)} ${at(i, 69621701)}\n`);
  return `#Life 1.06\n${lines.join('')}`;
}

describe('with little memory', () => {
  t.useBrowser(['--js-flags=--wasm-max-mem-pages=384']);

  it(
    'says when the bytes or the cells do not fit, and opens the next file',
    t.inPage(async (page) => {
      const files = [
        t.write('bytes.lif', 'x\n'.repeat(16_000_000)),
        t.write('cells.lif', scattered(400_000)),
      ];
      for (const path of files) {
        await t.choose(page, path);
        await t.see(page, '[role=alert]', /memory/);
        await t.open(page, t.LONGLIFE);
        await t.liveCells(page, 7);
      }
    }),
  );
});
