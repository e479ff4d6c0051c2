import { gecko, webkit } from '../fixtures.ts';
import { python } from '../forms/form.ts';
import { onQt } from '../forms/qt-quick.ts';
import { launchSwing } from '../forms/swing.ts';
import { reporting, testGeneratedWindows } from './define.ts';
import { openGeneratedPage, openReportingPage } from './page.ts';

const gtk = (GTK_VERSION: string) => (args: string[]) => ({
  ...python('generated/gtk_window.py')(...args),
  env: { GTK_VERSION },
});

const TOOLKITS = {
  'GTK 3': gtk('3'),
  'GTK 4': gtk('4'),
  Qt: (args: string[]) => python('generated/qt_window.py')(...args),
  'Qt Quick 6': (args: string[]) => onQt('6', 'generated/quick_window.py')(...args),
  'Qt Quick 5': (args: string[]) => onQt('5', 'generated/quick_window.py')(...args),
  Swing: (args: string[]) => launchSwing('GeneratedWindow', args),
};

for (const [toolkit, launch] of Object.entries(TOOLKITS)) testGeneratedWindows(toolkit, reporting(launch));
testGeneratedWindows('Chromium', openGeneratedPage);
for (const form of [gecko, webkit]) testGeneratedWindows(form.name, openReportingPage(form));
