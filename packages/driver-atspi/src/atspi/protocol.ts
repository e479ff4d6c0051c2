/** AT-SPI's enumerations, in the order of their numbers. The names that apps report differ between versions; the numbers do not. */

export const NATIVE_ROLES = [
  'invalid',
  'accelerator label',
  'alert',
  'animation',
  'arrow',
  'calendar',
  'canvas',
  'check box',
  'check menu item',
  'color chooser',
  'column header',
  'combo box',
  'date editor',
  'desktop icon',
  'desktop frame',
  'dial',
  'dialog',
  'directory pane',
  'drawing area',
  'file chooser',
  'filler',
  'focus traversable',
  'font chooser',
  'frame',
  'glass pane',
  'html container',
  'icon',
  'image',
  'internal frame',
  'label',
  'layered pane',
  'list',
  'list item',
  'menu',
  'menu bar',
  'menu item',
  'option pane',
  'page tab',
  'page tab list',
  'panel',
  'password text',
  'popup menu',
  'progress bar',
  'push button',
  'radio button',
  'radio menu item',
  'root pane',
  'row header',
  'scroll bar',
  'scroll pane',
  'separator',
  'slider',
  'spin button',
  'split pane',
  'status bar',
  'table',
  'table cell',
  'table column header',
  'table row header',
  'tearoff menu item',
  'terminal',
  'text',
  'toggle button',
  'tool bar',
  'tool tip',
  'tree',
  'tree table',
  'unknown',
  'viewport',
  'window',
  'extended',
  'header',
  'footer',
  'paragraph',
  'ruler',
  'application',
  'autocomplete',
  'editbar',
  'embedded',
  'entry',
  'chart',
  'caption',
  'document frame',
  'heading',
  'page',
  'section',
  'redundant object',
  'form',
  'link',
  'input method window',
  'table row',
  'tree item',
  'document spreadsheet',
  'document presentation',
  'document text',
  'document web',
  'document email',
  'comment',
  'list box',
  'grouping',
  'image map',
  'notification',
  'info bar',
  'level bar',
  'title bar',
  'block quote',
  'audio',
  'video',
  'definition',
  'article',
  'landmark',
  'log',
  'marquee',
  'math',
  'rating',
  'timer',
  'static',
  'math fraction',
  'math root',
  'subscript',
  'superscript',
  'description list',
  'description term',
  'description value',
  'footnote',
  'content deletion',
  'content insertion',
  'mark',
  'suggestion',
  'push button menu',
  'switch',
] as const;

export type NativeRole = (typeof NATIVE_ROLES)[number];

const NATIVE_STATES = [
  'invalid',
  'active',
  'armed',
  'busy',
  'checked',
  'collapsed',
  'defunct',
  'editable',
  'enabled',
  'expandable',
  'expanded',
  'focusable',
  'focused',
  'has tooltip',
  'horizontal',
  'iconified',
  'modal',
  'multi line',
  'multiselectable',
  'opaque',
  'pressed',
  'resizable',
  'selectable',
  'selected',
  'sensitive',
  'showing',
  'single line',
  'stale',
  'transient',
  'vertical',
  'visible',
  'manages descendants',
  'indeterminate',
  'required',
  'truncated',
  'animated',
  'invalid entry',
  'supports autocompletion',
  'selectable text',
  'is default',
  'visited',
  'checkable',
  'has popup',
  'read only',
] as const;

export type NativeState = (typeof NATIVE_STATES)[number];

const STATE_BITS = new Map<string, number>(NATIVE_STATES.map((state, bit) => [state, bit]));

/** The two words that `GetState` returns. */
export class StateSet {
  constructor(private readonly words: readonly number[]) {}

  has(state: NativeState): boolean {
    const bit = STATE_BITS.get(state) ?? 0;
    return (((this.words[bit >> 5] ?? 0) >>> (bit & 31)) & 1) === 1;
  }

  /** A copy with these states set or cleared. */
  with(changes: Partial<Record<NativeState, boolean>>): StateSet {
    const words = [this.words[0] ?? 0, this.words[1] ?? 0];
    for (const [state, isSet] of Object.entries(changes)) {
      const bit = STATE_BITS.get(state) ?? 0;
      const [word = 0, mask] = [words[bit >> 5], 1 << (bit & 31)];
      words[bit >> 5] = isSet ? word | mask : word & ~mask;
    }
    return new StateSet(words);
  }
}

export const RELATION = {
  labelFor: 1,
  labelledBy: 2,
  controllerFor: 3,
  memberOf: 5,
  nodeChildOf: 7,
  embeds: 13,
  popupFor: 15,
  errorMessage: 21,
} as const;

export type Interface =
  | 'Accessible'
  | 'Action'
  | 'Collection'
  | 'Component'
  | 'Document'
  | 'EditableText'
  | 'Hyperlink'
  | 'Hypertext'
  | 'Selection'
  | 'Table'
  | 'Text'
  | 'Value';

export const INTERFACE_PREFIX = 'org.a11y.atspi.';
export const REGISTRY = `${INTERFACE_PREFIX}Registry`;
export const PROPERTIES = 'org.freedesktop.DBus.Properties';
export const ROOT_PATH = '/org/a11y/atspi/accessible/root';
export const NULL_PATH = '/org/a11y/atspi/null';
export const SCREEN_COORDINATES = 0;
export const WINDOW_COORDINATES = 1;

/** An object on the bus: its owner's name and its path. */
export type Reference = [string, string];
