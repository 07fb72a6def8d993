// What reaches a terminal or a spreadsheet: colour, and text from a file that must not act.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { zip } from './packing.js';
import { GLIDER, GUN, LONGLIFE, workspace } from './support.js';

const ESCAPE = '\x1b';
const ACTING = `${ESCAPE}]0;title\x07\u009b2J\u202e\x7f\b`;

function withoutColour(text) {
  return text.replace(new RegExp(`${ESCAPE}\\[[0-9;]*[mK]`, 'g'), '');
}

test('colour appears on a terminal only, and not under NO_COLOR', (t) => {
  const folder = workspace(t, { a: LONGLIFE });
  for (const words of ['show a', 'bytes a', 'info a', 'show missing.rle', '--help']) {
    assert.ok(folder.onTerminal(words).includes(`${ESCAPE}[`), words);
    assert.ok(!folder.onTerminal(words, 'NO_COLOR=1').includes(ESCAPE), words);
    assert.ok(!folder.sh(`lifscope ${words} 2>&1`).stdout.includes(ESCAPE), words);
  }
});

test('show keeps within a narrow terminal', (t) => {
  const output = workspace(t, { a: GUN }).onTerminal('a', 'stty cols 44 rows 24;');
  assert.match(output, /Gosper glider gun/);
  for (const line of withoutColour(output).split('\r\n')) assert.ok(line.length <= 44, line);
});

test('the table is cut to fit a terminal, and says so', (t) => {
  const folder = workspace(t, { [`${'ライフ/'.repeat(12)}gun.rle`]: GUN });
  const lines = withoutColour(folder.onTerminal('info ラ*')).split('\r\n');
  assert.match(lines[1], /^….*\/gun\.rle +ok +rle +36 +36 × 9/);
  assert.ok(lines[1].replace(/[ライフ]/g, '..').length <= 80);
  assert.match(lines[2], /^Cut to fit/);
  assert.match(folder.run('info ラ*').lines[1], /^(ライフ\/){12}gun\.rle .*Bill Gosper/);
});

test('a long job shows progress on a terminal, and takes it away again', (t) => {
  const folder = workspace(t, { a: GLIDER });
  folder.sh('mkfifo slow');
  const output = folder.onTerminal('info a slow', '{ sleep 0.6; cat a; } > slow &');
  assert.match(output.replaceAll(ESCAPE, '^'), /files? [█░]+ +\d+%\^\[K\r\^\[K/);
});

test('no control character from a file or its name reaches a terminal', (t) => {
  const text = `#N ${ACTING}\n#O ${ACTING}\n#C ${ACTING}\n${GLIDER}`;
  const folder = workspace(t, {
    [`in/a${ACTING}`]: text,
    [`in/b${ACTING}`]: `x = 1, y = 1, rule = ${ACTING}\no!\n`,
    [`in/c${ACTING}`]: ACTING,
    'in/d.zip': zip({ [`../${ACTING}`]: text }),
  });
  const commands = [
    ...['show', 'bytes', 'bytes --json', 'identify', 'run -g 1', 'bytes --offset=3'].flatMap(
      (command) => ['a', 'b', 'c'].map((name) => `${command} in/${name}*`),
    ),
    ...['info', 'info --csv', 'info --json', 'duplicates'].map((command) => `${command} in`),
    'convert in/a* -',
    'convert in out --to rle',
    'render in/a* -o -.svg',
  ];
  for (const words of commands) {
    const output = withoutColour(folder.onTerminal(words));
    assert.notEqual(output, '', words);
    assert.doesNotMatch(output.replaceAll(/\r+\n|\t/g, ''), /[\p{Cc}\u202e]/u, words);
  }
  assert.equal(folder.json('info in/a*').name, ACTING);
  assert.ok(folder.run('convert in/a* -').stdout.includes(ACTING));
});

test('a PNG is not written to a terminal', (t) => {
  assert.match(workspace(t).onTerminal('render xq4_153 -o -'), /cannot be written to a terminal/);
});

test('no CSV field can become a formula, a date or another field', (t) => {
  const fields = {
    '=1+1': "'=1+1",
    '+A1': "'+A1",
    '-A1': "'-A1",
    '@SUM(A1)': "'@SUM(A1)",
    '1-2-3': "'1-2-3",
    '=A("b",c)': `"'=A(""b"",c)"`,
    'a;=1': `"a;=1"`,
    'a\t=1': 'a =1',
    Café: 'Café',
  };
  const folder = workspace(t);
  for (const [name, field] of Object.entries(fields)) {
    folder.write('=a', `#N ${name}\n#CXRLE Pos=-1,-2\n${GLIDER}`);
    const [heading, row, rest] = folder.run('info --csv =a').stdout.split('\r\n');
    assert.match(heading, /^\ufeffpath,status,format,size,name,author,rule,population,/);
    assert.equal(
      row.replace(/\d+/, 'SIZE'),
      `'=a,ok,rle,SIZE,${field},,B3/S23,5,5,-1,-2,3,3,0.5555555555555556,`,
    );
    assert.equal(rest, '');
  }
});
