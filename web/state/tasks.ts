/** Background work, and how its outcome reaches the user. */
import { signal } from '@preact/signals';
import { messageOf } from '../worker/common';
import { Closed } from './core';

/** A short message at the foot of the page. */
export const toast = signal<{ text: string; failed: boolean } | null>(null);

const TOAST_MS = 6000;

export function announce(text: string, failed = false): void {
  const message = (toast.value = { text, failed });
  setTimeout(() => {
    if (toast.value === message) toast.value = null;
  }, TOAST_MS);
}

/** Lets work go on by itself, and reports its failure. */
export function attempt(work: Promise<unknown>, what = 'Something went wrong'): void {
  work.catch((error: unknown) => {
    if (!(error instanceof Closed)) announce(`${what}: ${messageOf(error)}`, true);
  });
}

/**
 * Runs one job at a time, and of those that wait only the newest. Panning, hovering and scrolling
 * ask faster than the worker may answer, and would otherwise leave it a queue of stale questions.
 */
export function newestOnly(): (job: () => Promise<unknown>) => void {
  let waiting: (() => Promise<unknown>) | undefined;
  let busy = false;
  const next = () => {
    const job = waiting;
    waiting = undefined;
    busy = job !== undefined;
    if (job) attempt(job().finally(next));
  };
  return (job) => {
    waiting = job;
    if (!busy) next();
  };
}
