/** Checks a state that may have been saved, edited or made by another release. */
import {
  type AppIdentity,
  type AppState,
  isField,
  messageOf,
  PaneproofError,
  parseSelector,
  ROLES,
  STATE_FORMAT,
  STATE_VERSION,
  type WindowState,
} from '@paneproof/model';
import { checkFilesState } from '../files/check.js';
import { checkRegistryState } from '../registry/check.js';
import { asList, asRecord, damaged } from '../store/untrusted.js';
import { mayBeChecked } from './kinds.js';
import { areAlike } from './pair.js';
import { isContainer } from './tree-parts.js';

/** Throws if the value at this path is not as it must be. */
type Shape = (value: unknown, path: string) => void;

const is =
  (expected: string, accepts: (value: unknown) => boolean): Shape =>
  (value, path) => {
    if (!accepts(value)) throw damaged(`${path} is ${value === undefined ? 'missing' : `not ${expected}`}`);
  };
const oneOf = (...choices: unknown[]): Shape =>
  is(choices.map((choice) => JSON.stringify(choice)).join(' or '), (value) => choices.includes(value));
const listOf =
  (item: Shape): Shape =>
  (value, path) => {
    for (const [at, each] of asList(value, path).entries()) item(each, `${path}[${at}]`);
  };
/** A field that this version does not have is damage too: a misspelt one would otherwise be passed over. */
const record =
  (required: Record<string, Shape>, optional: Record<string, Shape> = {}): Shape =>
  (value, path) => {
    const fields = asRecord(value, path);
    for (const name of new Set([...Object.keys(required), ...Object.keys(fields)])) {
      const shapes = [required, optional].find((each) => Object.hasOwn(each, name));
      if (!shapes) throw damaged(`${path} has the unknown field ${JSON.stringify(name)}`);
      if (shapes === required || fields[name] !== undefined) shapes[name]?.(fields[name], `${path}.${name}`);
    }
  };

const text = is('text', (value) => typeof value === 'string');
const number = is('a number', Number.isFinite);
const integer = is('a whole number', Number.isSafeInteger);
const index = is('a whole number from 0', (value) => Number.isSafeInteger(value) && Number(value) >= 0);
const share = is('a number from 0 to 1', (value) => typeof value === 'number' && value >= 0 && value <= 1);
const role = is('a role', (value) => ROLES.some((each) => each === value));
const boolean = oneOf(true, false);
const flag = oneOf(true);
const selector: Shape = (value, path) => {
  text(value, path);
  try {
    parseSelector(value as string);
  } catch (error) {
    throw damaged(`${path} is no selector: ${messageOf(error)}`);
  }
};

const item = record(
  { role, name: text },
  { expanded: boolean, checked: flag, checkedCells: listOf(index), unread: flag },
);
const usedRow = record({ actions: index, edits: index }, { row: index });
const content = record(
  { items: listOf(item), selected: listOf(record({ row: index }, { column: index })) },
  { first: index, count: index, selectedInView: flag, top: index, digests: listOf(text), used: listOf(usedRow) },
);
const control = record(
  { target: text, key: text, role, name: text, within: listOf(text) },
  {
    near: text,
    page: record({ control: index, item: index }),
    hidden: flag,
    disabled: flag,
    readonly: flag,
    focused: flag,
    multiline: flag,
    value: text,
    number,
    typed: index,
    checked: oneOf(true, false, 'mixed'),
    expanded: boolean,
    scroll: record({ x: share, y: share }),
    content,
  },
);
const window = record({
  target: text,
  key: text,
  title: text,
  kind: oneOf('normal', 'dialog', 'popup'),
  state: oneOf('normal', 'minimized', 'maximized'),
  bounds: record({ x: integer, y: integer, width: index, height: index }),
  active: boolean,
  controls: listOf(control),
});
const state = record(
  {
    format: text,
    version: integer,
    app: record({ program: text, toolkit: text, run: text }),
    options: record({ ignore: listOf(selector), strict: boolean, visitTabs: boolean }),
    windows: listOf(window),
    clipboard: text,
    unverifiable: listOf(record({ target: text, reason: text })),
  },
  { files: checkFilesState, registry: checkRegistryState },
);

/** The state, if it is sound and this release can read it. Throws `INVALID_FILE`, or `INVALID_ARGUMENT` for no state at all. */
export function checkState(json: unknown): AppState {
  if (typeof json !== 'object' || json === null || json instanceof Promise || json instanceof Uint8Array) {
    const advice = json instanceof Promise ? ' Await it first.' : json ? ' Use JSON.parse on a saved one.' : '';
    throw new PaneproofError('INVALID_ARGUMENT', `the state must be the object that captureState() gave.${advice}`);
  }
  const { format, version } = json as Record<string, unknown>;
  if (format !== STATE_FORMAT)
    throw new PaneproofError('INVALID_FILE', `this is no state: its format is not "${STATE_FORMAT}"`);
  if (Number.isSafeInteger(version) && Number(version) > STATE_VERSION) {
    const message = `the state has version ${version}, and this paneproof reads up to ${STATE_VERSION}. Update paneproof.`;
    throw new PaneproofError('INVALID_FILE', message);
  }
  oneOf(STATE_VERSION)(version, 'state.version');
  state(json, 'state');
  const { windows } = json as AppState;
  if (windows.length === 0) throw damaged('it has no window');
  for (const [at, each] of windows.entries()) checkControls(each, `state.windows[${at}]`);
  return json as AppState;
}

function checkControls({ controls }: WindowState, path: string): void {
  for (const [at, each] of controls.entries()) {
    const { page, content } = each;
    const fail = (problem: string): never => {
      throw damaged(`${path}.controls[${at}] ${problem}`);
    };
    if (isField(each.role) && (each.value ?? each.typed) === undefined) fail('has no value');
    if (mayBeChecked(each) && (each.checked ?? each.expanded) === undefined) fail('does not say whether it is checked');
    if (isContainer(each) && !content) fail('has no content');
    if (page && !controls[page.control]?.content?.items[page.item]) fail('is on a tab that is not there');
    if (content && content.first === undefined && content.selected.some(({ row }) => row >= content.items.length))
      fail('has a selected row that is not there');
  }
}

function foreign(own: string, other: string): PaneproofError {
  return new PaneproofError('INVALID_ARGUMENT', `the state is of another app: ${own}, not ${other}`);
}

export function checkSameProgram({ app }: AppState, now: AppIdentity): void {
  const describe = ({ program, toolkit }: AppIdentity): string => (toolkit ? `${program} (${toolkit})` : program);
  if (describe(app) !== describe(now)) throw foreign(describe(app), describe(now));
}

/** A program such as Python runs many apps, so one of the state's windows must be like one that is open. */
export function checkSameWindows({ windows }: AppState, now: WindowState[]): void {
  const fits = (was: WindowState): boolean =>
    now.some((window) => areAlike(was, window) || (was.title !== '' && was.title === window.title));
  const titleOf = ([oldest]: WindowState[]): string => JSON.stringify(oldest?.title ?? '');
  if (!windows.some(fits)) throw foreign(`one with the window ${titleOf(windows)}`, titleOf(now));
}
