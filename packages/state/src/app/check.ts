/** Checks a state that may have been saved, edited or made by another release. */
import {
  type AppState,
  invalid,
  invalidFile,
  isField,
  messageOf,
  parseSelector,
  ROLES,
  STATE_FORMAT,
  STATE_VERSION,
  type WindowState,
} from '@paneproof/model';
import { z } from 'zod';
import { checkFilesState } from '../files/check.js';
import { checkRegistryState } from '../registry/check.js';
import { damaged, parse } from '../store/untrusted.js';
import { mayBeChecked } from './kinds.js';
import { isContainer } from './tree-parts.js';

/** A field that this version does not have is damage too: a misspelt one would otherwise be passed over. */
const record = <Required extends z.ZodRawShape, Optional extends z.ZodRawShape>(
  required: Required,
  optional: Optional,
) => z.strictObject(optional).partial().extend(required);

const text = z.string();
const index = z.int().min(0);
const share = z.number().min(0).max(1);
const role = z.enum(ROLES);
const boolean = z.boolean();
const flag = z.literal(true);
const selector = text.superRefine((value, context) => {
  try {
    parseSelector(value);
  } catch (error) {
    context.addIssue(`is no selector: ${messageOf(error)}`);
  }
});

const item = record(
  { role, name: text },
  { expanded: boolean, checked: flag, checkedCells: index.array(), unread: flag },
);
const usedRow = record({ actions: index, edits: index }, { row: index });
const content = record(
  { items: item.array(), selected: record({ row: index }, { column: index }).array() },
  {
    first: index,
    count: index,
    selectedInView: flag,
    top: index,
    digests: text.array(),
    used: usedRow.array(),
    commands: index,
  },
);
const control = record(
  { target: text, key: text, role, name: text, within: text.array() },
  {
    near: text,
    page: z.strictObject({ control: index, item: index }),
    hidden: flag,
    disabled: flag,
    readonly: flag,
    focused: flag,
    multiline: flag,
    value: text,
    number: z.number(),
    typed: index,
    empty: flag,
    checked: z.literal([true, false, 'mixed']),
    expanded: boolean,
    scroll: z.strictObject({ x: share, y: share }),
    content,
  },
);
const window = z.strictObject({
  target: text,
  key: text,
  title: text,
  kind: z.enum(['normal', 'dialog', 'popup']),
  state: z.enum(['normal', 'minimized', 'maximized']),
  bounds: z.strictObject({ x: z.int(), y: z.int(), width: index, height: index }),
  active: boolean,
  controls: control.array(),
});
const state = z.strictObject({
  format: text,
  version: z.literal(STATE_VERSION),
  app: z.strictObject({ program: text, toolkit: text, run: text }),
  options: z.strictObject({ ignore: selector.array(), strict: boolean, visitTabs: boolean }),
  windows: window.array(),
  clipboard: text,
  unverifiable: z.strictObject({ target: text, reason: text }).array(),
  files: z.unknown().optional(),
  registry: z.unknown().optional(),
});

/** The state, if it is sound and this release can read it. Throws `INVALID_FILE`, or `INVALID_ARGUMENT` for no state at all. */
export function checkState(json: unknown): AppState {
  if (typeof json !== 'object' || json === null || json instanceof Promise || json instanceof Uint8Array) {
    const advice = json instanceof Promise ? ' Await it first.' : json ? ' Use JSON.parse on a saved one.' : '';
    throw invalid(`the state must be the object that captureState() gave.${advice}`);
  }
  const { format, version } = json as Record<string, unknown>;
  if (format !== STATE_FORMAT) throw invalidFile(`this is no state: its format is not "${STATE_FORMAT}"`);
  if (Number.isSafeInteger(version) && Number(version) > STATE_VERSION) {
    const message = `the state has version ${version}, and this paneproof reads up to ${STATE_VERSION}. Update paneproof.`;
    throw invalidFile(message);
  }
  const { windows, files, registry } = parse(state, json, 'state');
  if (files !== undefined) checkFilesState(files);
  if (registry !== undefined) checkRegistryState(registry);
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
