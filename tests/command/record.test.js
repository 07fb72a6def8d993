// The record admits what was not opened, and a page for others holds patterns and nothing else.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inflateSync } from 'node:zlib';
import { zip } from './packing.js';
import { BLINKER, GLIDER, itemsOfPage, PROSE, workspace } from './support.js';

const bytes = (text, size = 64) => Buffer.concat([Buffer.from(text, 'latin1')], size);

/** The items of a page, and all of their text that anyone could get at. */
function pageOf(folder, words, status = 0) {
  const html = folder.run(`${words} -o -`, status).stdout;
  const items = itemsOfPage(html).map((item) => ({
    ...item,
    text: item.packed && `${inflateSync(item.packed)}`,
  }));
  const list = html.slice(html.lastIndexOf('<ul id="files"'));
  return { items, everything: list + items.map((item) => item.text).join() };
}

test('what may hold patterns but was not opened stays in every report', (t) => {
  const floppy = bytes('\xeb\x3c\x90MSDOS5.0\0\x02', 368640);
  floppy.writeUInt16LE(0xaa55, 510);
  const pile = {
    arc: bytes('\x1a\x02GLIDER.RLE\0'),
    arj: bytes('\x60\xea'),
    hqx: '(This file must be converted with BinHex 4.0)\n:abc:\n',
    img: floppy,
    rar: bytes('Rar!\x1a\x07'),
    sit: bytes('SIT!'),
  };
  const folder = workspace(t, { 'in.zip': zip({ ...pile, prose: PROSE, glider: GLIDER }) });
  const { rows, objects } = folder.run('info --json --patterns-only in.zip', 1);
  const unopened = Object.keys(pile).map((name) => `in.zip/${name} refused not-opened`);
  assert.deepEqual(rows, [...unopened, 'in.zip/glider ok']);
  assert.ok(objects.every((row) => !row.foreign));
  assert.match(objects[1].notes[0].message, /ARJ.*arj or 7-Zip/);
  for (const words of ['info in.zip', 'catalog in.zip -o c.html'])
    assert.match(folder.run(words, 1).stdout, /7 refused \(1 as no pattern, 6 not opened\)/);
  assert.match(folder.run('convert in.zip out --to rle', 1).stdout, /0 failed.*, 6 not opened/);
});

test('a page holds nothing of an include but its cells', (t) => {
  const folder = workspace(t, {
'g.life': '#I .private/notes\n', '.private/notes': 'hunter2\n', 'h.life': '#I cells\n', cells: '#C hunter2\n#A\n0 0\n' });
  for (const command of ['catalog', 'explore']) {
    assert.doesNotMatch(pageOf(folder, `${command} g.life`, 1).everything, /hunter2/);
    assert.doesNotMatch(pageOf(folder, `${command} h.life`).everything, /hunter2/);
    assert.match(pageOf(folder, `${command} h.life --whole-files`).everything, /hunter2/);
  }
});

test('a page names a part by no heading but the headword of a lexicon', (t) => {
  const headings = ['Hi hunter2', '555 0100', '**hunter2** wrote:', '# hunter2\n', ':hunter2 wrote:'];
  const folder = workspace(t, {
    'in/mail': `So it is.\n\n${headings.map((line) => `${line}\n${BLINKER}`).join('\nOr.\n\n')}`,
    'in/post': `<p><b>hunter2</b> says<pre>\n${BLINKER}</pre>`,
    'in/terms': `:bar: It turns.\n${BLINKER}\n<p>:<b>rod</b> So does it.\n${BLINKER}`,
    'in/tagged': `So it is.\n\nhunter2\n#N pole\n${BLINKER}\nhunter2\n${BLINKER}`,
  });
  assert.equal(folder.run('info --json in/mail').objects[0].name, 'Hi hunter2');
  for (const command of ['catalog', 'explore']) {
    const { everything } = pageOf(folder, `${command} in`);
    assert.doesNotMatch(everything, /hunter2|555 0100/);
    for (const name of ['bar', 'rod', 'pole']) assert.match(everything, new RegExp(`,${name},`));
  }
});

