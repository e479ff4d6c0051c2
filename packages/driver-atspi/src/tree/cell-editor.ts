/** A view does not list the field in which one of its items is being edited. */
import { center, contains } from '@paneproof/model';
import { type Accessible, unlessGone } from '../atspi/accessible.js';
import type { Peer } from '../atspi/peer.js';
import type { NativeRole, Reference } from '../atspi/protocol.js';

const EDITORS = new Set<NativeRole>(['text', 'password text', 'spin button', 'combo box']);
/** A combo box may pass the focus on to its button. */
const EDITOR_PARTS = new Set<NativeRole>([...EDITORS, 'toggle button']);
/** From a part of the editor up to the view. */
const MOST_STEPS = 4;

/** By app, the last editor and its view. The editor stays open while its list has the focus. */
const lastEditors = new WeakMap<Peer, { view: string; editor: string }>();

/** The editor that lies over this item. */
export async function editorOf(item: Accessible): Promise<Accessible | undefined> {
  const editor = item.parent && (await editorIn(item.parent));
  if (!editor) return undefined;
  const [own, over] = await Promise.all([item.extents(), editor.extents()]);
  return own && over && contains(own, center(over)) ? item.childAt([item.peer.name, editor.path]) : undefined;
}

/** The editor that this view has open. */
export function editorIn(view: Accessible): Promise<Accessible | undefined> | undefined {
  const find = view.peer.toolkit.editorIn;
  return find && view.once(editorIn, () => find(view));
}

/** For a toolkit whose editors are known only by having taken the focus. */
export async function editorByFocus(view: Accessible): Promise<Accessible | undefined> {
  const { peer } = view;
  const focused = await unlessGone(focusedEditorIn(view));
  if (focused) lastEditors.set(peer, { view: view.path, editor: focused.path });
  const last = lastEditors.get(peer);
  const editor = last?.view === view.path ? view.childAt([peer.name, last.editor]) : undefined;
  return editor && (await unlessGone(editor.states()))?.has('showing') ? editor : undefined;
}

async function focusedEditorIn(view: Accessible): Promise<Accessible | undefined> {
  let node = lastFocusedIn(view);
  if (!node || !EDITOR_PARTS.has(await node.role())) return undefined;
  let editor: Accessible | undefined;
  for (let steps = 0; node && steps < MOST_STEPS; steps++) {
    const [role, parent]: [NativeRole, Accessible | undefined] = await Promise.all([node.role(), parentOf(node)]);
    if (EDITORS.has(role)) editor = node;
    if (parent?.path === view.path) return editor;
    node = parent;
  }
  return undefined;
}

export function lastFocusedIn(view: Accessible): Accessible | undefined {
  const { name, lastFocused } = view.peer;
  return lastFocused ? view.childAt([name, lastFocused]) : undefined;
}

/** The parent that the object itself names. */
export async function parentOf(node: Accessible): Promise<Accessible | undefined> {
  return node.childAt(await node.property<Reference>('Accessible', 'Parent'));
}
