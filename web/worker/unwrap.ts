/** From a file as it is stored to the bytes that the library reads. */
import { concatenate, inflate, isGzip, MAX_FILE, sizeOf, startsWith, TOO_LARGE } from './inflate';
import type { Bytes, Note } from './replies';

/** A string is a file embedded in the page: a zlib stream in base64. */
export type Content = Blob | Bytes | string;

export interface Unwrapped {
  size: number;
  pieces: Iterable<Bytes> | AsyncIterable<Bytes>;
  wrappers: string[];
  /** Why these are only the first of its bytes. */
  fault?: Note;
}

const PIECE = 2 ** 21;
const [FIRST_HALF, SECOND_HALF] = [0xd8, 0xdc];

function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

export async function bytesOf(content: Content): Promise<Bytes> {
  if (typeof content === 'string') {
    const { pieces, fault } = inflate(fromBase64(content), 'zlib');
    if (fault !== undefined) throw new Error(`its copy in this page is broken: ${fault}`);
    return concatenate(pieces);
  }
  if (!(content instanceof Blob)) return content;
  if (content.size > MAX_FILE) throw new Error(TOO_LARGE);
  return new Uint8Array(await content.arrayBuffer());
}

/** One buffer serves for every piece, since touching fresh memory costs more than reading does. */
async function* piecesOf(blob: Blob): AsyncIterable<Bytes> {
  const reader = blob.stream().getReader({ mode: 'byob' });
  for (let buffer = new ArrayBuffer(PIECE); ;) {
    const { done, value } = await reader.read(new Uint8Array(buffer));
    if (done) return;
    yield value;
    buffer = value.buffer;
  }
}

const isWorthStreaming = ({ size }: Blob) =>
  size > PIECE && size <= MAX_FILE && 'ReadableStreamBYOBReader' in globalThis;

/** The mark of UTF-32 starts with that of UTF-16. */
const isUtf16 = (bytes: Bytes) =>
  startsWith(bytes, 0xfe, 0xff) ||
  (startsWith(bytes, 0xff, 0xfe) && !startsWith(bytes, 0xff, 0xfe, 0, 0));

type Undone = Pick<Unwrapped, 'fault'> & { pieces: Bytes[] };

function undone(pieces: Bytes[], wrapper: string, code: string, fault?: string): Undone {
  if (fault === undefined) return { pieces };
  const message = `The ${wrapper} stream is broken: ${fault}.`;
  return { pieces, fault: { code, severity: 'error', message } };
}

/** How many bytes are whole characters, and what is wrong after them. TextDecoder does not say. */
function soundUtf16(bytes: Bytes): { size: number; fault?: string } {
  const high = bytes[0] === 0xff ? 1 : 0;
  const kindAt = (at: number) => (bytes[at + high] ?? 0) & 0xfc;
  for (let size = 0, width; size < bytes.length; size += width) {
    width = kindAt(size) === FIRST_HALF ? 4 : 2;
    if (size + width > bytes.length) return { size, fault: 'it is cut off' };
    if ((kindAt(size + width - 2) === SECOND_HALF) !== (width === 4))
      return { size, fault: 'it has half a surrogate pair' };
  }
  return { size: bytes.length };
}

function fromUtf16(bytes: Bytes): Undone {
  const { size, fault } = soundUtf16(bytes);
  const decoder = new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-16be');
  const utf8 = new TextEncoder().encode(decoder.decode(bytes.subarray(0, size)));
  return undone([utf8], 'UTF-16', 'broken-utf16', fault);
}

function fromGzip(bytes: Bytes): Undone {
  const { pieces, fault } = inflate(bytes, 'gzip');
  if (sizeOf(pieces) > MAX_FILE) throw new Error(`once unpacked, ${TOO_LARGE}`);
  return undone(pieces, 'gzip', 'broken-gzip', fault);
}

/** Undoes gzip and then UTF-16. A large file with neither is passed on as it is read. */
export async function unwrap(content: Content): Promise<Unwrapped> {
  if (content instanceof Blob && isWorthStreaming(content)) {
    const start = await bytesOf(content.slice(0, 2));
    if (!isGzip(start) && !isUtf16(start))
      return { size: content.size, pieces: piecesOf(content), wrappers: [] };
  }
  const bytes = await bytesOf(content);
  const wrappers = isGzip(bytes) ? ['gzip'] : [];
  let file = isGzip(bytes) ? fromGzip(bytes) : { pieces: [bytes] };
  if (file.pieces[0] && isUtf16(file.pieces[0])) {
    const { pieces, fault } = fromUtf16(concatenate(file.pieces));
    file = { pieces, fault: file.fault ?? fault };
    wrappers.push('UTF-16');
  }
  return { ...file, size: sizeOf(file.pieces), wrappers };
}
