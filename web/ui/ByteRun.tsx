import { useMemo } from 'preact/hooks';
import { covers, type Selection } from '../state/selection';
import type { Excerpt } from '../worker/open-file';

/** The class of each byte of an excerpt: its role, and its part in the selection. */
export function byteClasses({ start, roles }: Excerpt, selection: Selection): string[] {
  const [pinned, hovered] = [selection.pinned.value, selection.hovered.value];
  return roles.map((role, i) => {
    const offset = start + i;
    const mark = covers(pinned, offset) ? ' pinned' : covers(hovered, offset) ? ' hovered' : '';
    return `role-${role}${mark}${pinned?.byte?.offset === offset ? ' cursor' : ''}`;
  });
}

interface Props {
  start: number;
  bytes: Uint8Array;
  classes: string[];
  spell: (byte: number) => string;
}

/** Bytes that can be pointed at, one element each. They are rendered again only if they change. */
export function ByteRun({ start, bytes, classes, spell }: Props) {
  return useMemo(
    () => (
      <>
        {Array.from(bytes, (byte, i) => (
          <span class={classes[i]} data-offset={start + i}>
            {spell(byte)}
          </span>
        ))}
      </>
    ),
    [start, bytes.join(), classes.join()],
  );
}
