import { type Form, python } from './form.ts';

export const QT_VERSIONS = ['6', '5'] as const;

/** Runs a fixture's Python file on that version of Qt. */
export const onQt =
  (QT_VERSION: string, file: string) =>
  (...args: string[]) => ({ ...python(file)(...args), env: { QT_VERSION } });

export const qtQuickForms = QT_VERSIONS.map(
  (version): Form => ({
    name: `Qt Quick ${version}`,
    launch: onQt(version, 'qt-quick/form.py'),
    limits: [
      'ids',
      'placeholder descriptions',
      'drop answers',
      'password events',
      'shortcuts',
      'toggle buttons',
      'closed menus',
      'row counts',
      'typed text',
      'semantic combo boxes',
      'semantic menus',
      'semantic items',
      'semantic table scrolling',
      'disabled states',
      'modality',
      'mixed states',
      'expanded states',
      'range limits',
      'unlisted text',
      'scrolled rows',
    ],
  }),
);
