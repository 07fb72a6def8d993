import { useRef } from 'preact/hooks';
import type { Opened } from '../state/document';
import { attempt } from '../state/tasks';
import type { Excerpt } from '../worker/open-file';
import type { Line } from '../worker/replies';
import { byteClasses, ByteRun } from './ByteRun';
import { byteUnder, onKeys, pointing, useAnswer, useReveal, useRows, useSize } from './hooks';
import { digits, glyph, offsetText } from '../words';

const ROW_HEIGHT = 38;
/** Pixels along a character, at the most. */
const PITCH = 7.3;

interface RowProps {
  file: Opened;
  line: Line & { excerpt: Excerpt };
  number: number;
}

function Row({ file: { selection }, line, number }: RowProps) {
  const { span, textEnd, meaning, excerpt } = line;
  const isPinned = selection.pinned.value?.byte?.line === number;
  return (
    <div
      class={isPinned ? 'line current' : 'line'}
      role="row"
      aria-rowindex={number + 1}
      data-offset={span.start < span.end ? span.start : undefined}
    >
      <span role="cell">{offsetText(span.start)}</span>
      <span role="cell">{digits(span.end - span.start)}</span>
      <span role="cell">
        {excerpt.start > span.start && '…'}
        <ByteRun {...excerpt} classes={byteClasses(excerpt, selection)} spell={glyph} />
        {excerpt.start + excerpt.bytes.length < textEnd && '…'}
      </span>
      <span role="cell" title={meaning}>
        {meaning}
      </span>
    </div>
  );
}

export function Lines({ file }: { file: Opened }) {
  const { core, selection } = file;
  const count = useAnswer(() => core.ask('line_count'), [core])?.count ?? 0;
  const rows = useRows(count, ROW_HEIGHT, 2);
  const { first, length } = rows;
  const head = useRef<HTMLSpanElement>(null);
  const width = Math.max(4, Math.floor(useSize(head).width / PITCH) - 3);
  const focus = selection.pinned.value?.byte?.offset;
  const shown = useAnswer(
    async () => ({
      first,
      lines: length > 0 ? await core.file.lines(first + 1, length, width, focus) : [],
    }),
    [core, first, length, width, focus],
  );
  useReveal(selection, ({ byte }) => byte && rows.reveal(byte.line - 1), count > 0);

  const move = async (by: number) => {
    const number = Math.max(1, Math.min(count, (selection.pinned.value?.byte?.line ?? 0) + by));
    const [line] = (await core.ask('lines', number, 1)).lines;
    if (line) selection.pin({ offset: line.span.start });
  };
  const { page } = rows;
  const moves = {
    ArrowUp: -1,
    ArrowDown: 1,
    PageUp: -page,
    PageDown: page,
    Home: -count,
    End: count,
  };
  return (
    <div class="lines" role="table" aria-label="Lines of the file" aria-rowcount={count + 1}>
      <div class="line line-head" role="row" aria-rowindex={1}>
        <span role="columnheader">Offset</span>
        <span role="columnheader">Bytes</span>
        <span role="columnheader" ref={head}>
          Line
        </span>
        <span role="columnheader">Meaning</span>
      </div>
      <div
        class="scroller"
        role="rowgroup"
        tabIndex={0}
        onKeyDown={onKeys(moves, (by) => attempt(move(by)))}
        {...rows.scroller}
        {...pointing(selection, byteUnder)}
      >
        <div class="tall" style={{ height: `${rows.contentHeight}px` }}>
          {shown && (
            <div class="rows" style={rows.place(shown.first)}>
              {shown.lines.map((line, i) => (
                <Row key={line.span.start} file={file} line={line} number={shown.first + i + 1} />
              ))}
            </div>
          )}
        </div>
      </div>
    </div>
  );
}
