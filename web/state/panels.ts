/** Which tab and which dialog are open. */
import { signal } from '@preact/signals';

export type Tab = 'text' | 'lines' | 'notes' | 'readings' | 'about';

export const tab = signal<Tab>('lines');
export const dialog = signal<'save' | 'keys' | 'formats' | null>(null);

/** The format whose reference page was asked for. Otherwise that of the open file is shown. */
export const topic = signal<string | null>(null);
