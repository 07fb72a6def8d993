/** The ways out: the clipboard and downloads. */
import { inert } from '../words';
import { decoderFor } from '../worker/encodings';
import { fileName } from './collection';
import type { Opened } from './document';
import { announce } from './tasks';

const MAX_CLIPBOARD = 2 ** 26;

export function download(content: Blob, name: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  // A browser may ask where to save before it reads the content.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const stemOf = (path: string) => fileName(path).replace(/(?<=.)\.\w+(\.gz)?$/i, '');

/** What to call a file made from the generation that is shown. */
export function outputName({ source, run }: Opened, extension: string): string {
  const generation = run.isLater.value ? `-gen${run.shown.value.generation}` : '';
  return stemOf(source.path) + generation + extension;
}

export const DAMAGED = 'The file is damaged, so this holds only the cells that could be read.';

const NOT_TEXT = 'Bytes of its comments that are not text were replaced. Save as keeps them.';

export async function copyAsRle({ core, run, facts, reading }: Opened): Promise<void> {
  await run.settle();
  const { possible, losses } = await core.file.checkWrite('rle', false);
  const account = losses.map(({ message }) => message);
  if (!possible) throw new Error(account.join(' '));
  const rle = await core.file.write('rle', false);
  if (rle.size > MAX_CLIPBOARD) throw new Error('it is too large for the clipboard. Use Save as.');
  // A clipboard holds characters and not bytes, and what it holds may be pasted into a terminal.
  const text = inert(
    decoderFor(reading.encoding ?? 'utf-8')(new Uint8Array(await rle.arrayBuffer())),
  );
  await navigator.clipboard.writeText(text);
  if (text.includes('\ufffd')) account.push(NOT_TEXT);
  if (facts.status === 'damaged') account.unshift(DAMAGED);
  announce(['Copied as RLE.', ...account].join(' '));
}

export async function copyAsText({ core, run }: Opened): Promise<void> {
  await run.settle();
  const { box } = run.shown.value;
  await navigator.clipboard.writeText(box ? await core.file.text(box) : '');
  announce('Copied as text.');
}