test('a page holds no text around a pattern, and no numbers that only might be cells', (t) => {
  const folder = workspace(t, {
    'in/half': 'x = 1, y = 2\npassword hunter2\n',
    'in/letter': `Dear hunter2,\n${GLIDER}`,
    'in/pairs': '4711 815\n4712 816\n',
    'in/commas': '4711,815\n4712,816\n',
    'in/table': '0,1,0\n0,0,1\n1,1,1\n',
    'in/whole': GLIDER,
  });
  const { items, everything } = pageOf(folder, 'catalog in', 1);
  assert.doesNotMatch(everything, /hunter2/);
  assert.deepEqual(
    items.filter((item) => item.text).map((item) => [item.path, item.text]),
    [
      ['in/letter', GLIDER],
      ['in/whole', GLIDER],
    ],
  );
  assert.match(pageOf(folder, 'catalog in --whole-files', 1).everything, /Dear hunter2/);
  assert.equal(pageOf(folder, 'explore in/letter').items[0].text, folder.text('in/letter'));
});

test('paths in a page start at the last name of each argument', (t) => {
  const folder = workspace(t, {
    'home/me/in/a.l': '#I b 0 0\n',
    'home/me/in/b.l': '#A\n0 0\n',
    'home/me/z': zip({ 'd/e': BLINKER }),
  });
  const cases = {
    'catalog $PWD/home/me/in/': ['in/a.l', 'in/b.l', 'in/b.l'],
    'catalog home/me/z home/me/z/d': ['z/d/e', 'd/e'],
    'explore $PWD/home/me/in/a.l': ['a.l', 'b.l'],
  };
  for (const [words, paths] of Object.entries(cases)) {
    const { items, everything } = pageOf(folder, words);
    assert.deepEqual(
      items.map((item) => item.path),
      paths,
    );
    assert.doesNotMatch(everything, /home\/me/);
  }
});

test('a page holds the rule table that a pattern needs, once, and not where it lay', (t) => {
  const table =
    '@RULE Own\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,0\n';
  const pattern = 'x = 1, y = 1, rule = Own\no!\n';
  const folder = workspace(t, { 'in/a': pattern, 'in/b': pattern, 'attic/Own.rule': table });
  const { items, everything } = pageOf(folder, 'catalog in --rules attic');
  assert.deepEqual(
    items.filter((item) => item.isInclude).map((item) => [item.path, item.text]),
    [['in/Own.rule', table]],
  );
  assert.doesNotMatch(everything, /attic/);
  const found = { origin: 'nearby', place: 'attic/Own.rule' };
  assert.deepEqual(folder.json('info in/a --rules attic').rule_table, found);
  assert.match(folder.run('in/a --rules attic').stdout, /^Rule file +attic\/Own.rule$/m);
  assert.doesNotMatch(pageOf(folder, 'catalog in --identify --rules cellar').everything, /cellar/);
});

test('a catalogue takes checksums and identities, and is not written of nothing', (t) => {
  const folder = workspace(t, { a: GLIDER });
  const { facts } = pageOf(folder, 'catalog a --sha256 --identify').items[0];
  assert.equal(facts.sha256, folder.json('info a --sha256').sha256);
  assert.equal(facts.identity.name, 'glider');
  folder.run('catalog nosuch -o n.html', 1);
  assert.deepEqual(folder.list(), ['a']);
});

test('a catalogue can be made again in its own folder, but takes the place of nothing else', (t) => {
  const folder = workspace(t, { a: GLIDER, 'notes.html': '<ul>\n</ul>\n' });
  folder.run('catalog . -o c.html');
  assert.match(folder.run('catalog . -o c.html -f').stdout, /^2 files/);
  for (const words of ['. -o notes.html', '. -o a', 'c.html -o c.html'])
    assert.match(folder.run(`catalog ${words} -f`, 1).stderr, /one of the inputs/);
});

test('only one whole pattern may be converted onto itself', (t) => {
  const folder = workspace(t, { 'one.rle': GLIDER, 'two.rle': GLIDER + BLINKER });
  folder.run('convert one.rle one.rle -f');
  for (const words of ['two.rle', 'two.rle --lossy', 'two.rle/1'])
    folder.run(`convert ${words} two.rle -f`, 1);
  assert.equal(folder.text('two.rle'), GLIDER + BLINKER);
});
