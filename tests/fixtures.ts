import type { LaunchOptions } from 'paneproof';
import { chromium } from './forms/chromium.ts';
import { type Form, fixture, python } from './forms/form.ts';
import { gtk4 } from './forms/gtk4.ts';
import { swing } from './forms/swing.ts';

export type { Form, Limit } from './forms/form.ts';
export { chromium, gtk4, swing };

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

export const forms: Form[] = process.platform === 'win32' ? windowsForms : [gtk3, qt6, gtk4, chromium, swing];

/** The canvas in fixtures/README.md. With no bus to announce itself on, it has no accessibility tree. */
export const till = (...args: string[]): LaunchOptions => ({
  ...python('canvas/till.py')(...args),
  env: { DBUS_SESSION_BUS_ADDRESS: 'disabled:' },
});
