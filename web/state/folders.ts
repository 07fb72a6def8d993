/** The files of a drop, with those inside its folders. */

export interface Found {
  path: string;
  content: Blob;
}

type Handle = FileSystemFileHandle | FileSystemDirectoryHandle;

declare global {
  interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<Handle | null>;
  }
}

async function walkHandle(handle: Handle, path = handle.name): Promise<Found[]> {
  if (handle.kind === 'file') return [{ path, content: await handle.getFile() }];
  const found = [];
  for await (const child of handle.values())
    found.push(await walkHandle(child as Handle, `${path}/${child.name}`));
  return found.flat();
}

async function walkEntry(entry: FileSystemEntry): Promise<Found[]> {
  if (entry.isFile) {
    const content = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ path: entry.fullPath.slice(1), content }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Found[][] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (some.length === 0) return found.flat();
    found.push(...(await Promise.all(some.map(walkEntry))));
  }
}

/** Chromium cannot read a folder's entries from a file:// page, and the others have no handles. */
export async function filesOf(item: DataTransferItem): Promise<Found[]> {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (!entry?.isDirectory) return file ? [{ path: file.name, content: file }] : [];
  const handle = await item.getAsFileSystemHandle?.();
  return handle ? walkHandle(handle) : walkEntry(entry);
}
