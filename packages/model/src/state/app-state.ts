/** The stored form of a captured state. docs/state.md describes it, and every later release must open it. */
import type { Point, Rect } from '../geometry.js';
import type { Role } from '../roles.js';
import type { FilesState } from './files.js';
import type { RegistryState } from './registry.js';

export const STATE_FORMAT = 'paneproof-state';
export const STATE_VERSION = 1;

/** What `app.captureState()` gives: plain JSON, which can be saved and used on a later launch of the app. */
export interface AppState {
  format: typeof STATE_FORMAT;
  version: number;
  app: AppIdentity;
  /** How it was captured. The app is read in the same way for each comparison. */
  options: ReadingOptions;
  /** Oldest first. */
  windows: WindowState[];
  /** The clipboard's text. */
  clipboard: string;
  /** What the state cannot vouch for, such as a password field. */
  unverifiable: Unverifiable[];
  files?: FilesState;
  registry?: RegistryState;
}

export interface AppIdentity {
  /** The name of the program that owns the first window. */
  program: string;
  toolkit: string;
  /** Stands for one launch. Keys mean something only within it. */
  run: string;
}

export interface ReadingOptions {
  ignore: string[];
  strict: boolean;
  visitTabs: boolean;
}

export interface Unverifiable {
  target: string;
  reason: string;
}

export interface WindowState {
  /** A selector, for messages. */
  target: string;
  key: string;
  title: string;
  kind: 'normal' | 'dialog' | 'popup';
  state: 'normal' | 'minimized' | 'maximized';
  bounds: Rect;
  active: boolean;
  /** In tree order. */
  controls: ControlState[];
}

export interface ControlState {
  /** A selector, for messages. */
  target: string;
  key: string;
  role: Role;
  name: string;
  /** The names of the groups, items and menus around it, from the outside in. */
  within: string[];
  /** For one without a name: the text before it, or for a pane the first name inside it. */
  near?: string;
  /** The tab whose page holds it: a position in `controls`, and one in that control's `items`. */
  page?: Page;
  hidden?: true;
  disabled?: true;
  readonly?: true;
  focused?: true;
  /** On a text box that is not known to have a single line. */
  multiline?: true;
  value?: string;
  /** A slider's or spin button's number. */
  number?: number;
  /** On a password field, in place of its value: how often paneproof had typed into it. */
  typed?: number;
  /** On a password field that is known to hold nothing. */
  empty?: true;
  checked?: boolean | 'mixed';
  expanded?: boolean;
  scroll?: Point;
  /** On a list, tree, table or tab list. */
  content?: ContentState;
}

export interface Page {
  control: number;
  item: number;
}

export interface ContentState {
  /** All items; for a large container those in view, which start at the row `first`. */
  items: ItemState[];
  /** Set only for a large container. */
  first?: number;
  /** For a large container, where it is known. */
  count?: number;
  selected: Place[];
  /** Set where rows that are out of view may be selected too. */
  selectedInView?: true;
  /** The first row in view, where the toolkit gives no scroll position. */
  top?: number;
  /** For a large container of which every row was read: a hash of what each holds, by row. Empty for a hidden row. */
  digests?: string[];
  /** The rows of a large container that have been acted on since the launch. */
  used?: UsedRow[];
  /** For a large container with rows that were not read: how many actions since the launch may have changed any of them. */
  commands?: number;
}

export interface UsedRow {
  /** Absent for the rows that do not tell their place. */
  row?: number;
  actions: number;
  /** Those of the actions that set a text or a check mark. */
  edits: number;
}

/** A row, or one cell of it. */
export interface Place {
  row: number;
  column?: number;
}

export interface ItemState {
  role: Role;
  name: string;
  expanded?: boolean;
  checked?: true;
  /** The columns of a row's checked cells. */
  checkedCells?: number[];
  /** On a tab whose page could not be read. */
  unread?: true;
}
