/** From a file as it is stored to the bytes that the library reads. */
import type { Bytes } from './replies';

/** A string is a file embedded in the page: a zlib stream in base64. */
export type Content = Blob | Bytes | string;

export const MAX_FILE = 2 ** 30;
export const TOO_LARGE = 'it is larger than 1 GiB, the most that the page opens';

export function concatenate(chunks: Bytes[]): Bytes {
  const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}

async function decompress(bytes: Bytes, format: CompressionFormat): Promise<Bytes> {
  const reader = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream(format))
    .getReader();
  const chunks: Bytes[] = [];
  for (let size = 0; size <= MAX_FILE;) {
    const { value } = await reader.read().catch(() => {
      throw new Error(`its ${format} stream is broken or cut off`);
    });
    if (!value) return concatenate(chunks);
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  throw new Error(`once unpacked, ${TOO_LARGE}`);
}

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

export async function bytesOf(content: Content): Promise<Bytes> {
  if (typeof content === 'string') return decompress(fromBase64(content), 'deflate');
  if (!(content instanceof Blob)) return content;
  if (content.size > MAX_FILE) throw new Error(TOO_LARGE);
  return new Uint8Array(await content.arrayBuffer());
}

export const startsWith = (bytes: Bytes, ...start: number[]) =>
  start.every((byte, i) => bytes[i] === byte);

function fromUtf16(bytes: Bytes, label: string): Bytes {
  try {
    return new TextEncoder().encode(new TextDecoder(label, { fatal: true }).decode(bytes));
  } catch {
    throw new Error('it starts as UTF-16 but is not valid UTF-16');
  }
}

/** Undoes gzip and then UTF-16, and names those that were there. */
export async function unwrap(content: Content): Promise<{ bytes: Bytes; wrappers: string[] }> {
  let bytes = await bytesOf(content);
  const wrappers = [];
  if (startsWith(bytes, 0x1f, 0x8b)) {
    bytes = await decompress(bytes, 'gzip');
    wrappers.push('gzip');
  }
  if (startsWith(bytes, 0xff, 0xfe) || startsWith(bytes, 0xfe, 0xff)) {
    bytes = fromUtf16(bytes, bytes[0] === 0xff ? 'utf-16le' : 'utf-16be');
    wrappers.push('UTF-16');
  }
  return { bytes, wrappers };
}
