import type { LaunchOptions } from 'paneproof';
import { chromium } from './forms/chromium.ts';
import { legacyWinForms, winForms, wpf } from './forms/dotnet.ts';
import { type Form, python } from './forms/form.ts';
import { gecko } from './forms/gecko.ts';
import { gtk4 } from './forms/gtk4.ts';
import { qtQuickForms } from './forms/qt-quick.ts';
import { swing } from './forms/swing.ts';
import { webkit } from './forms/webkit.ts';

export type { Form, Limit } from './forms/form.ts';
export { chromium, gecko, gtk4, legacyWinForms, swing, webkit, winForms, wpf };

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
    'typed text',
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

/** Under Wine, tests/windows/run.ts names the forms that it has built. */
const WINDOWS_FORMS: Record<string, Form> = { win32, winforms: winForms, 'winforms-legacy': legacyWinForms, wpf };
const windowsForms = (process.env.PANEPROOF_FORMS ?? 'winforms,wpf')
  .split(',')
  .flatMap((name) => WINDOWS_FORMS[name] ?? []);

export const forms: Form[] =
  process.platform === 'win32' ? windowsForms : [gtk3, qt6, gtk4, chromium, gecko, webkit, swing, ...qtQuickForms];

/** The canvas in fixtures/README.md. With no bus to announce itself on, it has no accessibility tree. */
export const till = (...args: string[]): LaunchOptions => ({
  ...python('canvas/till.py')(...args),
  env: { DBUS_SESSION_BUS_ADDRESS: 'disabled:' },
});
