// Makes a fresh machine ready for `npm run demo`, `npm test`, `npm run test:apps` or `npm run bench`: npm packages, the
// build, system packages. It runs before anything is installed, so it uses Node alone.
import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { findBrowser } from './browser.mjs';
import { root, run } from './run.mjs';

/** The font draws the Chinese that an example types. */
const EXAMPLE_APPS = ['galculator', 'mousepad', 'featherpad', 'fonts-droid-fallback'];
const QT_QUICK = [
  'python3-pyqt5.qtquick',
  'python3-pyqt6.qtquick',
  ...['qtquick2', 'qtquick-controls2', 'qtquick-layouts', 'qtquick-window2', 'qt-labs-platform'].map(
    (name) => `qml-module-${name}`,
  ),
  ...[
    'qtquick',
    'qtquick-controls',
    'qtquick-layouts',
    'qtquick-templates',
    'qtquick-window',
    'qtqml-workerscript',
    'qt-labs-platform',
  ].map((name) => `qml6-module-${name}`),
];
const FIXTURE_TOOLKITS = [
  'python3-gi',
  'python3-gi-cairo',
  'gir1.2-gtk-3.0',
  'gir1.2-gtk-4.0',
  'python3-pyqt6',
  'python3-wxgtk4.0',
  'qt6-qpa-plugins',
  'firefox-esr',
  'gir1.2-webkit2-4.1',
  'gir1.2-webkit-6.0',
  ...QT_QUICK,
  'default-jdk',
  'libatk-wrapper-java-jni',
];
/** What tests/apps drives, and what checks their files. */
const REAL_APPS = [
  'mousepad',
  'featherpad',
  'libreoffice-calc',
  'libreoffice-gtk3',
  'gtk-3-examples',
  'gtk-4-examples',
  'sqlitebrowser',
  'sqlite3',
  'gnome-text-editor',
  'jedit',
  'kontrast',
  'diffuse',
  'grsync',
  'hugin',
  'minuet',
  'plasma-systemmonitor',
  'spek',
  'surf',
  'zegrapher',
  'default-jdk',
];

const TEST_PACKAGES = [
  ...EXAMPLE_APPS,
  ...FIXTURE_TOOLKITS,
  'gtk-3-examples',
  'x11-xkb-utils',
  'git',
  'libnotify-bin',
  'xdotool',
];

/** Debian's and Ubuntu's packages for each purpose, beside those that paneproof itself needs. @type {Record<string, string[]>} */
const SYSTEM_PACKAGES = {
  demo: EXAMPLE_APPS,
  test: TEST_PACKAGES,
  tools: [...TEST_PACKAGES, 'dunst', 'xfce4-notifyd', 'notification-daemon', 'xfce4-panel'],
  apps: REAL_APPS,
  bench: [
    ...EXAMPLE_APPS,
    ...FIXTURE_TOOLKITS,
    'gtk-3-examples',
    'gtk-4-examples',
    'python3-dogtail',
    'python3-pyatspi',
  ],
};

const purpose = process.argv[2] ?? '';

/** @param {string} file */
const changed = (file) => statSync(path.join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
if (changed('node_modules/.package-lock.json') < changed('package-lock.json')) {
  console.log('Installing npm packages');
  const args = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  const npm = process.env.npm_execpath;
  if (npm) run(process.execPath, [npm, ...args]);
  else run('npm', args);
}

await import('./build.mjs');

const packages = SYSTEM_PACKAGES[purpose];
if (packages && process.platform === 'linux') {
  const needsBrowser = purpose !== 'demo' && !findBrowser();
  // Ubuntu has Chromium only as a snap, so there Playwright installs Google Chrome.
  const fromPlaywright = needsBrowser && /^ID(_LIKE)?=.*ubuntu/m.test(readFileSync('/etc/os-release', 'utf8'));
  run(process.execPath, [
    'dist/cli/main.js',
    'install-deps',
    ...packages,
    ...(needsBrowser && !fromPlaywright ? ['chromium'] : []),
  ]);
  if (fromPlaywright) run(process.execPath, ['node_modules/@playwright/test/cli.js', 'install', 'chrome']);
}
