import { ARIA_PROPERTIES, type AriaNode, withoutRepeats } from './node.js';

export const INDENT = '  ';
/** YAML looks no further than 1024 characters for the colon after a key. */
const LONGEST_KEY = 1000;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\ufffe\uffff]/gu;
/** Text that YAML would read as something else: as syntax, a number, a truth value or null. */
const NOT_PLAIN = /^[-?:,[\]{}#&*!|>'"%@`+.~\d]|:( |$)| #|^(true|false|null|yes|no|on|off|y|n)$/i;

/** The nodes in Playwright's YAML form. */
export function printAriaSnapshot(nodes: readonly AriaNode[]): string {
  return withoutRepeats(nodes).flatMap(printAriaNode).join('\n');
}

export function printAriaNode(node: AriaNode): string[] {
  const inside = inlineTextOf(node) === undefined ? node.children.flatMap(printAriaNode) : [];
  return [...printAriaHead(node), ...inside.map((line) => INDENT + line)];
}

/** The node's own lines, without those of its children. */
export function printAriaHead(node: AriaNode): string[] {
  if (node.role === 'text') return [`- text: ${printText(node.name)}`];
  const key = printKey(node);
  const text = inlineTextOf(node);
  if (text !== undefined) return [`- ${key}: ${printText(text)}`];
  const remark = node.withheld === 'rows' ? ' # only the part in view' : '';
  const properties = printProperties(node);
  return [`- ${key}${properties.length + node.children.length > 0 ? ':' : ''}${remark}`, ...properties];
}

function printProperties(node: AriaNode): string[] {
  return ARIA_PROPERTIES.flatMap((name) => {
    const value = node[name];
    return value === undefined ? [] : `${INDENT}- /${name}: ${printText(value)}`;
  });
}

/** A text that is all that a node holds stands on the node's own line. */
export function inlineTextOf(node: AriaNode): string | undefined {
  const [first, ...others] = node.children;
  return first?.role === 'text' && others.length === 0 && printProperties(node).length === 0 ? first.name : undefined;
}

function printKey({ role, name, attributes }: AriaNode): string {
  const brackets = Object.entries(attributes)
    .sort()
    .map(([attribute, value]) => (value === 'true' ? `[${attribute}]` : `[${attribute}=${value}]`));
  const keyWith = (names: string[]): string => {
    const key = [role, ...names, ...brackets].join(' ');
    return /: | #/.test(key) ? `'${key.replaceAll("'", "''")}'` : key;
  };
  const key = keyWith(name ? [quote(name)] : []);
  return key.length > LONGEST_KEY ? keyWith([]) : key;
}

function printText(text: string): string {
  return !text || NOT_PLAIN.test(text) || text.search(UNPRINTABLE) >= 0 ? quote(text) : text;
}

function quote(text: string): string {
  return JSON.stringify(text).replace(UNPRINTABLE, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
