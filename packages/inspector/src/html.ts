/** The HTML around a page's bundle. All else in a page is data, in blocks that a browser neither runs nor shows. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { DATA_BLOCK, type PageName } from '@paneproof/viewer';

/** The mark of our pages lies within this many bytes of their start. */
export const MARK_BYTES = 200;
export const PAGE_END = '</div>\n</body>\n</html>\n';

const markOf = (page: PageName): string => `<meta name="generator" content="paneproof ${page}">`;

export function isPage(page: PageName, content: Buffer | undefined): boolean {
  return content?.toString('latin1', 0, MARK_BYTES).includes(markOf(page)) ?? false;
}

/** JSON that cannot end its block or open a comment. */
export function inertJson(value: unknown): string {
  return JSON.stringify(value).replaceAll('<', '\\u003c');
}

/** The content must hold no `<`. */
export function block(id: string, content: string): string {
  return `<script type="text/plain" id="${id}">${content}</script>\n`;
}

/** The blocks of a page, by id. The last may be cut short. */
export function blocksOf(html: Buffer): Map<string, Buffer> {
  const opening = '<script type="text/plain" id="';
  const blocks = new Map<string, Buffer>();
  for (let at = html.indexOf(opening); at >= 0; at = html.indexOf(opening, at + 1)) {
    const idEnd = html.indexOf('">', at + opening.length);
    if (idEnd < 0) break;
    const end = html.indexOf('<', idEnd);
    const content = html.subarray(idEnd + '">'.length, end < 0 ? undefined : end);
    blocks.set(html.toString('latin1', at + opening.length, idEnd), content);
  }
  return blocks;
}

/** A page up to its data. More blocks may follow, and then `PAGE_END`. */
export function pageStart(page: PageName, data: unknown, { mayFetch = false } = {}): string {
  const [script, style] = [readBundle(`${page}.js`), readBundle(`${page}.css`)];
  const policy = [
    "default-src 'none'",
    `script-src '${hashOf(script)}'`,
    `style-src '${hashOf(style)}'`,
    page === 'report' ? "img-src 'self' file: data:" : 'img-src blob: data:',
    ...(mayFetch ? ["connect-src 'self'"] : []),
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  const advice = page === 'inspector' ? '' : ` Download it, and open it with "npx paneproof show-${page}".`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${markOf(page)}
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>paneproof ${page}</title>
<link rel="icon" href="data:,">
<style>${style}</style>
<script type="module" async>${script}</script>
</head>
<body>
<div id="root"><noscript>This page needs JavaScript.${advice}</noscript></div>
<div hidden>
${block(DATA_BLOCK, inertJson(data))}`;
}

function readBundle(name: string): string {
  return readFileSync(new URL(`../viewer/bundles/${name}`, import.meta.url), 'utf8');
}

function hashOf(content: string): string {
  return `sha256-${createHash('sha256').update(content).digest('base64')}`;
}
