/** A worker with its own copy of the library. Closing it stops its work and frees its memory. */
import { wasm, worker } from 'lifscope:content';
import { includePath, readWithIncludes } from '../worker/common';
import type { Request, Response, Services } from '../worker/main';
import type { Reading } from '../worker/open-file';
import type { Bridge } from '../worker/replies';
import { bytesOf, type Content } from '../worker/unwrap';

/** A file that can be opened. */
export interface Source {
  path: string;
  load: () => Promise<Content>;
  /** Another file that came with it, by its path. */
  neighbour?: (path: string) => Promise<Content | undefined>;
}

type Remote<T> = {
  [K in keyof T]: T[K] extends (...values: infer A) => infer R
    ? (...values: A) => Promise<Awaited<R>>
    : never;
};

interface Pending {
  resolve: (value: unknown) => void;
  reject: (error: Error) => void;
}

/** What the calls of a closed core fail with. It is no fault, so nobody reports it. */
export class Closed extends Error {}

const module = bytesOf(wasm).then((bytes) => WebAssembly.compile(bytes));
const script = URL.createObjectURL(new Blob([worker], { type: 'text/javascript' }));

export class Core {
  private static spare: Core | undefined;

  readonly file = this.remote('file');
  readonly survey = this.remote('survey');
  onProgress: (done: number) => void = () => undefined;

  private readonly worker = new Worker(script);
  private readonly ready = module.then((compiled) => this.worker.postMessage(compiled));
  private readonly pending = new Map<number, Pending>();
  private calls = 0;
  private closed = false;

  private constructor() {
    this.worker.onmessage = ({ data }: MessageEvent<Response>) => this.receive(data);
    this.worker.onerror = (event) => this.failAll(new Error(event.message));
  }

  /** Starts a worker ahead of need, so that the next file does not wait for one. */
  static warm(): void {
    Core.spare ??= new Core();
  }

  static take(): Core {
    const core = Core.spare ?? new Core();
    Core.spare = undefined;
    return core;
  }

  close(): void {
    this.closed = true;
    this.worker.terminate();
    this.failAll(new Closed());
  }

  ask<K extends keyof Bridge>(name: K, ...values: Parameters<Bridge[K]>) {
    return this.call('file', 'ask', [name, ...values]) as Promise<ReturnType<Bridge[K]>>;
  }

  /** Loads and reads a file. */
  async open(source: Source, reading: Reading): Promise<void> {
    await this.file.load(await source.load());
    await readWithIncludes(
      () => this.file.read(reading),
      (name) => source.neighbour?.(includePath(source.path, name)),
      this.file.supply,
    );
  }

  private remote<S extends keyof Services>(service: S): Remote<Services[S]> {
    const get =
      (_: object, method: string) =>
      (...values: unknown[]) =>
        this.call(service, method, values);
    return new Proxy({}, { get }) as Remote<Services[S]>;
  }

  private async call(service: keyof Services, method: string, values: unknown[]): Promise<unknown> {
    await this.ready;
    if (this.closed) throw new Closed();
    return new Promise((resolve, reject) => {
      const id = this.calls++;
      this.pending.set(id, { resolve, reject });
      this.worker.postMessage({ id, service, method, values } satisfies Request);
    });
  }

  private receive(response: Response): void {
    if ('progress' in response) {
      this.onProgress(response.progress);
      return;
    }
    const call = this.pending.get(response.id);
    this.pending.delete(response.id);
    if ('failure' in response) call?.reject(new Error(response.failure));
    else call?.resolve(response.value);
  }

  private failAll(error: Error): void {
    for (const call of this.pending.values()) call.reject(error);
    this.pending.clear();
  }
}
