import type { FieldGroup, Nested, State } from './element.js';
import type { Point, Rect } from './geometry.js';
import type { Role } from './roles.js';
import type { RolePart } from './selector/syntax.js';

/** A top-level window as the window system knows it, whether or not it has an accessibility tree. */
export interface NativeWindow {
  /** The X window or HWND. */
  id: number;
  /** Only in a tree, on a dialog or list that a web page draws: the id of the real window that it is drawn in. */
  host?: number;
  pid: number;
  title: string;
  /** `popup` is a menu, drop-down list or tooltip. */
  kind: 'normal' | 'dialog' | 'popup';
  /** The outer frame. */
  bounds: Rect;
  state: 'normal' | 'minimized' | 'maximized';
  /** Whether it has the keyboard. */
  active: boolean;
}

/** A part of a date or time field. `period` is AM or PM. */
export type Segment =
  'year' | 'month' | 'week' | 'day' | 'hour' | 'hour12' | 'minute' | 'second' | 'millisecond' | 'period';

/** What a driver tells the engine about real input on one element. Keys are written as for `press`. */
export interface InputHints {
  /** Accessibility cannot do this as a user would: it would skip the app's handlers, or have no effect. */
  neededTo?: 'setValue' | 'select';
  /** The keys that expand and collapse an item. By default, the keypad's plus and minus. */
  expand?: [open: string, close: string];
  /** The key that closes a field's list of suggestions, where that list takes all input while it shows. */
  closeSuggestions?: string;
  /** How many milliseconds after a change of its text a field may open that list. */
  suggestsAfter?: number;
  /** On a spin button that may hold a date or time, whose parts take keys only one at a time. It then has no range. */
  mayHaveParts?: true;
  /** On a date or time that takes digits for one part at a time, and starts with the first: the key that goes to the next. */
  nextPart?: string;
  /** On an item that has a check box, or may have one without saying so: the key that toggles that. */
  toggle?: string;
  /** On a group box that can be checked, whose middle is its content: where its box usually is, from its top left corner. */
  boxAt?: Point;
  /** The key that closes a child window, where no accessibility action does. */
  close?: string;
  /** On a file dialog that takes a folder's path only while it shows a folder: the key that makes it show one. */
  showFolder?: string;
  /** On a file dialog: how many milliseconds after a change of its path field it clears its selection. */
  clearsSelectionAfter?: number;
  /** On a file dialog whose field for a name stands above its list, so that one below is the app's own. */
  hasNameOnTop?: true;
  /** On a file dialog whose list may hide a part of each name: its field takes several paths, each in quotation marks. */
  takesQuotedPaths?: true;
  /** On a date or time field whose value is as HTML writes it: its parts, from the left. Empty if they are not known. */
  segments?: Segment[];
  /** On a window whose menu bar has hidden itself: the key that shows it. */
  showMenuBar?: string;
  /** During a drag, nothing shows whether it would take the drop. */
  hidesDropAnswer?: true;
  /** On a spin button that shows no text while it is typed: the keys that raise and lower its number. */
  step?: [up: string, down: string];
  /** On a slider whose app may hear only of keys: how far one moves it, and those that raise and lower its number. */
  lastStep?: { size: number; keys: [up: string, down: string] };
  /** It does not say whether it is disabled, but takes the focus only while it is not. */
  focusShowsEnabled?: true;
  /** A press may not reach it for reasons that the tree does not show, and one that does makes it `isHeldDown`. */
  showsPress?: true;
  /** The quicker the wheel's notches follow each other, the further each of them scrolls. */
  wheelHasMomentum?: true;
  /** A step of the command `scroll` may be much longer than a notch of the wheel. */
  hasLongScrollSteps?: true;
  /** The key that makes a file dialog show its field for a path, and focus it. */
  showPath?: string;
  /** On a file dialog without a tree: where its Open or Save button is, from its top left corner. */
  acceptAt?: Point;
}

