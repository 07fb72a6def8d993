/** The three wrappings of DEFLATE. A browser's own streams would drop what comes before a fault. */
import {
  Z_BUF_ERROR,
  Z_NO_FLUSH,
  Z_OK,
  Z_STREAM_END,
  zlibInflate,
  zlibInflateInit2,
  zlibInflateReset,
  ZStream,
} from 'pako';
import type { Bytes } from './replies';

export const MAX_FILE = 2 ** 30;
export const TOO_LARGE = 'it is larger than 1 GiB, the most that the page opens';

const WINDOW_BITS = { raw: -15, zlib: 15, gzip: 31 };
const [FIRST_PIECE, LARGEST_PIECE] = [2 ** 12, 2 ** 22];
const CTRL_Z = 0x1a;

export const startsWith = (bytes: Bytes, ...start: number[]) =>
  start.every((byte, i) => bytes[i] === byte);

export const isGzip = (bytes: Bytes) => startsWith(bytes, 0x1f, 0x8b);

export const sizeOf = (pieces: Bytes[]) => pieces.reduce((size, { length }) => size + length, 0);

export function concatenate(pieces: Bytes[]): Bytes {
  const whole = new Uint8Array(sizeOf(pieces));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

/** All that can be unpacked, and the fault that ended it, if one did. */
export function inflate(
  bytes: Bytes,
  wrapping: keyof typeof WINDOW_BITS,
  limit = MAX_FILE,
): { pieces: Bytes[]; fault?: string } {
  const stream = Object.assign(new ZStream(), { input: bytes, avail_in: bytes.length });
  zlibInflateInit2(stream, WINDOW_BITS[wrapping]);
  const pieces: Bytes[] = [];
  for (let size = 0; size <= limit; size += stream.next_out) {
    const room = Math.min(Math.max(FIRST_PIECE, size), LARGEST_PIECE);
    Object.assign(stream, { output: new Uint8Array(room), next_out: 0, avail_out: room });
    const result = zlibInflate(stream, Z_NO_FLUSH);
    // A piece that is mostly room is copied, or many short members would each hold on to theirs.
    const isMostlyRoom = stream.next_out < room / 2;
    pieces.push(stream.output[isMostlyRoom ? 'slice' : 'subarray'](0, stream.next_out));
    if (result === Z_OK) continue;
    if (result === Z_BUF_ERROR) return { pieces, fault: 'it is cut off' };
    if (result !== Z_STREAM_END) return { pieces, fault: stream.msg };
    // gzip files can be joined, and tapes and XMODEM fill the last block with zeros or Ctrl-Z.
    const rest = bytes.subarray(stream.next_in);
    if (wrapping === 'gzip' && isGzip(rest)) zlibInflateReset(stream);
    else if (rest.every((byte) => byte === 0 || byte === CTRL_Z)) return { pieces };
    else return { pieces, fault: 'other bytes follow its end' };
  }
  return { pieces, fault: `it unpacks to more than ${limit} bytes` };
}
