/** What `tree()` gives and `paneproof snapshot --json` prints. */
import {
  ACTIONS,
  checkTreeDepth,
  cutText,
  type Element,
  isRecord,
  parseWith,
  ROLES,
  STATES,
  TreeBudget,
  toPlainElement,
} from '@paneproof/model';
import { z } from 'zod';
import { Damage } from './damage.js';

const text = z.string().optional();
const count = z.int().optional();
const number = z.number();

/** One level of a tree. In a file that was written by hand, all but the role may be left out. */
const ELEMENT = z.object({
  role: z.enum(ROLES),
  name: z.string().default(''),
  value: text,
  text,
  selectedText: text,
  description: text,
  label: text,
  placeholder: text,
  url: text,
  errorMessage: text,
  id: text,
  nativeRole: z.string().default(''),
  roleDescription: text,
  className: text,
  framework: text,
  shortcut: text,
  accessKey: text,
  level: count,
  row: count,
  column: count,
  bounds: z.object({ x: number, y: number, width: number, height: number }).optional(),
  range: z.object({ min: number, max: number, now: number }).optional(),
  scroll: z.object({ x: number, y: number }).optional(),
  states: z.enum(STATES).array().default([]),
  actions: z.enum(ACTIONS).array().default([]),
  children: z.unknown().array().default([]),
  truncated: z.literal(true).optional(),
  childCount: count,
} satisfies Record<keyof Element, z.ZodType>);

/** The element in a file, bare or in the command line's envelope; nothing if the file is of another kind. */
export function ownElementIn(json: unknown): Element | undefined {
  const tree = isRecord(json) && json.ok === true ? json.data : json;
  return isRecord(tree) && 'role' in tree
    ? toPlainElement(toElement(tree, 'the root', 0, new TreeBudget()))
    : undefined;
}

function toElement(json: unknown, place: string, depth: number, budget: TreeBudget): Element {
  checkTreeDepth(depth);
  budget.spend();
  if (!isRecord(json) || !json.role) throw new Damage(`${place} is no element: it has no "role"`);
  // PowerShell and Python write null for what is absent.
  const given = Object.fromEntries(Object.entries(json).filter(([, value]) => value !== null));
  const element = parseWith(ELEMENT, given, depth === 0 ? '' : place, (problem) => new Damage(problem));
  const children = element.children.map((child, at) =>
    toElement(child, `${depth === 0 ? '' : `${place}.`}children[${at}]`, depth + 1, budget),
  );
  const secret = element.states.includes('password')
    ? { value: undefined, text: undefined, selectedText: undefined }
    : {};
  const { name, value, text } = element;
  return { ...element, name: cutText(name), value: cutText(value), text: cutText(text), ...secret, children };
}
