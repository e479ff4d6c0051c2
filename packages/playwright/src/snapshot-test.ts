import path from 'node:path';
import type { SnapshotDefaults, SnapshotTest } from '@paneproof/testkit';
import type { TestInfo } from '@playwright/test';

/**
 * From this minor version on, Playwright is known to tell the update mode `default` from `missing`, and to take an inline
 * baseline from a matcher that passes.
 */
const MODERN_MINOR = 66;

const tests = new WeakMap<TestInfo, SnapshotTest>();

/** A Playwright test as testkit sees it. */
export function snapshotTestOf(info: TestInfo): SnapshotTest {
  const test = tests.get(info) ?? describe(info);
  tests.set(info, test);
  return test;
}

function describe(info: TestInfo): SnapshotTest {
  const { version, updateSnapshots } = info.config;
  const [major = 0, minor = 0] = version.split('.').map(Number);
  const isModern = major > 1 || minor >= MODERN_MINOR;
  return {
    titles: info.titlePath.slice(1),
    updateSnapshots: updateSnapshots === 'missing' && !isModern ? 'default' : updateSnapshots,
    ignoreSnapshots: info.project.ignoreSnapshots ?? false,
    // The public project leaves its `expect` out, and a tolerance that the user set must not be dropped in silence.
    snapshotDefaults: (info as { _projectInternal?: { expect?: SnapshotDefaults } })._projectInternal?.expect ?? {},
    updatesInlineSnapshots: isModern,
    // Its types take several segments only without a kind, and it would turn the separators of one into hyphens.
    snapshotPath: (kind, name) => Reflect.apply(info.snapshotPath, info, [...name.split(path.sep), { kind }]),
    failSoftly({ message, stack }) {
      info.errors.push({ message, stack });
      if (info.status === 'passed') info.status = 'failed';
    },
    outputPath: (name) => info.outputPath(name),
    // `info.attach` would make a second copy of the file.
    attach: (name, file) => void info.attachments.push({ name, ...file }),
  };
}
