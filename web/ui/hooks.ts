/** What the panes share: sizes, answers from the worker, and pointing. */
import type { RefObject } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Opened } from '../state/file-view';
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

/** The latest answer to a question that is asked again whenever the file or `inputs` change. */
export function useAnswer<T>(
  file: Opened,
  ask: () => Promise<T>,
  inputs: unknown[] = [],
): T | undefined {
  const [answer, setAnswer] = useState<T>();
  const schedule = useMemo(() => newestOnly(file.host), []);
  useLayoutEffect(
    () => schedule(() => file.viewport.firstPicture.then(ask).then(setAnswer)),
    [file, ...inputs],
  );
  return answer;
}

/** Calls `reveal` once for each thing that the user selects. */
export function useReveal(selection: Selection, reveal: (link: Link) => void, ready = true): void {
  const link = selection.pinned.value ?? selection.start.value;
  useEffect(() => {
    if (link && ready) reveal(link);
  }, [link?.target, ready]);
}

/** A place on the screen, and what is there. */
export interface Spot {
  x: number;
  y: number;
  element: Element;
}

const spotOf = ({ clientX: x, clientY: y, target }: MouseEvent): Spot => ({
  x,
  y,
  element: target as Element,
});

/** A preview at every step of a scroll would draw the rows twice for each. */
const SETTLING_MS = 80;

/**
 * Handlers that preview what is under a mouse, and select what is clicked or tapped. When `shown`
 * changes, other things have come under a mouse that is still.
 */
export function usePointing(
  selection: Selection,
  targetOf: (spot: Spot) => Target | null,
  shown: unknown[],
) {
  const last = useRef<Spot | null>(null);
  // A scroll that reveals a selection must not hide it behind a preview.
  useEffect(() => selection.pinnedTarget.subscribe(() => (last.current = null)), [selection]);
  useLayoutEffect(() => {
    const timer = setTimeout(() => {
      const spot = last.current;
      const element = spot && document.elementFromPoint(spot.x, spot.y);
      if (element) selection.hover(targetOf({ ...spot, element }));
    }, SETTLING_MS);
    return () => clearTimeout(timer);
  }, shown);
  return {
    onPointerMove: (event: PointerEvent) => {
      if (event.pointerType !== 'touch') selection.hover(targetOf((last.current = spotOf(event))));
    },
    onWheelCapture: (event: WheelEvent) => (last.current = spotOf(event)),
    onPointerLeave: () => selection.hover((last.current = null)),
    onClick: (event: MouseEvent) => {
      const target = targetOf(spotOf(event));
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
export function byteUnder({ element }: Spot): Target | null {
  const offset = element.closest<HTMLElement>('[data-offset]')?.dataset.offset;
  return offset === undefined ? null : { offset: Number(offset) };
}
