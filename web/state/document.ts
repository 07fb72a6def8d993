/** The file that is open in the explorer. */
import { batch, signal } from '@preact/signals';
import { messageOf } from '../worker/common';
import type { Reading } from '../worker/open-file';
import type { Description, Format } from '../worker/replies';
import { Closed, Core, type Source } from './core';
import { Identification } from './identification';
import { Run } from './run';
import { Selection } from './selection';
import { Viewport } from './viewport';

export interface Opened {
  source: Source;
  reading: Reading;
  core: Core;
  wrappers: string[];
  facts: Description;
  run: Run;
  selection: Selection;
  viewport: Viewport;
  identification: Identification;
}

export const formats = signal<Format[]>([]);
export const opened = signal<Opened | null>(null);
export const loading = signal<{ path: string; done?: number } | null>(null);
export const failure = signal<{ path: string; message: string } | null>(null);

let opening: Core | undefined;

export const formatTitle = (name: string | null | undefined) =>
  formats.value.find((format) => format.name === name)?.title ?? name ?? '';

export async function listFormats(): Promise<void> {
  const core = Core.take();
  formats.value = (await core.ask('formats')).formats;
  core.close();
  Core.warm();
}

export function cancelOpening(): void {
  opening?.close();
  opening = undefined;
  loading.value = null;
}

export function closeFile(): void {
  cancelOpening();
  opened.value?.core.close();
  opened.value?.identification.stop();
  opened.value = null;
  failure.value = null;
}

/** A second reading of the open file leaves the first in view until it is ready. */
export async function openFile(source: Source, reading: Reading = {}): Promise<void> {
  const { path } = source;
  const core = Core.take();
  batch(() => {
    if (opened.value?.source === source) cancelOpening();
    else closeFile();
    loading.value = { path };
  });
  opening = core;
  core.onProgress = (done) => {
    if (opening === core) loading.value = { path, done };
  };
  try {
    await core.open(source, reading);
    const { facts, wrappers } = await core.file.describe();
    const run = new Run(core, facts);
    const selection = new Selection(core, facts, run);
    const viewport = new Viewport(core, run, selection);
    const identification = new Identification(source, reading, facts);
    opening = undefined;
    batch(() => {
      closeFile();
      opened.value = {
        source,
        reading,
        core,
        wrappers,
        facts,
        run,
        selection,
        viewport,
        identification,
      };
    });
  } catch (error) {
    if (error instanceof Closed) return;
    batch(() => {
      closeFile();
      failure.value = { path, message: `The file cannot be opened: ${messageOf(error)}.` };
    });
  }
  requestAnimationFrame(() => setTimeout(() => Core.warm(), 200));
}
