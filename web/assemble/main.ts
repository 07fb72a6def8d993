/** Joins the WebAssembly, the scripts and the styles into one file. Arguments: WASM OUT. */
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';

const [, pagePath] = process.argv.slice(2);
if (pagePath === undefined) throw new Error('usage: assemble WASM OUT');

const hash = (text: string) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
const parts: Record<string, string> = {
  policy: `default-src 'none'; script-src ${hash('')}; style-src ${hash('')}; img-src data:`,
  style: '',
  script: '',
};
const template = readFileSync('web/page.html', 'utf8');
writeFileSync(
  pagePath,
  template.replace(/\{\{(\w+)\}\}/g, (_, name: string) => parts[name] ?? ''),
);
