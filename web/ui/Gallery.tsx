import { useLayoutEffect } from 'preact/hooks';
import {
  type Collection,
  type Entry,
  fileName,
  noteOnMissingBytes,
  ORDERS,
} from '../state/collection';
import { toCsv } from '../state/csv';
import { formatTitle, openFile } from '../state/document';
import { download, stemOf } from '../state/output';
import { attempt } from '../state/tasks';
import type { Facts } from '../worker/replies';
import { Button, Icon, IconButton, Select } from './controls';
import { useRows } from './hooks';
import { Thumbnail } from './Thumbnail';
import { counted, digits, inert, inPageTerms } from '../words';

const ROW_HEIGHT = 218;
const NARROWEST_COLUMN = 172;
const COMFORTABLE_COLUMN = 208;

function summary({ alive, population, box }: Facts): string {
  const cells = counted(alive ?? population ?? 0, 'cell');
  return box ? `${cells} · ${digits(box.width)} × ${digits(box.height)}` : cells;
}

function Card({ collection, entry }: { collection: Collection; entry: Entry }) {
  const { path, facts } = entry;
  const { status, notes, name, author } = facts;
  const worst = ['error', 'warning']
    .map((severity) => notes.find((note) => note.severity === severity))
    .find(Boolean);
  const remark = worst && inPageTerms(worst.message);
  const noPicture = status === 'refused' ? remark : noteOnMissingBytes(facts)?.message;
  const folder = fileName(path.slice(0, -fileName(path).length - 1));
  return (
    <button
      type="button"
      class="card"
      title={inert([path, name, author, remark].filter(Boolean).join('\n'))}
      onClick={() => attempt(openFile(entry, collection.reading))}
    >
      {noPicture ? (
        <span class="thumbnail reason">{noPicture}</span>
      ) : (
        <Thumbnail thumbnails={collection.thumbnails} source={entry} />
      )}
      <span class="card-title">{inert(fileName(path))}</span>
      <span class="card-line">{inert(name ?? author ?? (folder && `in ${folder}`))}</span>
      <span class="card-line">{status !== 'refused' && summary(facts)}</span>
      <span class="card-line last">
        <span>
          {[formatTitle(facts.format), inert(facts.rule ?? '')].filter(Boolean).join(' · ')}
        </span>
        {worst && (
          <span class={`flag ${status === 'refused' ? '' : worst.severity}`}>
            <Icon name={worst.severity} />
            {status === 'ok' ? worst.severity : status}
          </span>
        )}
      </span>
    </button>
  );
}

function Cards({ collection }: { collection: Collection }) {
  const { matching, query, format, status, order, descending } = collection;
  const entries = matching.value;
  const columnsIn = (width: number) =>
    Math.max(width < 2 * NARROWEST_COLUMN ? 1 : 2, Math.floor(width / COMFORTABLE_COLUMN));
  const rows = useRows((width) => Math.ceil(entries.length / columnsIn(width)), ROW_HEIGHT, 2);
  const columns = columnsIn(rows.width);
  const from = rows.first * columns;
  useLayoutEffect(
    () => rows.scrollTo(0),
    [query.value, format.value, status.value, order.value, descending.value],
  );
  return (
    <div class="scroller" {...rows.scroller}>
      {entries.length === 0 && collection.left.value === 0 && (
        <p class="nothing">
          {collection.entries.value.length > 0 ? 'No file matches.' : 'There is no file in it.'}
        </p>
      )}
      <div class="tall" style={{ height: `${rows.contentHeight}px` }}>
        <ul
          class="rows cards"
          style={{ ...rows.place(rows.first), gridTemplateColumns: `repeat(${columns}, 1fr)` }}
        >
          {entries.slice(from, from + rows.length * columns).map((entry, i) => (
            <li key={entry} aria-setsize={entries.length} aria-posinset={from + i + 1}>
              <Card collection={collection} entry={entry} />
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}

/** The values that a fact takes, the commonest first, each with how many files have it. */
function tally(entries: Entry[], fact: 'format' | 'status', titleOf: (value: string) => string) {
  const counts = new Map<string, number>();
  for (const { facts } of entries) {
    const value = facts[fact];
    if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  const options = [...counts]
    .sort((a, b) => b[1] - a[1])
    .map(([value, count]) => [value, `${titleOf(value)} (${digits(count)})`] as const);
  return [['', 'Any'] as const, ...options];
}

function Filters({ collection }: { collection: Collection }) {
  const { entries, format, status, order, descending } = collection;
  const bound = (choice: typeof format) => ({
    value: choice.value,
    onChange: (value: string) => (choice.value = value),
  });
  return (
    <>
      <Select
        label="Format"
        options={tally(entries.value, 'format', formatTitle)}
        {...bound(format)}
      />
      <Select label="Status" options={tally(entries.value, 'status', String)} {...bound(status)} />
      <Select
        label="Sort by"
        options={[...ORDERS.keys()].map((key) => [key, key])}
        {...bound(order)}
      />
      <IconButton
        icon={descending.value ? 'down' : 'up'}
        label={descending.value ? 'Descending' : 'Ascending'}
        onClick={() => (descending.value = !descending.value)}
      />
    </>
  );
}

function Count({ collection: { entries, matching, left } }: { collection: Collection }) {
  const [total, shown] = [entries.value.length, matching.value.length];
  const having = (test: (facts: Facts) => boolean | undefined, words: string) => {
    const count = matching.value.filter(({ facts }) => test(facts)).length;
    return count > 0 && ` · ${digits(count)} ${words}`;
  };
  return (
    <p class="count" role="status" aria-busy={left.value > 0}>
      {shown < total && `${digits(shown)} of `}
      {counted(total, 'file')}
      {having(({ status }) => status === 'damaged', 'damaged')}
      {having(({ status, foreign }) => status === 'refused' && !foreign, 'refused')}
      {having(({ foreign }) => foreign, 'unrecognised')}
      {left.value > 0 && <progress aria-label="Reading" value={total} max={total + left.value} />}
    </p>
  );
}

export function Gallery({ collection }: { collection: Collection }) {
  const exportCsv = () =>
    download(toCsv(collection.matching.value), `${stemOf(collection.title)}.csv`);
  return (
    <>
      <div class="filters" role="search">
        <input
          id="search"
          type="search"
          aria-label="Search"
          placeholder="Search paths, names, authors and rules"
          onInput={({ currentTarget }) => (collection.query.value = currentTarget.value)}
        />
        <Filters collection={collection} />
        <Count collection={collection} />
        <Button
          icon="save"
          label="Export CSV"
          disabled={collection.left.value > 0}
          onClick={exportCsv}
        />
      </div>
      <Cards collection={collection} />
    </>
  );
}
