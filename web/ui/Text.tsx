import { useEffect, useState } from 'preact/hooks';
import { boxOfCell } from '../state/camera';
import type { Opened } from '../state/document';
import { copyAsText } from '../state/output';
import type { Link } from '../state/selection';
import { attempt } from '../state/tasks';
import type { Box, Point } from '../worker/replies';
import { Button } from './controls';
import { pointing, useAnswer, useRows } from './hooks';

/** Pixels along a character. */
const PITCH = 14;
const MARGIN = 8;
/** The most cells each way that the pane scrolls through. */
const REACH = 100_000n;

const clamp = (value: bigint, low: bigint, high: bigint) =>
  value < low ? low : value > high ? high : value;

/** The whole box or, of a larger one, the part that holds the selected cell. */
function partOf(box: Box, cell: Point = box): Box {
  const cut = (start: bigint, size: bigint, at: bigint) => {
    const skipped = (clamp(at - start, 0n, size - 1n) / REACH) * REACH;
    return [start + skipped, clamp(size - skipped, 1n, REACH)] as const;
  };
  const [[x, width], [y, height]] = [cut(box.x, box.width, cell.x), cut(box.y, box.height, cell.y)];
  return { x, y, width, height };
}

/** Where the piece of a box that lies in `part` is, in pixels. */
function placeIn(part: Box, box: Box) {
  const pixels = (value: bigint, size: bigint) => Number(clamp(value, 0n, size)) * PITCH;
  const [left, top] = [pixels(box.x - part.x, part.width), pixels(box.y - part.y, part.height)];
  const width = pixels(box.x + box.width - part.x, part.width) - left;
  const height = pixels(box.y + box.height - part.y, part.height) - top;
  if (width === 0 || height === 0) return { display: 'none' };
  return { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` };
}

function Marks({ file: { selection }, part }: { file: Opened; part: Box }) {
  const marks = (link: Link | null, kind: string) => [
    link?.cells.map((box) => <div class={`mark ${kind}`} style={placeIn(part, box)} />),
    link?.cell && <div class={`mark ${kind} cursor`} style={placeIn(part, boxOfCell(link.cell))} />,
  ];
  return (
    <>{[marks(selection.hovered.value, 'hovered'), marks(selection.pinned.value, 'pinned')]}</>
  );
}

function Characters({ text }: { text: string }) {
  return <>{text.split(/([^.\n]+)/).map((run, i) => (i % 2 ? <b>{run}</b> : run))}</>;
}

function Sheet({ file, part }: { file: Opened; part: Box }) {
  const { core, run, selection } = file;
  const rows = useRows(Number(part.height), PITCH);
  const [scrollLeft, setScrollLeft] = useState(0);
  const columns = Number(part.width);
  const column = Math.max(0, Math.min(Math.floor(scrollLeft / PITCH), columns - 1) - MARGIN);
  const view: Box = {
    x: part.x + BigInt(column),
    y: part.y + BigInt(rows.first),
    width: BigInt(Math.min(columns - column, Math.ceil(rows.width / PITCH) + 2 * MARGIN)),
    height: BigInt(rows.length),
  };
  const shown = useAnswer(
    async () => ({ column, row: rows.first, text: await core.file.text(view) }),
    [run.shown.value, view.x, view.y, view.width, view.height],
  );

  const pinned = selection.pinned.value;
  useEffect(() => {
    const element = rows.scroller.ref.current;
    if (!pinned?.cell || !element || rows.width === 0) return;
    rows.reveal(Number(clamp(pinned.cell.y - part.y, 0n, part.height)));
    const left = Number(clamp(pinned.cell.x - part.x, 0n, part.width)) * PITCH;
    if (left < element.scrollLeft || left > element.scrollLeft + rows.width - 2 * PITCH)
      element.scrollLeft = left - rows.width / 2;
  }, [pinned?.target, rows.width === 0]);

  const cellUnder = (event: MouseEvent) => {
    const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
    const cells = (pixels: number) => BigInt(Math.max(0, Math.floor(pixels / PITCH)));
    return {
      cell: { x: part.x + cells(event.clientX - left), y: part.y + cells(event.clientY - top) },
    };
  };
  return (
    <div
      class="scroller"
      tabIndex={0}
      role="application"
      aria-label="The pattern as text. Arrow keys move the cursor."
      data-arrows="cells"
      ref={rows.scroller.ref}
      onScroll={({ currentTarget }) => {
        rows.scroller.onScroll();
        setScrollLeft(currentTarget.scrollLeft);
      }}
    >
      <div
        class="tall sheet"
        style={{ height: `${rows.contentHeight}px`, width: `${columns * PITCH}px` }}
        {...pointing(selection, cellUnder)}
      >
        <Marks file={file} part={part} />
        {shown && (
          <pre class="rows" style={{ ...rows.place(shown.row), left: `${shown.column * PITCH}px` }}>
            <Characters text={shown.text} />
          </pre>
        )}
      </div>
    </div>
  );
}

export function Text({ file }: { file: Opened }) {
  const { box } = file.run.shown.value;
  if (!box) return <p class="nothing">There are no cells to write out.</p>;
  const part = partOf(box, file.selection.pinned.value?.cell);
  const range = (start: bigint, size: bigint) => `${start} to ${start + size - 1n}`;
  const isWhole = part.width === box.width && part.height === box.height;
  return (
    <div class="text">
      <Sheet file={file} part={part} />
      <div class="pane-foot">
        <span>
          x {range(part.x, part.width)}, y {range(part.y, part.height)}
          {!isWhole && '. Select a cell elsewhere to see its part.'}
        </span>
        <Button
          icon="copy"
          label="Copy text"
          onClick={() => attempt(copyAsText(file), 'Cannot copy the pattern')}
        />
      </div>
    </div>
  );
}
