/** The properties are those in Chromium's ax_platform_node_win.cc and WinUI's ContentDialog_Partial.cpp. */
import { type LiveElement, matchSelector, type NativeWindow, parseSelector, TreeIndex } from '@paneproof/model';
import { expect, test } from 'vitest';
import { CONTROL_TYPES, type ControlType, LANDMARK_TYPES } from '../bindings/ids.js';
import type { Properties, UiaNode } from './node.js';
import { roleOf } from './roles.js';
import { toTopLevel } from './to-element.js';

let serial = 0;
function node(type: ControlType, Name: string, properties: Properties = {}, ...children: UiaNode[]): UiaNode {
  return { key: String(serial++), properties: { ControlType: CONTROL_TYPES[type], Name, ...properties }, children };
}

/** The role and name of each match, in an app that has this one window. */
function find(selector: string, root: UiaNode, kind: NativeWindow['kind'] = 'normal'): string[] {
  const bounds = { x: 0, y: 0, width: 800, height: 600 };
  const window: NativeWindow = { id: 1, pid: 1, title: '', kind, bounds, state: 'normal', active: true };
  const children = [toTopLevel(root, window, { nameOf: () => undefined })];
  const app: LiveElement = {
    key: '',
    role: 'application',
    name: '',
    nativeRole: '',
    states: [],
    actions: [],
    children,
  };
  return matchSelector(parseSelector(selector), new TreeIndex(app)).map(({ role, name }) => `${role} ${name}`);
}

test.each<[string, ControlType, Properties, string]>([
  ["Chromium's dialog", 'Window', { AriaRole: 'dialog', IsDialog: true }, 'dialog'],
  ["Chromium's alert dialog", 'Window', { AriaRole: 'alert', IsDialog: true }, 'alertdialog'],
  ['a dialog that has only its ARIA role', 'Pane', { AriaRole: 'dialog' }, 'dialog'],
  ['an alert dialog that has only its ARIA role', 'Pane', { AriaRole: 'alertdialog' }, 'alertdialog'],
  ["WinUI's ContentDialog", 'Window', { FrameworkId: 'XAML', ClassName: 'Popup', IsDialog: true }, 'dialog'],
])('%s is found inside its window', (_, type, properties, role) => {
  const dialog = node(type, 'Discard?', properties, node('Button', 'Yes'));
  const window = node('Window', 'Shop', {}, node('Document', 'Cart', {}, dialog));

  expect(find('dialog', window)).toEqual([`${role} Discard?`]);
  expect(find('window:Shop >> dialog >> button', window)).toEqual(['button Yes']);
});

test('a dialog is found once where the pane that fills its window repeats it', () => {
  const inner = node('Window', 'Really?', { AriaRole: 'dialog', IsDialog: true });
  const pane = node('Window', 'Print', { AriaRole: 'dialog', IsDialog: true }, inner);

  expect(find('dialog', node('Window', 'Print', {}, pane), 'dialog')).toEqual(['dialog Print', 'dialog Really?']);
});

test.each<[string, ControlType, Properties, string]>([
  ["a property sheet's page", 'Pane', { IsDialog: true, ClassName: '#32770', NativeWindowHandle: 2 }, 'generic'],
  ["WinUI's popup for a menu", 'Window', { ClassName: 'Popup', WindowIsModal: true, IsDialog: false }, 'group'],
  ["Chromium's alert", 'Text', { AriaRole: 'alert', IsDialog: false }, 'alert'],
  ["Chromium's pane", 'Pane', { AriaRole: 'region' }, 'generic'],
  ["Chromium's embedded object", 'Pane', { AriaRole: 'group' }, 'generic'],
  ["Chromium's application", 'Pane', { AriaRole: 'application' }, 'generic'],
  ["Chromium's title bar", 'TitleBar', { AriaRole: 'group' }, 'titlebar'],
  ["a page's tab panel", 'Pane', { AriaRole: 'tabpanel' }, 'tabpanel'],
  ["a page's region", 'Group', { AriaRole: 'region' }, 'region'],
  ["a page's group", 'Group', { AriaRole: 'group' }, 'group'],
  ['a pane that is a landmark', 'Pane', { AriaRole: 'region', LandmarkType: LANDMARK_TYPES.Custom }, 'region'],
])('the role of %s', (_, type, properties, role) => {
  expect(roleOf(node(type, '', properties))).toBe(role);
});
