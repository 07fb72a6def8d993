import type { Browser, Page } from 'playwright-core';

export function launch(flags?: string[]): Promise<Browser>;
export function drop(page: Page, ...files: string[]): Promise<void>;
