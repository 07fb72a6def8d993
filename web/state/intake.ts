/** The ways in: chosen, dropped and pasted files, and those embedded in the page. */
import { batch } from '@preact/signals';
import type { Example } from 'lifscope:content';
import { isArchive } from '../worker/common';
import { encodingNamed } from '../worker/encodings';
import type { Reading } from '../worker/open-file';
import type { Facts } from '../worker/replies';
import { Collection, collection, type Entry, noteOnMissingBytes } from './collection';
import type { Source } from './core';
import { closeFile, openFile } from './document';
import { filesOf, type Found } from './folders';
import { announce } from './tasks';

export function showCollection(next: Collection | null): void {
  batch(() => {
    closeFile();
    collection.value?.close();
    collection.value = next;
  });
}

function openAlone(path: string, content: Blob | string) {
  return openFile({ path, load: () => Promise.resolve(content) });
}

export const openExample = ({ name, packed }: Example) => openAlone(name, packed);

export const openText = (text: string) => openAlone('Pasted text', new Blob([text]));

async function startsAsArchive(content: Blob): Promise<boolean> {
  const start = await content.slice(0, 4).arrayBuffer();
  return isArchive(new Uint8Array(start));
}

/** One file opens in the explorer. Several, a folder or an archive open in the gallery. */
async function openFound(files: Found[]): Promise<void> {
  const [first] = files;
  if (!first) throw new Error('there is no file in the folder');
  // The explorer says why a file cannot be read.
  const alone = files.length === 1 && !(await startsAsArchive(first.content).catch(() => false));
  if (alone) return openAlone(first.path, first.content);

  files.sort((a, b) => (a.path < b.path ? -1 : 1));
  const tops = new Set(files.map(({ path }) => path.split('/', 1).join()));
  const gallery = new Collection(tops.size === 1 ? [...tops].join() : 'Your files');
  showCollection(gallery);
  return gallery.survey(files);
}

export const openChosen = (files: File[]) =>
  openFound(files.map((file) => ({ path: file.webkitRelativePath || file.name, content: file })));

/** Takes a drop or a paste. It must be called during the event, after which the data is gone. */
export async function openTransfer(transfer: DataTransfer): Promise<void> {
  const text = transfer.getData('text/plain');
  // Word processors and spreadsheets put a picture of what was copied beside its text.
  const found = [...transfer.items]
    .filter(({ kind, type }) => kind === 'file' && !(text && type.startsWith('image/')))
    .map(filesOf);
  if (found.length > 0) await openFound((await Promise.all(found)).flat());
  else if (text) await openText(text);
}

/** JSON.parse would round these, so they are quoted first. A quote inside a string is escaped. */
const INTEGERS = /"(population|alive|generation|x|y|width|height)":(-?\d+)/g;

function restoreIntegers(object: unknown, keys: string[]): void {
  const fields = (object ?? {}) as Record<string, unknown>;
  for (const key of keys) if (typeof fields[key] === 'string') fields[key] = BigInt(fields[key]);
}

function parseFacts(json: string): Facts {
  const facts = JSON.parse(json.replace(INTEGERS, '"$1":"$2"')) as Facts;
  restoreIntegers(facts, ['population', 'alive', 'generation']);
  restoreIntegers(facts.box, ['x', 'y', 'width', 'height']);
  return facts;
}

function embeddedReading({ format, emptyLines, encoding, block }: DOMStringMap): Reading {
  const known = encoding && encodingNamed(encoding);
  if (encoding && !known)
    announce(`The page has no encoding “${encoding}”, so it shows comments as UTF-8.`, true);
  return { format, emptyLines: emptyLines as Reading['emptyLines'], encoding: known, block };
}

function whyNoBytes(facts: Facts): string {
  const note =
    noteOnMissingBytes(facts) ?? facts.notes.find(({ severity }) => severity === 'error');
  return `the catalogue does not hold its bytes. ${note?.message ?? ''}`.replace(/\.\s*$/, '');
}

/** Opens the list that the command appends to the page (see README.md), if there is one. */
export async function openEmbedded(): Promise<void> {
  const list = document.getElementById('files');
  if (!list) return;
  list.remove();
  const items = [...list.querySelectorAll('li')];
  let byPath: Map<string, HTMLElement> | undefined;
  const neighbour = (path: string) => {
    byPath ??= new Map(items.map((item) => [item.textContent, item]));
    return Promise.resolve(byPath.get(path)?.dataset.bytes);
  };
  const sourceOf = (item: HTMLElement): Source => ({
    path: item.textContent,
    neighbour,
    load: () => {
      const { bytes } = item.dataset;
      if (bytes !== undefined) return Promise.resolve(bytes);
      return Promise.reject(new Error(whyNoBytes(parseFacts(item.dataset.facts ?? '{}'))));
    },
  });

  const reading = embeddedReading(list.dataset);
  if (list.dataset.view === 'explorer') return items[0] && openFile(sourceOf(items[0]), reading);
  const gallery = new Collection(list.dataset.title ?? 'Catalogue', reading);
  gallery.entries.value = items
    .filter((item) => !item.hasAttribute('data-include'))
    .map((item): Entry => ({ ...sourceOf(item), facts: parseFacts(item.dataset.facts ?? '{}') }));
  showCollection(gallery);
}
