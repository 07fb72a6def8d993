// run, and what identify shares with it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { codes, DAMAGED, GLIDER, LONGLIFE, soup, workspace } from './support.js';

test('run reports the generation asked for, however it is written', (t) => {
  const folder = workspace(t, { a: GLIDER });
  const counts = { 0: 0, 400: 400, '0x10': 16, '2^30': 2 ** 30, '1e3': 1000 };
  for (const [written, count] of Object.entries(counts)) {
    const { generation, box } = folder.json(`run a -g ${written}`);
    assert.deepEqual([generation, box.x, box.y], [count, count / 4, count / 4]);
  }
  assert.match(folder.run('run a -g 4').stdout, /^a at generation 4\n/);
  assert.match(folder.run('run xs4_33 -g 2^100 --json').stdout, RegExp(`ion":${2n ** 100n},`));
});

test('the engines agree, and a saved run goes on from where it was', (t) => {
  const folder = workspace(t, { a: LONGLIFE });
  const result = folder.run('run a -g 200 -o -').stdout;
  for (const engine of ['tiles', 'hashlife'])
    assert.equal(folder.run(`run a -g 200 -o - --engine ${engine}`).stdout, result);
  folder.run('run a -g 150 -o b.rle');
  const later = folder.json('run b.rle -g 50');
  assert.deepEqual([later.generation, later.population], [200, 55]);
});

test('--rule replaces the rule, and one that cannot be run is refused by name', (t) => {
  const folder = workspace(t, { dot: 'x\n', wire: 'x = 1, y = 1, rule = NoSuchTable\nA!\n' });
  const { rule, population } = folder.json('run dot -g 1 --rule b1/s');
  assert.deepEqual([rule, population], ['B1/S', 8]);
  const refused = folder.json('run wire -g 1', 1);
  assert.deepEqual([refused.status, codes(refused).at(-1)], ['refused', 'cannot-run']);
  assert.match(refused.notes.at(-1).message, /NoSuchTable/);
});

test('a run that reaches a limit gives the last good generation and writes nothing', (t) => {
  const folder = workspace(t, { a: GLIDER });
  const stopped = folder.json('run a -g 2^100 -o b.rle', 1);
  assert.deepEqual([codes(stopped), stopped.population], [['run-limit'], 5]);
  assert.ok(stopped.generation > 2 ** 60 && stopped.generation < 2 ** 66);
  const full = folder.json('run a -g 2^20 --rule B2/S --engine tiles --max-memory 1M -o b.rle', 1);
  assert.deepEqual(codes(full), ['memory-limit']);
  assert.deepEqual(folder.list(), ['a']);
});

test('a damaged file is run only with --salvage', (t) => {
  const folder = workspace(t, { a: DAMAGED });
  for (const words of ['run a -g 1', 'identify a']) {
    assert.equal(codes(folder.json(words, 1)).at(-1), 'not-salvaged');
    assert.ok(!codes(folder.json(`${words} --salvage`, 1)).includes('not-salvaged'));
  }
});

test('a large run gives the same cells on any number of threads', (t) => {
  const folder = workspace(t, { a: soup(2000) });
  const [alone, shared] = [1, 3].map((jobs) => folder.json(`run a -g 40 --jobs ${jobs}`));
  assert.ok(alone.population > 100_000);
  assert.deepEqual(shared, alone);
});
