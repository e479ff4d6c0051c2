import type * as yaml from 'yaml';
import { messageOf, PaneproofError } from '../errors.js';
import { ARIA_PROPERTIES } from './node.js';
import { type AriaList, type AriaTemplate, CHILDREN_MODES, parseAriaKey, parseAriaText } from './template.js';

/** The `yaml` package. The caller loads it, since that takes longer than loading all of the model. */
export type Yaml = typeof yaml;
type ParsedNode = yaml.ParsedNode;

/**
 * Reads a snapshot, or throws with the line of the mistake: `INVALID_FILE` if it came from `file`, else
 * `INVALID_ARGUMENT`.
 */
export function parseAriaSnapshot(library: Yaml, text: string, file?: string): AriaList {
  const { isMap, isScalar, isSeq, parseDocument } = library;
  const source = dedent(text);
  const lineAt = (offset: number): { number: number; text: string } => {
    const number = source.slice(0, offset).split('\n').length;
    return { number, text: source.split('\n')[number - 1]?.trim() ?? '' };
  };
  const fail = (offset: number, problem: string): never => {
    const line = lineAt(offset);
    const message = `line ${line.number} of ${file ?? 'the snapshot'}: ${problem}\n  ${line.text}`;
    throw new PaneproofError(file ? 'INVALID_FILE' : 'INVALID_ARGUMENT', message);
  };
  const textOf = (node: ParsedNode | null, at: number): string =>
    isScalar(node) ? String(node.value) : fail(at, 'expected text. Quote it if it starts with punctuation.');

  const readKey = (node: ParsedNode): AriaTemplate => {
    const [at] = node.range;
    const key = textOf(node, at);
    try {
      return { ...parseAriaKey(key), source: lineAt(at).text };
    } catch (error) {
      return fail(at, messageOf(error));
    }
  };

  const readEntry = (parent: AriaList | AriaTemplate, key: ParsedNode, value: ParsedNode | null): void => {
    const [at] = key.range;
    const word = textOf(key, at);
    const property = ARIA_PROPERTIES.find((name) => word === `/${name}`);
    if (word === '/children') {
      parent.mode =
        CHILDREN_MODES.find((mode) => mode === textOf(value, at)) ??
        fail(at, `/children must be one of ${CHILDREN_MODES.join(', ')}.`);
    } else if (property && 'role' in parent) parent[property] = parseAriaText(textOf(value, at));
    else if (word.startsWith('/'))
      fail(at, 'the properties are /children, and inside an element /url and /placeholder.');
    else {
      const template = readKey(key);
      parent.children.push(template);
      if (isSeq(value)) readList(template, value);
      // A colon with nothing after it asks for nothing.
      else if (value && value.range[0] < value.range[1]) addText(template, textOf(value, at));
    }
  };

  const readList = (parent: AriaList, list: ParsedNode | null): AriaList => {
    if (!isSeq(list)) return fail(list?.range[0] ?? 0, 'expected a list, with "- " before each element.');
    for (const item of list.items) {
      if (isMap(item)) for (const { key, value } of item.items) readEntry(parent, key, value);
      else parent.children.push(readKey(item));
    }
    return parent;
  };

  // In the failsafe schema all is text, so that `007` and `1.50` stay as they were written.
  const document = parseDocument(source, { schema: 'failsafe', prettyErrors: false });
  for (const { pos, message } of [...document.errors, ...document.warnings]) fail(pos[0], `${message}.`);
  return readList({ children: [] }, document.contents);
}

function addText(template: AriaTemplate, text: string): void {
  const name = parseAriaText(text);
  if (template.role === 'text') template.name = name;
  else if (name.literal === '') template.empty = true;
  else template.children.push({ role: 'text', name, attributes: {}, children: [] });
}

/** Takes off what an editor or a test's own indentation added, and keeps each line's number. */
function dedent(text: string): string {
  const lines = text.replace(/^\ufeff/, '').split(/\r\n?|\n/);
  const indents = lines.filter((line) => /^\s*[^\s#]/.test(line)).map((line) => line.search(/\S/));
  const common = indents.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
  return lines.map((line) => line.slice(Math.min(common, `${line}.`.search(/\S/))).trimEnd()).join('\n');
}
