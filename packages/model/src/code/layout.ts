/** Breaks long lines where Biome and Prettier would, so that a generated file needs no formatting. */

const LINE_WIDTH = 120;
export const INDENT = '  ';

/** Source text, or items between brackets: on one line if they fit, else on a line each. */
export type Code = string | Bracketed;

export interface Bracketed {
  open: string;
  items: Code[];
  close: string;
}

const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\p{Emoji_Presentation}]/gu;

function widthOf(line: string): number {
  return [...line.replace(/\p{Mn}/gu, '').replace(WIDE, '  ')].length;
}

/** A template literal may go on over several lines, and only the first counts. */
export function fits(text: string): boolean {
  return widthOf(text.split('\n', 1)[0] ?? '') <= LINE_WIDTH;
}

export function onOneLine(code: Code): string {
  if (typeof code === 'string') return code;
  const gap = code.close.startsWith('}') && code.items.length > 0 ? ' ' : '';
  return code.open + gap + code.items.map(onOneLine).join(', ') + gap + code.close;
}

/** `before` starts the first line, after the indent, and `after` ends the last. */
export function layOut(code: Code, indent: string, before = '', after = ''): string {
  const line = indent + before + onOneLine(code) + after;
  if (typeof code === 'string' || code.items.length === 0 || fits(line)) return line;
  const last = code.items.at(-1);
  if (code.open.endsWith('(') && typeof last === 'object' && /^[[{]$/.test(last.open)) {
    // A call's last object or array opens on the call's own line.
    const start = before + code.open + [...code.items.slice(0, -1).map(onOneLine), ''].join(', ');
    if (fits(indent + start + last.open)) return layOut(last, indent, start, code.close + after);
  }
  const items = code.items.map((item) => layOut(item, indent + INDENT, '', ','));
  return [indent + before + code.open, ...items, indent + code.close + after].join('\n');
}
