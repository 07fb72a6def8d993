import { useRef } from 'preact/hooks';
import type { Opened } from '../state/document';
import type { Target } from '../state/selection';
import { announce } from '../state/tasks';
import { isCoordinate } from '../worker/common';
import type { Excerpt } from '../worker/open-file';
import { byteClasses, ByteRun } from './ByteRun';
import { byteUnder, onKeys, pointing, useAnswer, useReveal, useRows, useSize } from './hooks';
import { digits, glyph, hex, parseWhole } from '../words';

const ROW_HEIGHT = 21;
const WIDE_ENOUGH_FOR_16 = 570;

const ROLE_TITLES: Record<string, string> = {
  unread: 'not read',
  'row-end': 'row end',
  'line-end': 'line end',
};

/** Reads "2, 0" as a cell and "0x0A" or "10" as an offset. Returns a complaint if it is neither. */
function parseTarget(text: string, size: number): Target | string {
  const [, x, y] = /^\s*\(?(-?\d+)\s*[, ]\s*(-?\d+)\)?\s*$/.exec(text) ?? [];
  if (x !== undefined && y !== undefined) {
    const cell = { x: BigInt(x), y: BigInt(y) };
    return isCoordinate(cell.x) && isCoordinate(cell.y) ? { cell } : 'Coordinates have 64 bits.';
  }
  const offset = parseWhole(text);
  if (offset === undefined) return 'Type a cell, such as 2, 0, or an offset, such as 0x0A or 10.';
  return offset < size ? { offset: Number(offset) } : `The file has only ${digits(size)} bytes.`;
}

function GoTo({ file }: { file: Opened }) {
  const go = (event: KeyboardEvent & { currentTarget: HTMLInputElement }) => {
    if (event.key !== 'Enter') return;
    const target = parseTarget(event.currentTarget.value, file.facts.size);
    if (typeof target === 'string') announce(target, true);
    else file.selection.pin(target);
  };
  return (
    <input
      id="go-to"
      type="text"
      aria-label="Go to a cell or an offset"
      placeholder="Go to x, y or 0x0A"
      autocomplete="off"
      enterKeyHint="go"
      spellcheck={false}
      onKeyDown={go}
    />
  );
}

function Legend({ roles }: { roles: string[] }) {
  return (
    <ul class="legend" aria-label="Colours of the bytes in view">
      {[...new Set(roles)].sort().map((role) => (
        <li class={`role-${role}`}>{ROLE_TITLES[role] ?? role}</li>
      ))}
    </ul>
  );
}

function HexRows({ file, excerpt, perRow }: { file: Opened; excerpt: Excerpt; perRow: number }) {
  const classes = byteClasses(excerpt, file.selection);
  const rows = [];
  for (let at = 0; at < excerpt.bytes.length; at += perRow) {
    const run = {
      start: excerpt.start + at,
      bytes: excerpt.bytes.subarray(at, at + perRow),
      classes: classes.slice(at, at + perRow),
    };
    rows.push(
      <div class="hex-row" key={run.start}>
        <span class="hex-offset">{hex(run.start, 8)}</span>
        <span class={`hex-bytes of-${perRow}`}>
          <ByteRun {...run} spell={(byte) => hex(byte)} />
        </span>
        <span class="hex-characters" aria-hidden="true">
          <ByteRun {...run} spell={glyph} />
        </span>
      </div>,
    );
  }
  return <>{rows}</>;
}

export function Hex({ file }: { file: Opened }) {
  const { core, facts, selection } = file;
  const pane = useRef<HTMLElement>(null);
  const perRow = useSize(pane).width >= WIDE_ENOUGH_FOR_16 ? 16 : 8;
  const rows = useRows(Math.ceil(facts.size / perRow), ROW_HEIGHT);
  const span = { start: rows.first * perRow, end: (rows.first + rows.length) * perRow };
  const excerpt = useAnswer(() => core.file.excerpt(span), [core, span.start, span.end]);
  useReveal(selection, ({ byte }) => byte && rows.reveal(Math.floor(byte.offset / perRow)));

  const moves: Record<string, number> = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -perRow,
    ArrowDown: perRow,
    PageUp: -perRow * rows.page,
    PageDown: perRow * rows.page,
    Home: -facts.size,
    End: facts.size,
  };
  return (
    <section class="hex" aria-label="Bytes" ref={pane}>
      <div class="pane-head">
        {file.run.isLater.value ? (
          <p class="unlinked">
            These bytes stand for generation {digits(facts.generation)}, not for the one shown.
          </p>
        ) : (
          <Legend roles={excerpt?.roles ?? []} />
        )}
        <GoTo file={file} />
      </div>
      <div
        class="scroller"
        tabIndex={0}
        role="application"
        aria-label="Hex dump. Arrow keys move the cursor."
        onKeyDown={onKeys(moves, (by) => selection.moveByte(by))}
        {...rows.scroller}
        {...pointing(selection, byteUnder)}
      >
        <div class="tall" style={{ height: `${rows.contentHeight}px` }}>
          {excerpt && (
            <div class="rows" style={rows.place(Math.floor(excerpt.start / perRow))}>
              <HexRows file={file} excerpt={excerpt} perRow={perRow} />
            </div>
          )}
        </div>
      </div>
    </section>
  );
}
