/** Joins the WebAssembly, the scripts, the styles and the reference pages into one file. */
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { pack, readExamples, readReferences } from './content';

const MAX_PAGE_SIZE = 1_000_000;

async function bundle(entry: string, options: BuildOptions = {}): Promise<string[]> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: ['chrome111', 'firefox115', 'safari16.4'],
    outdir: 'unused',
    ...options,
    write: false,
  });
  return outputFiles.map(({ text }) => text);
}

/** Serves the module that content.d.ts declares. */
function contentPlugin(content: object): Plugin {
  return {
    name: 'content',
    setup(builder) {
      const namespace = 'content';
      builder.onResolve({ filter: /^lifscope:content$/ }, ({ path }) => ({ path, namespace }));
      builder.onLoad({ filter: /./, namespace }, () => ({
        contents: JSON.stringify(content),
        loader: 'json',
      }));
    },
  };
}

/** Allows the page's own script, style and worker, and no request at all. */
function policyFor(script: string, style: string): string {
  const hash = (text: string) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  return [
    "default-src 'none'",
    `script-src ${hash(script)} 'wasm-unsafe-eval'`,
    `style-src ${hash(style)}`,
    'worker-src blob:',
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
}

const [wasmPath, pagePath] = process.argv.slice(2);
if (wasmPath === undefined || pagePath === undefined) throw new Error('arguments: WASM PAGE');

const [worker] = await bundle('web/worker/main.ts', { define: { 'import.meta.url': '""' } });
const wasm = pack(readFileSync(wasmPath));
const content = { wasm, worker, examples: readExamples(), references: readReferences() };
const [script = '', style = ''] = await bundle('web/main.tsx', {
  plugins: [contentPlugin(content)],
});

const parts = new Map(Object.entries({ script, style, policy: policyFor(script, style) }));
const template = readFileSync('web/page.html', 'utf8');
const page = template.replace(/\{\{(\w+)\}\}/g, (_, name: string) => parts.get(name) ?? '');
if (Buffer.byteLength(page) >= MAX_PAGE_SIZE) throw new Error('the page has grown past 1 MB');
writeFileSync(pagePath, page);
