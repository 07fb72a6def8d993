/** One instance of the library: its memory, the calls into it and the calls that it makes back. */
import type { Bridge, Bytes } from './replies';

type Argument = string | number | bigint | boolean | null;
type Container = Record<string, unknown> | unknown[];

interface Exports extends Record<`page_${keyof Bridge}`, (...values: Argument[]) => void> {
  memory: WebAssembly.Memory;
  _initialize(): void;
  page_allocate(size: number): number;
  page_release(pointer: number): void;
}

/** Bytes in the library's memory. */
export interface Block {
  pointer: number;
  size: number;
}

const utf8 = new TextDecoder();
const encoder = new TextEncoder();

export class Library {
  keepGoing: (done: number) => boolean = () => true;
  findInclude: (name: string) => Block | undefined = () => undefined;
  decodeText: (bytes: Bytes) => string = (bytes) => utf8.decode(bytes);

  private readonly exports: Exports;
  private readonly keys = new Map<number, string>();
  private containers: Container[] = [];
  private output: Bytes[] = [];

  constructor(module: WebAssembly.Module) {
    // snprintf links these in, and nothing calls them.
    const unused = () => 0;
    const instance = new WebAssembly.Instance(module, {
      wasi_snapshot_preview1: { fd_close: unused, fd_seek: unused, fd_write: unused },
      worker: { ...this.replyImports(), ...this.hostImports() },
    });
    this.exports = instance.exports as unknown as Exports;
    this.exports._initialize();
  }

  /** Calls an export and returns its reply, or throws its failure. */
  call<K extends keyof Bridge>(name: K, ...values: Parameters<Bridge[K]>): ReturnType<Bridge[K]> {
    const reply: { failure?: string } = {};
    const strings: Block[] = [];
    const lower = (value: Argument) => {
      if (typeof value !== 'string') return value;
      const bytes = encoder.encode(`${value}\0`);
      const block = this.allocate(bytes.length);
      this.view(block.pointer, block.size).set(bytes);
      strings.push(block);
      return block.pointer;
    };
    this.containers = [reply];
    this.output = [];
    this.exports[`page_${name}`](...values.map(lower));
    strings.forEach((block) => this.release(block));
    if (reply.failure !== undefined) throw new Error(reply.failure);
    return reply as ReturnType<Bridge[K]>;
  }

  /** What the last call wrote to its sink. */
  takeOutput(): Bytes[] {
    return this.output.splice(0);
  }

  allocate(size: number): Block {
    const pointer = this.exports.page_allocate(size) >>> 0;
    if (pointer === 0) throw new Error('out of memory');
    return { pointer, size };
  }

  release(block: Block): void {
    this.exports.page_release(block.pointer);
  }

  /** Good only until the memory next grows. Values above 2 GiB arrive negative. */
  view(pointer: number, size?: number): Bytes {
    return new Uint8Array(this.exports.memory.buffer, pointer >>> 0, size && size >>> 0);
  }

  private string(pointer: number): string {
    const bytes = this.view(pointer);
    return utf8.decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** Keys are literals, so each is decoded once. */
  private key(pointer: number): string {
    let key = this.keys.get(pointer);
    if (key === undefined) this.keys.set(pointer, (key = this.string(pointer)));
    return key;
  }

  private replyImports(): WebAssembly.ModuleImports {
    const put = (key: number, value: unknown) => {
      const container = this.containers.at(-1);
      if (Array.isArray(container)) container.push(value);
      else if (container) container[this.key(key)] = value;
    };
    const begin = (key: number, container: Container) => {
      put(key, container);
      this.containers.push(container);
    };
    return {
      reply_object: (key: number) => begin(key, {}),
      reply_list: (key: number) => begin(key, []),
      reply_end: () => this.containers.pop(),
      reply_null: (key: number) => put(key, null),
      reply_flag: (key: number, flag: number) => put(key, flag !== 0),
      reply_number: put,
      reply_integer: put,
      reply_wide: (key: number, low: bigint, high: bigint) =>
        put(key, BigInt.asUintN(64, low) | (BigInt.asUintN(64, high) << 64n)),
      reply_string: (key: number, text: number) => put(key, text ? this.string(text) : null),
      reply_file_text: (key: number, text: number, length: number) =>
        put(key, text ? this.decodeText(this.view(text, length)) : null),
      reply_bytes: (key: number, bytes: number, size: number) =>
        put(key, this.view(bytes, size).slice()),
    };
  }

  private hostImports(): WebAssembly.ModuleImports {
    return {
      keep_going: (_: number, done: number) => this.keepGoing(done),
      take_output: (_: number, bytes: number, size: number) =>
        this.output.push(this.view(bytes, size).slice()),
      find_include: (_: number, name: number, bytes: number, size: number) => {
        const block = this.findInclude(this.string(name));
        if (!block) return false;
        const memory = new DataView(this.exports.memory.buffer);
        memory.setUint32(bytes >>> 0, block.pointer, true);
        memory.setUint32(size >>> 0, block.size, true);
        return true;
      },
    };
  }
}
