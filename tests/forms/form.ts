import { fileURLToPath } from 'node:url';
import type { LaunchOptions } from 'paneproof';

/** What a toolkit may make impossible. Where it does, the conformance suite checks for the honest error or result. */
export type Limit =
  /** It passes no ids on. */
  | 'ids'
  /** An element's bounds leave out its padding and border. */
  | 'padding'
  /** It passes no placeholders on. */
  | 'placeholders'
  /** A toggle button cannot be told from a check box. */
  | 'toggle buttons'
  /** A combo box's choice can be changed only with real input. */
  | 'semantic combo boxes'
  /** A combo box without a field never says that it has the focus. */
  | 'combo box focus'
  /** A tree's item can be expanded only with real input. */
  | 'semantic expanding'
  /** A table can be scrolled only with real input. */
  | 'semantic table scrolling'
  /** The open dialog takes a path only with real input. */
  | 'semantic open dialog'
  /** The last selected item of a list can be deselected only with real input. */
  | 'semantic deselecting'
  /** Once an item of a tree is selected, one always is. */
  | 'tree deselecting'
  /** A radio button cannot be told from a check box. */
  | 'radio buttons'
  /** A toggle button that is not pressed cannot be told from a plain one. */
  | 'released toggle buttons'
  /** A menu item does not pass its shortcut on. */
  | 'shortcuts'
  /** A check box can be checked only with real input. */
  | 'semantic checking'
  /** A menu can be used only with real input. */
  | 'semantic menus'
  /** The focus can be moved only with real input. */
  | 'semantic focusing'
  /** A field takes text only as real keys. */
  | 'semantic text'
  /** Setting a field's text goes round its key handlers, so under `auto` it is only typed. */
  | 'typed text'
  /** A field commits its text, and a check box runs its command, only while its window is the active one. */
  | 'background setters'
  /** Neither file dialog has a tree, so both take a path only with real input. */
  | 'semantic file dialogs'
  /** A menu is a part of its window, and takes no input that is meant for the rest of it. */
  | 'menu windows'
  /** What is behind a modal dialog leaves the tree. */
  | 'behind modal dialogs'
  /** Of several quick moves of the focus, only the last is announced. */
  | 'quick focus events'
  /** A row that is out of view is made only by scrolling to it, so reading it scrolls. */
  | 'far rows'
  /** The toolkit takes minutes to describe a row far down a table, so only the first 2,000 are read. */
  | 'slow rows'
  /** A password field does not announce that its text has changed. */
  | 'password events'
  /** A table does not say how many rows it has. */
  | 'row counts'
  /** Its caret neither blinks nor can be hidden, and so stays in screenshots. */
  | 'carets'
  /** It leaves some text out of its tree, so a text cannot be counted or shown to be absent. */
  | 'all text'
  /** Nothing shows whether a drop would be taken, so a drag has to be forced. */
  | 'drop answers'
  /** A spin button can be set only with real input. */
  | 'semantic spin buttons'
  /** A slider can be set only with real input. */
  | 'semantic sliders'
  /** Only the wheel scrolls by a distance. */
  | 'semantic scrolling'
  /** It passes only some descriptions on, so an element without one may have one. */
  | 'descriptions'
  /** A field gives its placeholder in place of its description. */
  | 'placeholder descriptions'
  /** A control does not say whether it is disabled. An action finds out, and an assertion is refused. */
  | 'disabled states'
  /** A dialog does not say whether it is modal, so actions wait behind every one. */
  | 'modality'
  /** A check box that is not checked does not say whether it is partly checked. */
  | 'mixed states'
  /** A tree's item does not say whether it is expanded. */
  | 'expanded states'
  /** An item of a list, tree or table can be chosen only with real input. */
  | 'semantic items'
  /** A slider or spin button does not give its least and greatest value. */
  | 'range limits'
  /** A window may show text that is not in its tree, so the absence or count of a text is refused. */
  | 'unlisted text'
  /** The only way to a list's or table's other rows is to scroll through them, which reaches the first 2,000. */
  | 'scrolled rows'
  /** What a closed menu holds is not in the tree. */
  | 'closed menus';

/** One toolkit's build of the form in fixtures/README.md. */
export interface Form {
  name: string;
  launch(...args: string[]): LaunchOptions;
  limits: Limit[];
  /** Its toolkit has no field with a placeholder. */
  hasNoPlaceholder?: true;
  /** Whether it takes `--stateful`. */
  stateful?: true;
}

export const fixture = (file: string) => fileURLToPath(new URL(`../../fixtures/${file}`, import.meta.url));

/** The system's Python is the one that has the toolkits' bindings. */
export const python =
  (file: string) =>
  (...args: string[]) => ({ command: '/usr/bin/python3', args: [fixture(file), ...args] });
