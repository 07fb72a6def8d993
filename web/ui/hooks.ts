/** What the panes share: sizes, answers from the worker, and lists far longer than the screen. */
import type { RefObject } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Link, Selection, Target } from '../state/selection';
import { newestOnly } from '../state/tasks';

export function useSize(element: RefObject<HTMLElement | null>) {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const target = element.current;
    if (!target) return;
    const measure = () => {
      const [width, height] = [target.clientWidth, target.clientHeight];
      setSize((old) => (old.width === width && old.height === height ? old : { width, height }));
    };
    const observer = new ResizeObserver(measure);
    observer.observe(target);
    measure();
    return () => observer.disconnect();
  }, []);
  return size;
}

/** The latest answer to a question that is asked again whenever `inputs` change. */
export function useAnswer<T>(ask: () => Promise<T>, inputs: unknown[]): T | undefined {
  const [answer, setAnswer] = useState<T>();
  const schedule = useMemo(newestOnly, []);
  useLayoutEffect(() => schedule(async () => setAnswer(await ask())), inputs);
  return answer;
}

/** Calls `reveal` once for each thing that the user selects. */
export function useReveal(selection: Selection, reveal: (link: Link) => void, ready = true): void {
  const link = selection.pinned.value;
  useEffect(() => {
    if (link && ready) reveal(link);
  }, [link?.target, ready]);
}

/** Handlers that preview what is under a mouse, and select what is clicked or tapped. */
export function pointing(selection: Selection, targetOf: (event: MouseEvent) => Target | null) {
  return {
    onPointerMove: (event: PointerEvent) => {
      if (event.pointerType !== 'touch') selection.hover(targetOf(event));
    },
    onPointerLeave: () => selection.hover(null),
    onClick: (event: MouseEvent) => {
      const target = targetOf(event);
      if (target) selection.pin(target);
    },
  };
}

/** A handler that takes the keys of a table for itself. */
export function onKeys<T>(table: Record<string, T>, act: (value: T) => void) {
  return (event: KeyboardEvent) => {
    const value = table[event.key];
    if (value === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    act(value);
  };
}

/** The byte of the nearest element with a data-offset. */
export function byteUnder({ target }: MouseEvent): Target | null {
  const offset = (target as Element).closest<HTMLElement>('[data-offset]')?.dataset.offset;
  return offset === undefined ? null : { offset: Number(offset) };
}

/** Browsers lay out nothing much taller than this, so a longer list gets a scaled scroll bar. */
const MAX_HEIGHT = 8_000_000;

/** Scrolls through `total` rows of which only those in view, and a `margin` of others, exist. */
export function useRows(
  total: number | ((width: number) => number),
  rowHeight: number,
  margin = 4,
) {
  const scroller = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(scroller);
  const count = typeof total === 'number' ? total : total(width);
  // `top` counts pixels of the whole list, and `scrollTop` those of the scroll bar's.
  const [{ top, scrollTop }, setPosition] = useState({ top: 0, scrollTop: 0 });
  const fullHeight = count * rowHeight;
  const contentHeight = Math.min(fullHeight, MAX_HEIGHT);
  const ratio = fullHeight > MAX_HEIGHT ? (fullHeight - height) / (MAX_HEIGHT - height) : 1;

  const scrollTo = (wanted: number) => {
    const element = scroller.current;
    if (!element) return;
    const bounded = Math.max(0, Math.min(wanted, fullHeight - height));
    element.scrollTop = bounded / ratio;
    setPosition({ top: ratio > 1 ? bounded : element.scrollTop, scrollTop: element.scrollTop });
  };
  const onScroll = () => {
    const now = scroller.current?.scrollTop ?? 0;
    setPosition((old) => (now === old.scrollTop ? old : { top: now * ratio, scrollTop: now }));
  };
  const onWheel = (event: WheelEvent) => {
    if (ratio === 1 || event.ctrlKey) return;
    event.preventDefault();
    scrollTo(top + event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : rowHeight));
  };
  const reveal = (row: number) => {
    const [above, below] = [top - row * rowHeight, (row + 1) * rowHeight - top - height];
    if (Math.max(above, below) > 2 * rowHeight) scrollTo((row + 0.5) * rowHeight - height / 2);
    else if (above > 0) scrollTo(top - above);
    else if (below > 0) scrollTo(top + below);
  };

  const first = Math.max(0, Math.min(Math.floor(top / rowHeight), count - 1) - margin);
  const page = Math.max(1, Math.floor(height / rowHeight));
  return {
    scroller: { ref: scroller, onScroll, onWheel },
    width,
    contentHeight,
    first,
    length: Math.min(count - first, page + 2 + 2 * margin),
    page,
    scrollTo,
    reveal,
    /** Where rows from `row` go. Those that a jump has left behind stay until others arrive. */
    place: (row: number) => ({
      top: `${scrollTop - top + (Math.abs(row - first) > margin ? first : row) * rowHeight}px`,
    }),
  };
}
