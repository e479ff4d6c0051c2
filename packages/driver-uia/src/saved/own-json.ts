/** What `tree()` gives and `paneproof snapshot --json` prints. */
import {
  ACTIONS,
  checkTreeDepth,
  cutText,
  type Element,
  ROLES,
  STATES,
  TreeBudget,
  toPlainElement,
} from '@paneproof/model';
import { Damage, isRecord } from './damage.js';

const QUOTED = 60;

type Rule = readonly [expected: string, accepts: (value: unknown) => boolean];

const TEXT: Rule = ['a string', (value) => typeof value === 'string'];
const COUNT: Rule = ['a whole number', Number.isInteger];
const numbers = (...fields: string[]): Rule => [
  `an object with the numbers ${fields.join(', ')}`,
  (value) => isRecord(value) && fields.every((field) => Number.isFinite(value[field])),
];
const listOf = (what: string, known: readonly unknown[]): Rule => [
  `a list of ${what}`,
  (value) => Array.isArray(value) && value.every((each) => known.includes(each)),
];

const RULES: Record<keyof Element, Rule> = {
  role: ['a role', (value) => (ROLES as readonly unknown[]).includes(value)],
  name: TEXT,
  value: TEXT,
  text: TEXT,
  selectedText: TEXT,
  description: TEXT,
  label: TEXT,
  placeholder: TEXT,
  errorMessage: TEXT,
  id: TEXT,
  nativeRole: TEXT,
  roleDescription: TEXT,
  className: TEXT,
  framework: TEXT,
  shortcut: TEXT,
  accessKey: TEXT,
  level: COUNT,
  row: COUNT,
  column: COUNT,
  bounds: numbers('x', 'y', 'width', 'height'),
  range: numbers('min', 'max', 'now'),
  scroll: numbers('x', 'y'),
  states: listOf('states', STATES),
  actions: listOf('actions', ACTIONS),
  children: ['a list', Array.isArray],
  truncated: ['true', (value) => value === true],
  childCount: COUNT,
};

/** Every element has these; in a file that was written by hand they may be left out. */
const DEFAULTS = { name: '', nativeRole: '', states: [], actions: [], children: [] };

/** The element in a file, bare or in the command line's envelope; nothing if the file is of another kind. */
export function ownElementIn(json: unknown): Element | undefined {
  const tree = isRecord(json) && json.ok === true ? json.data : json;
  return isRecord(tree) && 'role' in tree
    ? toPlainElement(toElement(tree, 'the root', 0, new TreeBudget()))
    : undefined;
}

function quote(value: unknown): string {
  try {
    return JSON.stringify(value).slice(0, QUOTED);
  } catch {
    // It is nested deeper than the stack allows.
    return 'a nested value';
  }
}

function toElement(json: unknown, place: string, depth: number, budget: TreeBudget): Element {
  checkTreeDepth(depth);
  budget.spend();
  if (!isRecord(json) || !json.role) throw new Damage(`${place} is no element: it has no "role"`);
  // PowerShell and Python write null for what is absent.
  const given = Object.entries(json).filter(([field, value]) => Object.hasOwn(RULES, field) && value !== null);
  for (const [field, value] of given) {
    const [expected, accepts] = RULES[field as keyof Element];
    if (!accepts(value)) throw new Damage(`"${field}" of ${place} should be ${expected}, not ${quote(value)}`);
  }
  const element = { ...DEFAULTS, role: json.role as Element['role'], ...Object.fromEntries(given) } as Element;
  const children = element.children.map((child, at) =>
    toElement(child, `${depth === 0 ? '' : `${place}.`}children[${at}]`, depth + 1, budget),
  );
  const secret = element.states.includes('password')
    ? { value: undefined, text: undefined, selectedText: undefined }
    : {};
  const { name, value, text } = element;
  return { ...element, name: cutText(name), value: cutText(value), text: cutText(text), ...secret, children };
}
