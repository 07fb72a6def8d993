// Runs each ```console block of the README and the docs, and compares what it prints.
// A block such as ```c main.c is saved under that name first, for a command to compile.
// A line that is only "…" stands for any lines. UPDATE_DOCS=1 rewrites the outputs that differ.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { LIFSCOPE, PROJECT, workspace } from './support.js';

const BLOCK = /(?<=^```console\n).*?(?=^```$)/gms;
const PROGRAM = /^```c (\S+)\n(.*?)^```$/gms;
const STEP = /^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm;

function tidy(output) {
  return output.replace(/[ \r]+$/gm, '').replace('\ufeff', '');
}

function matches(shown, printed) {
  const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const parts = tidy(shown).split(/^…\n/m).map(literal);
  return new RegExp(`^${parts.join('(?:.*\\n)*?')}$`).test(printed);
}

const PKG_CONFIG_FILE = `Name: lifscope
Description: The library that was just built
Version: 0
Cflags: -std=c11 -Wall -Wextra -Werror -I'${PROJECT}/include'
Libs: '${path.dirname(LIFSCOPE)}/liblifscope.a'
`;

/** The page as it should be. Its commands share one folder, so later ones see what was written. */
function withTrueOutputs(folder, page) {
  folder.sh(`mkdir build; ln -s "$LIFSCOPE" build/lifscope; cp -r '${PROJECT}/examples' .`);
  folder.write('lifscope.pc', PKG_CONFIG_FILE);
  for (const [, name, code] of page.matchAll(PROGRAM)) folder.write(name, code);
  return page.replace(BLOCK, (block) =>
    block.replace(STEP, (step, command, shown) => {
      const printed = tidy(folder.sh(`exec 2>&1; export PKG_CONFIG_PATH=.; ${command}`).stdout);
      return matches(shown, printed) ? step : `$ ${command}\n${printed}`;
    }),
  );
}

const pages = ['', 'docs/'].flatMap((folder) =>
  fs
    .readdirSync(PROJECT + folder)
    .filter((name) => name.endsWith('.md'))
    .map((name) => ({
      name: folder + name,
      text: fs.readFileSync(PROJECT + folder + name, 'utf8'),
    })),
);

for (const { name, text } of pages.filter((page) => page.text.match(BLOCK)))
  test(`the commands in ${name} print what it shows`, (t) => {
    const truth = withTrueOutputs(workspace(t), text);
    if (process.env.UPDATE_DOCS) fs.writeFileSync(PROJECT + name, truth);
    else assert.equal(text, truth);
  });

function textOf(...names) {
  return names.map((name) => fs.readFileSync(`${PROJECT}docs/${name}.md`, 'utf8')).join('');
}

test('the docs name every option', (t) => {
  const docs = textOf('command', 'collections');
  const completions = workspace(t).run('--generate=fish').stdout;
  for (const [, option] of completions.matchAll(/ -l (\S+)/g))
    assert.match(docs, new RegExp(`--${option}(?![\\w-])`));
});

test('the docs name every note code that the command adds', (t) => {
  const sources = workspace(t).sh(`cat '${PROJECT}'/cli/*/*.c`).stdout;
  const docs = textOf('json');
  for (const [, code] of sources.matchAll(/make_note\(\s*"([\w-]+)"/g))
    assert.ok(docs.includes(`\`${code}\``), code);
});

test('the docs name every note code of the library, and no other', (t) => {
  const sources = workspace(t).sh(`cat '${PROJECT}'/src/*/*.c`).stdout;
  const use =
    /(?:(?:_inform|_warn|_damage|_refuse|_list_loss|add_note)\(\s*[\w>-]+,\s*|code = )"([\w-]+)"/g;
  const used = new Set([...sources.matchAll(use)].map(([, code]) => code));
  const cells = textOf('notes').match(/^\| `.*? \|/gm).join('');
  const listed = new Set([...cells.matchAll(/`([\w-]+)`/g)].map(([, code]) => code));
  for (const severity of ['info', 'warning', 'error']) listed.delete(severity);
  assert.deepEqual([...listed].sort(), [...used].sort());
});

test('every link between the docs leads somewhere', () => {
  for (const { name, text } of pages)
    for (const [, file, anchor] of text.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
      const target = fs.readFileSync(file ? path.join(PROJECT, name, '..', file) : PROJECT + name);
      const heading = new RegExp(`^#+ ${anchor.replaceAll('-', '[ -]')}$`, 'im');
      if (anchor) assert.match(target.toString(), heading, `${name} links to ${file}#${anchor}`);
    }
});
