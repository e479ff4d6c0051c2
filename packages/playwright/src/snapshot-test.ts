import path from 'node:path';
import type { SnapshotDefaults, SnapshotTest } from '@paneproof/testkit';
import type { TestInfo } from '@playwright/test';

const tests = new WeakMap<TestInfo, SnapshotTest>();

/** A Playwright test as testkit sees it. */
export function snapshotTestOf(info: TestInfo): SnapshotTest {
  const test = tests.get(info) ?? describe(info);
  tests.set(info, test);
  return test;
}

function describe(info: TestInfo): SnapshotTest {
  return {
    titles: info.titlePath.slice(1),
    updateSnapshots: info.config.updateSnapshots,
    ignoreSnapshots: info.project.ignoreSnapshots,
    // The public project leaves its `expect` out, and a tolerance that the user set must not be dropped in silence.
    snapshotDefaults: (info as { _projectInternal?: { expect?: SnapshotDefaults } })._projectInternal?.expect ?? {},
    updatesInlineSnapshots: true,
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
