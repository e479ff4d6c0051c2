import { type Action, hasState, isField, type LiveElement, type Role } from '@paneproof/model';
import type { Accessible } from '../atspi/accessible.js';
import { scrollBarsOf } from './geometry.js';

/** What toolkits call their actions, in lower case, the best first. */
const NATIVE_ACTIONS = {
  invoke: ['click', 'press', 'activate', 'jump', 'open', 'dodefault', 'showmenu'],
  toggle: ['toggle', 'check', 'uncheck', 'click', 'press'],
  open: ['expand or contract', 'showmenu', 'press', 'activate', 'click', 'open'],
} as const;

const TOGGLES = new Set<Role>(['checkbox', 'switch', 'menuitemcheckbox']);
export const ITEMS = new Set<Role>(['listitem', 'treeitem', 'tab', 'cell', 'row']);

export function actionNames(node: Accessible): Promise<string[]> {
  return node.once(actionNames, async () => {
    const count =
      node.outline?.details['action.NActions'] ??
      ((await node.implements('Action')) ? ((await node.property<number>('Action', 'NActions')) ?? 0) : 0);
    // `GetActions` would be one call, but its names are translated, or empty.
    const names = await Promise.all(
      Array.from({ length: count }, (_, index) => node.ask<string>('Action', 'GetName', 'i', index)),
    );
    return names.map((name) => name?.toLowerCase() ?? '');
  });
}

/** The index of the object's native action that does this job; nothing if it has none. */
export async function nativeAction(
  node: Accessible,
  element: LiveElement,
  job: keyof typeof NATIVE_ACTIONS,
): Promise<number | undefined> {
  const { role } = element;
  const names = await actionNames(node);
  let wanted: readonly string[] = NATIVE_ACTIONS[job];
  // A field's `activate` is the Enter key, and an item's is a double click.
  if (job === 'invoke' && role !== 'combobox' && (isField(role) || role === 'cell' || role === 'treeitem')) wanted = [];
  if (job === 'toggle' && !TOGGLES.has(role) && (await node.role()) !== 'toggle button') {
    // Where `toggle` is a cell's only action, as in Qt, it toggles the selection.
    wanted = role === 'cell' && names.length > 1 ? ['toggle'] : [];
  }
  if (job === 'open' && !hasState(element, 'expanded') && !hasState(element, 'collapsed')) wanted = [];
  return wanted.map((name) => names.indexOf(name)).find((index) => index >= 0);
}

export async function actionsOf(node: Accessible, element: LiveElement): Promise<Action[]> {
  const { role } = element;
  const [invoke, toggle, open, bars, position] = await Promise.all([
    nativeAction(node, element, 'invoke'),
    nativeAction(node, element, 'toggle'),
    nativeAction(node, element, 'open'),
    scrollBarsOf(node),
    node.peer.toolkit.scrollPosition?.(node),
  ]);
  const offered: Record<Action, boolean> = {
    invoke: invoke !== undefined,
    toggle: toggle !== undefined,
    select: role === 'radio' || role === 'tab' || (ITEMS.has(role) && (await node.states()).has('selectable')),
    expand: open !== undefined,
    collapse: open !== undefined,
    setValue: hasState(element, 'editable') && (role === 'combobox' || (await node.implements('EditableText'))),
    setRange: (role === 'slider' || role === 'spinbutton' || role === 'scrollbar') && (await node.implements('Value')),
    scroll: Boolean(bars.x ?? bars.y ?? position),
    focus: hasState(element, 'focusable'),
  };
  return (Object.keys(offered) as Action[]).filter((action) => offered[action]);
}

/** ATK gives `mnemonic;path;shortcut`, with keys such as `<Primary><Shift>s`; Qt gives only `Ctrl+Shift+S`. */
export async function keyBindingOf(node: Accessible): Promise<Pick<LiveElement, 'shortcut' | 'accessKey'>> {
  const binding =
    (await actionNames(node)).length > 0 ? await node.ask<string>('Action', 'GetKeyBinding', 'i', 0) : undefined;
  const parts = binding?.split(';').map(chordOf) ?? [];
  if (parts.length > 1) return { accessKey: parts[0], shortcut: parts[2] };
  return /^Alt\+.$/u.test(parts[0] ?? '') ? { accessKey: parts[0] } : { shortcut: parts[0] };
}

function chordOf(keys: string): string | undefined {
  const chord = keys.replace(/<(\w+)>/g, '$1+').replace(/\b(Primary|Ctrl)\+/g, 'Control+');
  return chord.replace(/(?<=^|\+).$/u, (letter) => letter.toUpperCase()) || undefined;
}
