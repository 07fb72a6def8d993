/** The files of the gallery, whether a catalogue holds them or they were dropped. */
import { computed, signal } from '@preact/signals';
import type { Reading } from '../worker/open-file';
import type { Facts } from '../worker/replies';
import { Core, type Source } from './core';
import { Thumbnails } from './thumbnails';

export interface Entry extends Source {
  facts: Facts;
}

type Key = string | number | bigint | null | undefined;

export const fileName = (path: string) => path.slice(path.lastIndexOf('/') + 1);

export const noteOnMissingBytes = ({ notes }: Facts) =>
  notes.find(({ code }) => code === 'not-embedded');

/** Entries with no key come last, whichever way the order runs. */
export const ORDERS = new Map<string, (entry: Entry) => Key>([
  ['Patterns first', ({ facts }) => (facts.status === 'refused' ? null : 0)],
  ['File name', ({ path }) => fileName(path).toLowerCase()],
  ['Pattern name', ({ facts }) => facts.name?.toLowerCase()],
  ['Author', ({ facts }) => facts.author?.toLowerCase()],
  ['Format', ({ facts }) => facts.format],
  ['Live cells', ({ facts }) => facts.alive ?? facts.population],
  ['Area of the box', ({ facts }) => facts.box && facts.box.width * facts.box.height],
  ['Density', ({ facts }) => facts.density],
  ['File size', ({ facts }) => facts.size],
]);

function sorted(entries: Entry[], order: string, descending: boolean): Entry[] {
  const keyOf = ORDERS.get(order) ?? (() => 0);
  const keyed: { entry: Entry; key: NonNullable<Key> }[] = [];
  const keyless: Entry[] = [];
  for (const entry of entries) {
    const key = keyOf(entry) ?? undefined;
    if (key === undefined) keyless.push(entry);
    else keyed.push({ entry, key });
  }
  keyed.sort((a, b) => (a.key < b.key ? -1 : a.key > b.key ? 1 : 0));
  if (descending) keyed.reverse();
  return keyed.map(({ entry }) => entry).concat(keyless);
}

export class Collection {
  readonly entries = signal<Entry[]>([]);
  /** How many files are known of but not yet read. */
  readonly left = signal(0);
  readonly query = signal('');
  readonly format = signal('');
  readonly status = signal('');
  readonly order = signal('Patterns first');
  readonly descending = signal(false);
  readonly thumbnails: Thumbnails;

  private readonly ordered = computed(() =>
    sorted(this.entries.value, this.order.value, this.descending.value),
  );

  readonly matching = computed(() => {
    const words = this.query.value.toLowerCase().split(/\s+/).filter(Boolean);
    const [format, status] = [this.format.value, this.status.value];
    return this.ordered.value.filter(
      (entry) =>
        (!format || entry.facts.format === format) &&
        (!status || entry.facts.status === status) &&
        words.every((word) => this.searchText(entry).includes(word)),
    );
  });

  private readonly searchTexts = new Map<Entry, string>();
  private surveyor: Core | undefined;

  constructor(
    readonly title: string,
    readonly reading: Reading = {},
  ) {
    this.thumbnails = new Thumbnails(reading);
  }

  /** Reads files, and the archives among them, adding each to the gallery as it goes. */
  async survey(files: { path: string; content: Blob }[]): Promise<void> {
    const { survey } = (this.surveyor = Core.take());
    this.left.value = files.length;
    await survey.start(files);
    while (this.left.value > 0) {
      const { rows, left } = await survey.next();
      const found = rows.map(({ index, path, facts }) => ({
        path,
        facts,
        load: () => survey.bytes(index),
        neighbour: survey.bytesAt,
      }));
      this.entries.value = this.entries.value.concat(found);
      this.left.value = left;
    }
  }

  close(): void {
    this.surveyor?.close();
    this.thumbnails.close();
  }

  private searchText(entry: Entry): string {
    let text = this.searchTexts.get(entry);
    if (text === undefined) {
      const { name, author, rule } = entry.facts;
      text = [entry.path, name, author, rule].join('\n').toLowerCase();
      this.searchTexts.set(entry, text);
    }
    return text;
  }
}

export const collection = signal<Collection | null>(null);