/** An element as a driver reads it: the public data, and what the engine needs to act on it. */
export interface LiveElement extends Nested<LiveElement> {
  /** The same for as long as the element lives, in every read, and never shared within an app. */
  key: string;
  /** On each child of the app: its window. Only a hidden one may lack it. */
  window?: NativeWindow;
  /** States that the toolkit does not report for this element, so that their absence says nothing. */
  unknownStates?: readonly State[];
  /** On a window: it is on screen, but accessibility shows nothing of what is inside. */
  opaque?: true;
  /** On an element that may hold more than its children show, and cannot be read further just now: why. */
  incomplete?: string;
  /** On an element that may show text which is in none of its children: why. Its controls are all there. */
  omitsText?: string;
  /** On an element that may show text which neither it nor its children report. */
  mayShowMoreText?: true;
  /** What it may show without telling accessibility. */
  omits?: readonly (Role | 'placeholder' | 'title')[];
  /** On an element that draws something if it shows, and may say that it shows while nothing of it is drawn. */
  mayBeUndrawn?: true;
  /** With `showsPress`: a pointer button or a key is down on it. */
  isHeldDown?: true;
  /** How real input works on it, where that is not the usual way. */
  input?: InputHints;
  /** On a field or cell that is known to hold one line, so that Enter does something else there. */
  singleLine?: true;
  /** On an empty field whose toolkit shows that it hides its text only once it holds some. */
  mayBePassword?: true;
  /** With its value: how many characters a password field holds, where the toolkit tells. */
  passwordLength?: number;
  /** On a combo box without a value, which has one once its list has been open. */
  tellsValueOnceOpened?: true;
  /** On an element whose name is only a label for accessibility, and is not shown as its text. */
  nameIsUnshown?: true;
  /** On an element that shows its name as a title above its children, none of which holds that text. */
  hasTitle?: true;
  /** With the `properties` facet: it may have a description that the toolkit does not pass on. */
  mayHaveDescription?: true;
  /** On a dialog's default button, where the toolkit says which that is. */
  isDefault?: true;
  /** With the `bounds` facet: the area that scrolling ancestors leave visible. Absent if nothing clips it. */
  viewport?: Rect;
  /** On an item that is known to have a check box, although no action toggles that. */
  hasCheckBox?: true;
  /** With the `bounds` facet, on an item that holds a check box beside its text: where that box is. */
  checkBox?: Rect;
  /** On a window that lies inside another, among others of its kind. Giving it the focus raises it. */
  isChildWindow?: true;
  /** On a table, tree or list whose size is known: all its rows or items, shown or not, without headers. */
  rowCount?: number;
  /** On a truncated container: the toolkit gives no way to the rest of its items but scrolling. */
  partial?: true;
  /** On a truncated container: all its rows exist as widgets, so any of them may hold a control that the others lack. */
  holdsControls?: true;
  /** On a table so wide that its rows hold only some of their cells: all its columns. */
  columnCount?: number;
}

/**
 * Groups of fields that cost extra to read. Role, name, states, row, column and structure are always there.
 * - `text`: value, text, selectedText, range
 * - `bounds`: bounds, viewport, scroll, and the state `offscreen`
 * - `actions`: actions, shortcut, accessKey
 * - `properties`: every other field
 * - `values`: of those, only what a user can set: value, range and scroll. A hidden element has its scroll too.
 */
export type Facet = FieldGroup | 'values';

export const ALL_FACETS: readonly FieldGroup[] = ['text', 'bounds', 'actions', 'properties'];

/** A kind of element that a lookup is after. */
export interface Wanted {
  /** Any role, if absent. */
  roles?: readonly Role[];
  /** Text that `foldText` of the element's name contains. Any name, if absent. */
  name?: string;
  /** One cell is wanted, which `readCell` can bring: a truncated table need hold only its headers. */
  byPosition?: true;
}

export const TREE_VIEWS = ['raw', 'control', 'content'] as const;

/** One of UI Automation's views of a tree: every element, those that are controls, or those that carry content. */
export type TreeView = (typeof TREE_VIEWS)[number];

/** What a read must hold. A driver may always give more. */
export interface ReadRequest {
  facets: readonly Facet[];
  /** Whether hidden elements are wanted. Minimised windows are listed either way. */
  hidden: boolean;
  /** The platform's own tree, in place of the shape that all toolkits share. A driver that has no views ignores it. */
  view?: TreeView;
  /**
   * A hint: only the windows, the elements that fit one of these, and their ancestors matter, and only those that fit
   * need the facets. The lookup's answer must be the same with the hint ignored.
   */
  wanted?: readonly Wanted[];
  /** A hint: in each window, nothing matters that comes after the first element which passes this part's `roleTest`. */
  firstOf?: RolePart;
  /** A hint: nothing matters of what is inside a window that is no dialog or popup. */
  dialogsOnly?: boolean;
  /** For a read that no lookup rests on: of a sheet, the first few rows in view will do. */
  brief?: boolean;
}

/** A table, list or tree that makes its items on demand shows only its visible part past this many cells. */
export const WHOLE_CONTAINER_CELLS = 300;
