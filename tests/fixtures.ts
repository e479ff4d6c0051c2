import { fileURLToPath } from 'node:url';
import type { LaunchOptions } from 'paneproof';

/** What a toolkit may make impossible. Where it does, the conformance suite checks for the honest error or result. */
export type Limit =
  /** It passes no ids on. */
  | 'ids'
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
  /** What a closed menu holds is not in the tree. */
  | 'closed menus';

/** One toolkit's build of the form in fixtures/README.md. */
export interface Form {
  name: string;
  launch(...args: string[]): LaunchOptions;
  limits: Limit[];
  /** Whether it takes `--stateful`. */
  stateful?: true;
}

const fixture = (file: string) => fileURLToPath(new URL(`../fixtures/${file}`, import.meta.url));

/** The system's Python is the one that has the toolkits' bindings. */
const python =
  (file: string) =>
  (...args: string[]) => ({ command: '/usr/bin/python3', args: [fixture(file), ...args] });

export const gtk3: Form = {
  name: 'GTK 3',
  launch: python('gtk3/form.py'),
  limits: ['semantic open dialog', 'combo box focus'],
  stateful: true,
};

export const qt6: Form = {
  name: 'Qt 6',
  launch: python('qt6/form.py'),
  limits: [
    'ids',
    'placeholders',
    'toggle buttons',
    'semantic combo boxes',
    'semantic expanding',
    'semantic table scrolling',
    'semantic deselecting',
  ],
  stateful: true,
};

/** It has to be compiled, which tests/windows/run.ts does. */
export const win32: Form = {
  name: 'Win32',
  launch: (...args) => ({ command: process.env.PANEPROOF_WIN32_FORM, args }),
  limits: ['closed menus'],
  stateful: true,
};

/** Windows PowerShell comes with Windows, and with it the .NET Framework and its C# compiler. */
const powershell =
  (file: string) =>
  (...args: string[]) => ({
    command: 'powershell.exe',
    args: ['-NoProfile', '-STA', '-ExecutionPolicy', 'Bypass', '-File', fixture(file), ...args],
  });

export const winForms: Form = { name: 'WinForms', launch: powershell('winforms/form.ps1'), limits: [] };
export const wpf: Form = { name: 'WPF', launch: powershell('wpf/form.ps1'), limits: ['placeholders'] };

const windowsForms = process.env.PANEPROOF_WIN32_FORM ? [win32] : [winForms, wpf];

export const forms: Form[] = process.platform === 'win32' ? windowsForms : [gtk3, qt6];

/** The canvas in fixtures/README.md. With no bus to announce itself on, it has no accessibility tree. */
export const till = (...args: string[]): LaunchOptions => ({
  ...python('canvas/till.py')(...args),
  env: { DBUS_SESSION_BUS_ADDRESS: 'disabled:' },
});
