/**
 * The files inside a ZIP archive. zip.js reads its directory. Its streams would take many times
 * longer than `inflate` does to unpack a small member.
 */
import {
  ERR_EOCDR_NOT_FOUND,
  type FileEntry,
  Uint8ArrayReader,
  ZipReader,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import crc32 from 'crc-32';
import { withoutDot } from './common';
import { concatenate, inflate, MAX_FILE, TOO_LARGE } from './inflate';
import type { Bytes } from './replies';

export interface Member {
  path: string;
  load: () => Promise<Bytes>;
}

export const MAX_NESTING = 3;

const OLD_METHODS = ['', 'Shrink', 'Reduce', 'Reduce', 'Reduce', 'Reduce', 'Implode'];
const [STORED, DEFLATED] = [0, 8];
const LOCAL_HEADER = { nameLength: 26, extraLength: 28, size: 30 };

function explain({ message }: Error): never {
  if (message === ERR_EOCDR_NOT_FOUND)
    throw new Error(
      'the ZIP archive is cut off: its list of files is missing. The command reads up to the cut',
    );
  throw new Error(`the ZIP archive is damaged (${message})`);
}

function contentOf(archive: Bytes, entry: FileEntry): Bytes {
  const header = new DataView(archive.buffer, archive.byteOffset + entry.offset);
  const { nameLength, extraLength, size } = LOCAL_HEADER;
  const start =
    entry.offset + size + header.getUint16(nameLength, true) + header.getUint16(extraLength, true);
  const end = start + entry.compressedSize;
  if (entry.compressionMethod === STORED) return archive.slice(start, end);
  // A member that lies about its size cannot take more than it says.
  const { pieces, fault } = inflate(archive.subarray(start, end), 'raw', entry.uncompressedSize);
  if (fault !== undefined) throw new Error(fault);
  return concatenate(pieces);
}

function unpack(archive: Bytes, entry: FileEntry): Bytes {
  const method = entry.compressionMethod;
  if (entry.encrypted) throw new Error('it is encrypted');
  if (entry.symlink) throw new Error('it is a link, not a file');
  if (entry.uncompressedSize > MAX_FILE) throw new Error(`once unpacked, ${TOO_LARGE}`);
  if (method !== STORED && method !== DEFLATED) {
    const name = OLD_METHODS[method] ?? `method ${method}`;
    const program = name === 'Reduce' ? 'PKUNZIP or Deark' : '7-Zip';
    throw new Error(
      `it is packed with ${name}, which the page cannot read: unpack it with ${program}`,
    );
  }
  let bytes;
  try {
    bytes = contentOf(archive, entry);
  } catch (error) {
    explain(error as Error);
  }
  if (crc32.buf(bytes) >>> 0 !== entry.crc32)
    throw new Error('its checksum is wrong, so the archive is damaged');
  return bytes;
}

/** As the command gives it. Some DOS and Windows programs put backslashes between folders. */
const nameOf = ({ filename }: FileEntry) =>
  withoutDot(filename.includes('/') ? filename : filename.replaceAll('\\', '/'));

/** Nothing is written anywhere, so a name such as `../a` is only a name. */
export async function membersOf(path: string, archive: Bytes): Promise<Member[]> {
  const reader = new ZipReader(new Uint8ArrayReader(archive));
  const entries = await reader.getEntries({ filenameValidation: 'tolerant' }).catch(explain);
  return entries
    .filter((entry) => !entry.directory)
    .sort((a, b) => a.offset - b.offset)
    .map((entry) => ({
      path: `${path}/${nameOf(entry)}`,
      load: () => Promise.resolve().then(() => unpack(archive, entry)),
    }));
}
