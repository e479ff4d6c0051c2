/**
 * The stored form of a captured state. docs/state.md describes it, and every later release must open it. zod takes a
 * while to load, so all but `check.ts` import only the types.
 */
import { type FilesState, messageOf, parseSelector, type RegistryState, ROLES } from '@paneproof/model';
import { z } from 'zod';
import { STATE_FORMAT, STATE_VERSION } from './same-app.js';

const text = z.string();
const index = z.int().min(0);
const share = z.number().min(0).max(1);
const role = z.enum(ROLES);
const flag = z.literal(true).optional();
const selector = text.superRefine((value, context) => {
  try {
    parseSelector(value);
  } catch (error) {
    context.addIssue(`is no selector: ${messageOf(error)}`);
  }
});

// A field that this version does not have is damage too: a misspelt one would otherwise be passed over.
const ITEM = z.strictObject({
  role,
  name: text,
  expanded: z.boolean().optional(),
  checked: flag,
  /** The columns of a row's checked cells. */
  checkedCells: index.array().optional(),
  /** On a tab whose page could not be read. */
  unread: flag,
  ignored: flag,
});

const CONTENT = z.strictObject({
  /** All items; for a large container those in view, which start at the row `first`. */
  items: ITEM.array(),
  /** Set only for a large container. */
  first: index.optional(),
  /** For a large container, where it is known. */
  count: index.optional(),
  /** Rows, or single cells. */
  selected: z.strictObject({ row: index, column: index.optional() }).array(),
  /** Set where rows that are out of view may be selected too. */
  selectedInView: flag,
  /** The first row in view, where the toolkit gives no scroll position. */
  top: index.optional(),
  /** For the same containers: how many actions have scrolled it since the launch. */
  scrolled: index.optional(),
  /** For a large container of which every row was read: a hash of what each holds, by row. Empty for a hidden row. */
  digests: text.array().optional(),
  /**
   * The rows of a large container that have been acted on since the launch. `edits` counts the actions that set a text or
   * a check mark. `row` is absent for the rows that do not tell their place.
   */
  used: z.strictObject({ row: index.optional(), actions: index, edits: index }).array().optional(),
});

const CONTROL = z.strictObject({
  /** A selector, for messages. */
  target: text,
  key: text,
  role,
  name: text,
  /** The names of the groups, items and menus around it, from the outside in. */
  within: text.array(),
  /** For one without a name: the text before it, or for a pane the first name inside it. */
  near: text.optional(),
  /** The tab whose page holds it: a position in `controls`, and one in that control's `items`. */
  page: z.strictObject({ control: index, item: index }).optional(),
  hidden: flag,
  disabled: flag,
  readonly: flag,
  focused: flag,
  /** On a text box that is not known to have a single line. */
  multiline: flag,
  value: text.optional(),
  /** A slider's or spin button's number. */
  number: z.number().optional(),
  /** On a password field, in place of its value: how often paneproof had typed into it. */
  typed: index.optional(),
  /** On a password field that is known to hold nothing. */
  empty: flag,
  /** Where a password, a choice or rows were not read: how many actions since the launch may have changed them. */
  actions: index.optional(),
  checked: z.literal([true, false, 'mixed']).optional(),
  expanded: z.boolean().optional(),
  scroll: z.strictObject({ x: share, y: share }).optional(),
  /** On a list, tree, table or tab list. */
  content: CONTENT.optional(),
});

const WINDOW = z.strictObject({
  /** A selector, for messages. */
  target: text,
  key: text,
  title: text,
  kind: z.enum(['normal', 'dialog', 'popup']),
  state: z.enum(['normal', 'minimized', 'maximized']),
  bounds: z.strictObject({ x: z.int(), y: z.int(), width: index, height: index }),
  active: z.boolean(),
  /** In tree order. */
  controls: CONTROL.array(),
});

export const STATE = z.strictObject({
  format: z.literal(STATE_FORMAT),
  version: z.literal(STATE_VERSION),
  /** `program` owns the first window. `run` stands for one launch, and keys mean something only within it. */
  app: z.strictObject({ program: text, toolkit: text, run: text }),
  /** How it was captured. The app is read in the same way for each comparison. */
  options: z.strictObject({ ignore: selector.array(), strict: z.boolean(), visitTabs: z.boolean() }),
  /** Oldest first. */
  windows: WINDOW.array(),
  /** The clipboard's text. */
  clipboard: text,
  /** What the state cannot vouch for, such as a password field. */
  unverifiable: z.strictObject({ target: text, reason: text }).array(),
  files: z.custom<FilesState>().optional(),
  registry: z.custom<RegistryState>().optional(),
});

/** What `app.captureState()` gives: plain JSON, which can be saved and used on a later launch of the app. */
export type AppState = z.output<typeof STATE>;
export type AppIdentity = AppState['app'];
export type ReadingOptions = AppState['options'];
export type Unverifiable = AppState['unverifiable'][number];
export type WindowState = z.output<typeof WINDOW>;
export type ControlState = z.output<typeof CONTROL>;
export type Page = NonNullable<ControlState['page']>;
export type ContentState = z.output<typeof CONTENT>;
export type ItemState = z.output<typeof ITEM>;
export type Place = ContentState['selected'][number];
export type UsedRow = NonNullable<ContentState['used']>[number];
