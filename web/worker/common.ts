/** What the worker and the interface both need. */
import { startsWith } from './inflate';
import type { Bytes, Pixels } from './replies';
import type { Content } from './unwrap';

type Eventual<T> = T | Promise<T>;

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);

export const isArchive = (bytes: Bytes) =>
  startsWith(bytes, 0x50, 0x4b, 3, 4) || startsWith(bytes, 0x50, 0x4b, 5, 6);

export const toImage = ({ rgba, width, height }: Pixels) =>
  new ImageData(new Uint8ClampedArray(rgba.buffer), width, height);

export const isCoordinate = (value: bigint) => value === BigInt.asIntN(64, value);

export const withoutDot = (name: string) => name.replace(/^(\.\/)+/, '');

/** Where the file at `path` finds the file that it includes. */
export const includePath = (path: string, name: string) =>
  path.slice(0, path.lastIndexOf('/') + 1) + withoutDot(name);

/**
 * The library asks for an include in the middle of reading and cannot wait for it. So a file is
 * read again whenever the last reading lacked one that can be found.
 */
export async function readWithIncludes(
  read: () => Eventual<string[]>,
  find: (name: string) => Eventual<Content | undefined>,
  supply: (name: string, content: Content) => Promise<void>,
): Promise<void> {
  for (let again = true; again;) {
    again = false;
    for (const name of await read()) {
      const content = await find(name);
      if (content === undefined) continue;
      await supply(name, content);
      again = true;
    }
  }
}
