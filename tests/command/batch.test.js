// convert, from a folder or an archive to a folder.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { zip } from './packing.js';
import { BLINKER, DAMAGED, GLIDER, LONGLIFE, PROSE, soup, workspace } from './support.js';

test('it keeps the tree, goes on past a bad file and ends with a summary', (t) => {
  const folder = workspace(t, {
    'in/a.lif': LONGLIFE,
    'in/cut.rle': DAMAGED,
    'in/deep/er/b.rle.gz': gzipSync(GLIDER),
    'in/letter.txt': PROSE,
    'in/more.zip': zip({ 'ships/c': GLIDER }),
    'in/states.rle': 'x = 2, y = 1, rule = 345/2/4\nAB!\n',
  });
  const result = folder.run('convert in new/out --to cells', 1);
  assert.equal(result.stdout, '3 converted to cells, 2 failed, 1 passed over as no pattern\n');
  assert.deepEqual(folder.list('new/out'), [
    'a.cells',
    'deep/er/b.cells',
    'more.zip/ships/c.cells',
  ]);
  assert.equal(folder.json('info new/out/a.cells').population, 7);
});

test('no two inputs take one name, even with --force', (t) => {
  const names = ['a.lif', 'A.cells', 'a.lif', 'a.lif', './a.rle', 'a.lif.rle', 'b//c', 'b/./c'];
  const members = names.map((name, i) => ({ name, content: `${'x'.repeat(i + 1)}\n` }));
  const folder = workspace(t, { 'in.zip': zip(members) });
  folder.run('convert in.zip out --to rle --force');
  const written = folder.run('info --json out').objects;
  assert.deepEqual(written.map((row) => row.population).sort(), [1, 2, 3, 4, 5, 6, 7, 8]);
  assert.equal(new Set(written.map((row) => row.path.toLowerCase())).size, names.length);
});

test('a file and a folder never compete for a name', (t) => {
  const folder = workspace(t, { 'in.zip': zip({ a: GLIDER, 'a.rle/b': BLINKER, 'a.rle/c': 'x' }) });
  folder.run('convert in.zip out --to rle');
  assert.deepEqual(
    folder.run('info --json out').objects.map((row) => row.population),
    [5, 3, 1],
  );
});

test('nothing is written outside the output folder', (t) => {
  const folder = workspace(t, { 'elsewhere/target.rle': 'old' });
  const names = ['../up', folder.path('absolute'), 'a/../../b', 'link/through', 'file', 'good'];
  folder.write('in.zip', zip(names.map((name) => ({ name, content: GLIDER }))));
  folder.sh('mkdir out; ln -s ../elsewhere out/link; ln -s ../elsewhere/target.rle out/file.rle');
  assert.match(folder.run('convert in.zip out --to rle --force', 1).stdout, /^2 converted.* 4 f/);
  assert.deepEqual(folder.list(), [
    'elsewhere/target.rle',
    'in.zip',
    'out/file.rle',
    'out/good.rle',
    'out/link',
  ]);
  assert.equal(folder.text('elsewhere/target.rle'), 'old');
});

test('it replaces only with --force, and does not read its own output', (t) => {
  const folder = workspace(t, { 'in/a': GLIDER, 'in/b': BLINKER, 'in/out/a.rle': 'old' });
  assert.match(folder.run('convert in in/out --to rle', 1).stderr, /a\.rle: error: .*--force/);
  assert.equal(folder.text('in/out/a.rle'), 'old');
  folder.run('convert in in/out --to rle --force');
  assert.deepEqual(folder.list('in/out'), ['a.rle', 'b.rle']);
  assert.equal(folder.text('in/out/a.rle'), GLIDER);
});

test('it will not write to a folder that holds its input', (t) => {
  const folder = workspace(t, { 'in/a.rle': GLIDER, 'in/in/a': BLINKER });
  assert.match(folder.run('convert in . --to rle --force', 1).stderr, /originals/);
  assert.equal(folder.text('in/a.rle'), GLIDER);
});

test('an archive may come through a pipe', (t) => {
  const folder = workspace(t, { 'in.zip': zip({ a: GLIDER }) });
  assert.equal(folder.sh('cat in.zip | lifscope convert - out --to rle').status, 0);
  assert.deepEqual(folder.list('out'), ['a.rle']);
});

test('a failed write loses that file only', (t) => {
  const folder = workspace(t, { 'in/a': soup(100), 'in/b': GLIDER });
  const result = folder.sh('ulimit -f 1; lifscope convert in out --to rle');
  assert.equal(result.status, 1);
  assert.match(result.stderr, /File too large/);
  assert.deepEqual(folder.list('out'), ['b.rle']);
});

test('many files on many threads need few descriptors', (t) => {
  const members = Array.from({ length: 1200 }, (_, i) => ({ name: `${i % 7}/${i}`, content: 'x' }));
  const folder = workspace(t, { 'in.zip': zip(members) });
  assert.equal(folder.sh('ulimit -n 256; lifscope convert in.zip out --to rle -j 8').status, 0);
  assert.equal(folder.list('out').length, members.length);
});

test('an output folder within the input is left out with a warning', (t) => {
  const folder = workspace(t, { 'in/a': GLIDER, 'in/old/b': GLIDER });
  assert.equal(folder.run('convert in in/new --to rle').stderr, '');
  assert.match(folder.run('convert in in/old --to rle').stderr, /^in\/old: warning: .* left out/);
});
