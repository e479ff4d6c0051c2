/** Moves the focus through one window as a keyboard user would, and knows where it is. */
import { type AppContext, type Call, pressChord, sendCommand, sendInput } from '@paneproof/engine';
import { type Element, flatten, hasState, isField, type LiveElement, TreeIndex } from '@paneproof/model';
import { isCollection, isControl, isFromWindows, isItem, isTextField } from '../kinds.js';
import type { AuditTree } from '../tree.js';
import type { FocusTracker } from './focus-tracker.js';

/** Where Tab goes through a table's cells, it is followed this far. */
const MOST_ITEMS = 40;
/** In logical pixels. */
const TWO_LINES = 40;

export type Direction = 'Tab' | 'Shift+Tab';

export const reverse = (key: Direction): Direction => (key === 'Tab' ? 'Shift+Tab' : 'Tab');

/** A field in which Tab may be a character. UI Automation does not say how many lines a field takes, so its height must. */
export function isEditor(element: Element & { singleLine?: true }, { scale }: AuditTree): boolean {
  const isOneLine = element.singleLine || (isFromWindows(element) && (element.bounds?.height ?? 0) < TWO_LINES * scale);
  return isTextField(element) && !isOneLine && hasState(element, 'editable') && !hasState(element, 'password');
}

/** Thrown in place of sending a key to another window. */
export class KeyboardLost {}

export class Cursor {
  readonly #call: Call;
  readonly #app: AppContext;
  readonly #tree: AuditTree;
  readonly #tracker: FocusTracker;
  #focused: LiveElement | undefined;

  constructor(call: Call, app: AppContext, tree: AuditTree, tracker: FocusTracker) {
    this.#call = call;
    this.#app = app;
    this.#tree = tree;
    this.#tracker = tracker;
  }

  async start(): Promise<void> {
    await this.#tracker.start();
    this.#focused = await this.#tracker.focused();
  }

  /** The control that has the focus, if anything says so. An item counts as its list, and a part as its field. */
  get stop(): LiveElement | undefined {
    const focused = this.#focused;
    if (!focused) return undefined;
    const outer = this.#tree.container(focused);
    const isPart = outer !== undefined && isField(outer.role) && isTextField(focused) && !isTextField(outer);
    const list = isItem(focused) ? this.#tree.above(focused, isCollection) : undefined;
    // Where rows hold controls, Tab goes from row to control to row.
    const holder = isPart ? outer : list && !flatten(list).some(isControl) ? list : undefined;
    return (holder as LiveElement | undefined) ?? focused;
  }

  /**
   * Whether no key is sent to the control. A terminal hands each to its program; and in an app that was attached, the
   * text that a tab would be typed into is the user's own work.
   */
  spares(control: Element | undefined): boolean {
    if (!control) return false;
    const mayType = isEditor(control, this.#tree) && !this.#tree.toolkit(control).leavesEditorsByControlTab;
    return control.nativeRole === 'terminal' || (mayType && !this.#app.relaunch);
  }

  /** Presses the key until the control is left, or the key is seen not to leave it. */
  async leave(key: Direction): Promise<void> {
    const from = this.stop;
    if (this.spares(from)) return;
    if (from && isEditor(from, this.#tree)) return this.#leaveEditor(from, key);
    const items = new Set<LiveElement | undefined>();
    while (this.stop === from && !items.has(this.#focused) && items.size < MOST_ITEMS) {
      items.add(this.#focused);
      await this.#press(key);
    }
  }

  /** The way out where Tab has another job. Where it turns a tab's page instead, the page is turned back. */
  async leaveWithControl(key: Direction): Promise<void> {
    const from = this.stop;
    if (!from || this.spares(from)) return;
    await this.#keepingText(from, () => this.#press(`Control+${key}`));
    const now = await this.#tracker.reread(from, []);
    if (!now || !hasState(now, 'hidden')) return;
    await this.#press(`Control+${reverse(key)}`);
    await this.jumpTo(from);
  }

  /** Gives a control the focus without a key, where the toolkit can. */
  async jumpTo(element: LiveElement): Promise<boolean> {
    if (this.stop === element) return true;
    const found = { app: this.#app, element, index: new TreeIndex(element) };
    if (!(await sendCommand(this.#call, found, { type: 'focus' }))) return false;
    this.#focused = await this.#tracker.after(this.#focused);
    return this.stop === element;
  }

  #leaveEditor(editor: LiveElement, key: Direction): Promise<void> {
    const chord = this.#tree.toolkit(editor).leavesEditorsByControlTab ? `Control+${key}` : key;
    return this.#keepingText(editor, () => this.#press(chord));
  }

  /** Undoes a tab that was typed. Setting the text again would leave the document marked as changed. */
  async #keepingText(control: LiveElement, press: () => Promise<void>): Promise<void> {
    if (!isEditor(control, this.#tree)) return press();
    const textNow = async (): Promise<string | undefined> => (await this.#tracker.reread(control, ['values']))?.value;
    const before = await textNow();
    await press();
    if (this.stop === control && (await textNow()) !== before) await this.#send('Control+z');
  }

  async #press(chord: string): Promise<void> {
    await this.#send(chord);
    this.#focused = await this.#tracker.after(this.#focused);
  }

  async #send(chord: string): Promise<void> {
    if (!(await this.#tracker.hasKeyboard())) throw new KeyboardLost();
    await sendInput(this.#call, this.#app, () => pressChord(this.#call, chord));
  }
}
