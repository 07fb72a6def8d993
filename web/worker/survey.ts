/** Reads many files in turn, for the gallery. It keeps their facts and the way back to each. */
import { MAX_NESTING, type Member, membersOf } from './archive';
import { includePath, isArchive, messageOf, readWithIncludes } from './common';
import type { OpenFile } from './open-file';
import type { Bytes, Facts } from './replies';
import { bytesOf, type Content } from './unwrap';

export interface Row {
  index: number;
  path: string;
  facts: Facts;
}

const SLICE_MS = 100;

export class Survey {
  private readonly members: Member[] = [];
  private readonly byPath = new Map<string, Member>();
  /** The members yet to be read, the next one last, each with the archives around it. */
  private waiting: { index: number; depth: number }[] = [];

  constructor(private readonly file: OpenFile) {}

  start(files: { path: string; content: Content }[]): void {
    const members = files.map(({ path, content }) => ({ path, load: () => bytesOf(content) }));
    this.add(members, 0);
  }

  /** Reads for a short while. */
  async next(): Promise<{ rows: Row[]; left: number }> {
    const rows: Row[] = [];
    const deadline = performance.now() + SLICE_MS;
    for (let next; performance.now() < deadline && (next = this.waiting.pop());) {
      const { index, depth } = next;
      const member = this.members[index];
      const facts = member && (await this.examine(member, depth).catch(refusal));
      if (facts) rows.push({ index, path: member.path, facts });
    }
    return { rows, left: this.waiting.length };
  }

  bytes(index: number): Promise<Bytes> {
    return this.members[index]?.load() ?? Promise.reject(new Error('there is no such file'));
  }

  /** The file at a path, whether or not the survey has reached it. */
  bytesAt(path: string): Promise<Bytes> | undefined {
    return this.byPath.get(path)?.load();
  }

  private add(members: Member[], depth: number): void {
    const places = members.map((member) => {
      this.byPath.set(member.path, member);
      return { index: this.members.push(member) - 1, depth };
    });
    this.waiting = this.waiting.concat(places.reverse());
  }

  /** An archive that can be read has no facts of its own. */
  private async examine({ path, load }: Member, depth: number): Promise<Facts | undefined> {
    const bytes = await load();
    if (isArchive(bytes)) {
      if (depth === MAX_NESTING) throw new Error(`archives nest at most ${MAX_NESTING} deep`);
      this.add(await membersOf(path, bytes), depth + 1);
      return undefined;
    }
    await this.file.load(bytes);
    await readWithIncludes(
      () => this.file.read({}),
      (name) => this.bytesAt(includePath(path, name)),
      (name, content) => this.file.supply(name, content),
    );
    return this.file.facts();
  }
}

function refusal(error: unknown): Facts {
  const message = `The file cannot be opened: ${messageOf(error)}.`;
  return { status: 'refused', notes: [{ code: 'unreadable', severity: 'error', message }] };
}
