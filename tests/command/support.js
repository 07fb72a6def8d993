// What the command's tests share. LIFSCOPE names the program to test.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url));
export const LIFSCOPE = path.resolve(process.env.LIFSCOPE ?? `${PROJECT}/build/lifscope`);

export const LONGLIFE = 'x x\r\nx x\r\nxxx\r\n';
export const GLIDER = 'x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n';
export const BLINKER = 'x = 3, y = 1, rule = B3/S23\n3o!\n';
export const DAMAGED = 'x = 3, y = 3\nbo$2bo';
export const PROSE = 'Dear reader, this is a letter.\n';
export const GUN = fs.readFileSync(`${PROJECT}/examples/glider-gun.rle`, 'utf8');

/** Every way to write a file from the input `a`: the file's name, and the words before it. */
export const WRITERS = {
  'b.rle': 'convert a',
  'b.rle.gz': 'convert a',
  'c.rle': 'run a -g 1 -o',
  'b.png': 'render a -o',
  'b.svg': 'render a -o',
  'b.gif': 'render a --frames 2 -o',
  'b.html': 'explore a -o',
  'c.html': 'catalog a -o',
};

const SANITIZER_STATUS = 99;

/** A scratch folder that holds `files`, in which commands run. It goes when the test ends. */
export function workspace(test, files = {}) {
  const folder = new Workspace();
  test.after(() => fs.rmSync(folder.root, { recursive: true }));
  for (const [name, content] of Object.entries(files)) folder.write(name, content);
  return folder;
}

class Workspace {
  root = fs.mkdtempSync(path.join(tmpdir(), 'lifscope-test-'));
  #options = {
    cwd: this.root,
    maxBuffer: Infinity,
    env: {
      PATH: process.env.PATH,
      TERM: 'xterm',
      LIFSCOPE,
      ASAN_OPTIONS: `exitcode=${SANITIZER_STATUS}`,
      UBSAN_OPTIONS: `exitcode=${SANITIZER_STATUS}`,
      TSAN_OPTIONS: `exitcode=${SANITIZER_STATUS}`,
    },
  };

  path(name) {
    return path.join(this.root, name);
  }

  write(name, content) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), content);
  }

  bytes(name) {
    return fs.readFileSync(this.path(name));
  }

  text(name) {
    return this.bytes(name).toString();
  }

  /** Everything below a folder that is not itself a folder, hidden or not. */
  list(folder = '.') {
    return this.sh(`cd '${folder}' && find . ! -type d -printf '%P\\n' | sort`).lines;
  }

  /** Runs a shell script, in which `lifscope` is the program under test. */
  sh(script, input) {
    const prelude = 'lifscope() { "$LIFSCOPE" "$@"; }; set -o pipefail\n';
    return new Result(
      spawnSync('bash', ['--norc', '-c', prelude + script], { ...this.#options, input }),
    );
  }

  /** Runs `lifscope WORDS`, and checks its exit status. */
  run(words, status = 0) {
    const result = this.sh(`lifscope ${words}`);
    assert.equal(result.status, status, `lifscope ${words}\n${result.stderr}`);
    return result;
  }

  /** The one object that `lifscope WORDS --json` prints. */
  json(words, status = 0) {
    const { objects } = this.run(`${words} --json`, status);
    assert.equal(objects.length, 1);
    return objects[0];
  }

  /** What `lifscope WORDS` sends to a terminal. */
  onTerminal(words, before = 'stty cols 80 rows 24;') {
    this.write('.session', `${before} "$LIFSCOPE" ${words}`);
    return this.sh('script --quiet --command "bash .session" /dev/null', '').stdout;
  }

  /** Starts the program. Its standard output is left unread until `finish` is called. */
  start(...words) {
    const child = spawn(LIFSCOPE, words, this.#options);
    const closed = once(child, 'close');
    child.finish = async () => {
      const [stdout, stderr] = await Promise.all(
        [child.stdout, child.stderr].map(async (stream) => Buffer.concat(await stream.toArray())),
      );
      const [status, signal] = await closed;
      return new Result({ stdout, stderr, status, signal });
    };
    return child;
  }
}

class Result {
  constructor({ stdout, stderr, status, signal }) {
    Object.assign(this, {
      bytes: stdout,
      stdout: `${stdout}`,
      stderr: `${stderr}`,
      status,
      signal,
    });
    assert.notEqual(status, SANITIZER_STATUS, this.stderr);
  }

  get lines() {
    return this.stdout.split(/\r?\n/).slice(0, -1);
  }

  get objects() {
    return this.lines.map((line) => JSON.parse(line));
  }

  /** Each object as "path status code...". */
  get rows() {
    return this.objects.map((row) => [row.path, row.status, ...codes(row)].join(' '));
  }
}

export function codes(object) {
  return object.notes.map((note) => note.code);
}

/** A number from /proc/PID/FILE, such as "wchar" from "io". */
export function procValue(child, file, key, radix = 10) {
  const text = fs.readFileSync(`/proc/${child.pid}/${file}`, 'utf8');
  return parseInt(new RegExp(`^${key}:\\s*(\\w+)`, 'm').exec(text)[1], radix);
}

export async function until(condition) {
  while (!condition()) await setTimeout(5);
}

/** An x grid that is the same on every run. */
export function soup(side) {
  let seed = side;
  const cell = () => ((seed = (seed * 48271) % 2147483647) % 3 ? ' ' : 'x');
  const row = () => `x${Array.from({ length: side - 1 }, cell).join('')}\n`;
  return Array.from({ length: side }, row).join('');
}

/** The items that `explore` or `catalog` appended to the page, with their markup undone. */
export function itemsOfPage(html) {
  const plain = (text) => text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  const list = html.slice(html.lastIndexOf('<ul id="files"'));
  return [...list.matchAll(/<li([^>]*)>([^<]*)<\/li>/g)].map(([, attributes, name]) => {
    const facts = /data-facts='([^']*)'/.exec(attributes)?.[1];
    const packed = /data-bytes="([^"]*)"/.exec(attributes)?.[1];
    return {
      path: plain(name),
      facts: facts && JSON.parse(plain(facts)),
      packed: packed && Buffer.from(packed, 'base64'),
      isInclude: attributes.includes('data-include'),
    };
  });
}
