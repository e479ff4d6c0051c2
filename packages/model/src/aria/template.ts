import { normalizeText } from '../names.js';
import { ROLE_NAMES, type Role, roleNamed } from '../roles.js';
import { didYouMean } from '../similarity.js';
import { ARIA_FLAGS, type AriaAttributes, type AriaProperty } from './node.js';

export const CHILDREN_MODES = ['contain', 'equal', 'deep-equal'] as const;
export type ChildrenMode = (typeof CHILDREN_MODES)[number];

/** Text that must be equal, or an expression that must match. `/usr/` may be meant as either, and has both. */
export interface AriaText {
  literal?: string;
  regex?: RegExp;
}

/** What a snapshot asks of a list of nodes. */
export interface AriaList {
  mode?: ChildrenMode;
  children: AriaTemplate[];
}

/** What a snapshot asks of one node. What it leaves out may be anything. */
export interface AriaTemplate extends AriaList, Partial<Record<AriaProperty, AriaText>> {
  role: Role;
  name?: AriaText;
  attributes: AriaAttributes;
  /** `textbox: ""`: it holds no text. */
  empty?: true;
  /** The line as it was written, for a diff. Absent for a text that stands on its parent's line. */
  source?: string;
}

const KEY =
  /^(\S+?)(?=$|[\s"/[])\s*(?:("(?:[^"\\]|\\.)*")|\/((?:[^/\\[]|\\.|\[(?:[^\]\\]|\\.)*\])+)\/([imsu]*))?(.*)$/s;
const ATTRIBUTE = /\s*\[\s*([\w-]+)\s*(?:=\s*([^\]\s]*)\s*)?\]/gy;
const ATTRIBUTE_NAMES = [...ARIA_FLAGS, 'level', 'active'] as const;

/** Reads `checkbox "Name" [checked]`, or throws a `SyntaxError`. */
export function parseAriaKey(key: string): AriaTemplate {
  const [, word = '', quoted, source, flags, rest = ''] = KEY.exec(key.trim()) ?? [];
  const role = roleNamed(word);
  if (!role) throw new SyntaxError(`unknown role "${word}".${didYouMean(word, ROLE_NAMES)}`);
  const template: AriaTemplate = { role, attributes: {}, children: [] };
  if (quoted !== undefined) template.name = { literal: normalizeText(unquote(quoted)) };
  if (source !== undefined) template.name = { regex: new RegExp(source, flags) };
  for (const [, name = '', value = 'true'] of rest.matchAll(ATTRIBUTE))
    template.attributes[checkAttribute(name, value)] = value;
  const unread = rest.replace(ATTRIBUTE, '').trim();
  if (unread) throw new SyntaxError(`unexpected ${JSON.stringify(unread)}. Write: ${role} "Name" [state]`);
  return template;
}

function unquote(quoted: string): string {
  try {
    return JSON.parse(quoted) as string;
  } catch {
    throw new SyntaxError(`${quoted} is not a valid string. Write a backslash as \\\\.`);
  }
}

function checkAttribute(name: string, value: string): keyof AriaAttributes {
  const known = ATTRIBUTE_NAMES.find((each) => each === name);
  if (!known) {
    const advice = didYouMean(name, ATTRIBUTE_NAMES) || ` The attributes are: ${ATTRIBUTE_NAMES.join(', ')}.`;
    throw new SyntaxError(`unknown attribute "${name}".${advice}`);
  }
  const choices = ['true', 'false', ...(known === 'checked' || known === 'pressed' ? ['mixed'] : [])];
  if (known === 'level' ? /^[1-9]\d*$/.test(value) : choices.includes(value)) return known;
  throw new SyntaxError(`${name} must be ${known === 'level' ? 'a number from 1' : choices.join(' or ')}.`);
}

/** Reads what stands after a colon. */
export function parseAriaText(text: string): AriaText {
  const literal = normalizeText(text);
  const [, source] = /^\/(.+)\/$/s.exec(text) ?? [];
  try {
    return { literal, regex: source === undefined ? undefined : new RegExp(source) };
  } catch {
    return { literal };
  }
}
