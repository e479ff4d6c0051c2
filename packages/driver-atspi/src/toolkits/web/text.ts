import type { Accessible } from '../../atspi/accessible.js';
import type { NativeRole } from '../../atspi/protocol.js';
import { EMBEDDED_OBJECT } from '../../tree/text.js';
import { ownRole } from './ancestry.js';
import { realObject } from './placed.js';

const BLOCKS = new Set<NativeRole>(['paragraph', 'section', 'heading', 'list', 'list item', 'block quote']);

/** An object's text with that of its children in their places, a block to a line. `own` saves asking for it. */
export async function expandedText(node: Accessible, own?: string): Promise<string> {
  const text = own ?? (await ownText(node));
  if (!text.includes(EMBEDDED_OBJECT)) return text;
  const children = await node.children();
  const isRun = await Promise.all(children.map(isTextRun));
  const embedded = await Promise.all(children.filter((_, at) => !isRun[at]).map(describe));
  const lines: string[] = [];
  let line: string | undefined;
  for (const [at, before] of text.split(EMBEDDED_OBJECT).entries()) {
    const child = embedded[at];
    const inline = before + (child && !child.isBlock ? child.text : '');
    if (inline) line = (line ?? '') + inline;
    if (child && !child.isBlock) continue;
    if (line !== undefined) lines.push(line);
    line = undefined;
    // An empty line is a block that holds only a line break.
    if (child) lines.push(child.text.replace(/\n$/, ''));
  }
  return lines.join('\n');
}

/** A piece of its parent's own text. `<em>`, `<code>` and the like have the same role, but hold their text as children. */
async function isTextRun(node: Accessible): Promise<boolean> {
  return (await node.role()) === 'static' && (await node.childCount()) === 0;
}

const INLINE = new Set<NativeRole>([
  'static',
  'link',
  'subscript',
  'superscript',
  'mark',
  'content deletion',
  'content insertion',
]);

/** Whether all that is inside is running text, which reads wrong where its pieces are joined with spaces. */
export async function holdsOnlyText(node: Accessible): Promise<boolean> {
  const children = await node.children();
  if (!(await Promise.all(children.map(ownRole))).every((role) => INLINE.has(role))) return false;
  const inner = children.map(async (child) => (await child.childCount()) === 0 || holdsOnlyText(child));
  return (await Promise.all(inner)).every(Boolean);
}

async function describe(child: Accessible): Promise<{ text: string; isBlock: boolean }> {
  const [role, states] = await Promise.all([child.role(), child.states()]);
  // The field inside a label is no part of its text, least of all a password field.
  const isField = role === 'password text' || role === 'entry' || role === 'spin button' || role === 'combo box';
  return { text: isField || !states.has('visible') ? '' : await expandedText(child), isBlock: BLOCKS.has(role) };
}

async function ownText(node: Accessible): Promise<string> {
  const real: Accessible & { ownText?(): Promise<string> } = await realObject(node);
  return real.ownText?.() ?? real.name();
}
