import path from 'node:path';
import { abridge, defaultSnapshotPath, fitForFile, type SnapshotKind } from '@paneproof/testkit';
import type { FullProject } from '../config/types.js';
import type { TestOrder } from '../protocol.js';

/** Windows limits a whole path to 260 characters. */
const LONGEST_FOLDER = 60;
const HASH_LENGTH = 5;

/** The test's id is in the name, since titles that differ only in punctuation or letter case must not share a folder. */
export function folderNameOf(project: FullProject, { id, file, titles, retry, repeatEachIndex }: TestOrder): string {
  const stem = path.relative(project.testDir, file).replace(/\.(spec|test)\.\w+$/, '');
  const name = [...fitForFile([stem, ...titles].join(' '))].slice(0, LONGEST_FOLDER).join('');
  const parts = [
    name,
    id.slice(0, HASH_LENGTH),
    project.name,
    retry > 0 && `retry${retry}`,
    repeatEachIndex > 0 && `repeat${repeatEachIndex}`,
  ];
  return fitForFile(parts.filter(Boolean).join(' '));
}

/** The same path as Playwright Test's, for the same config. `name` is relative, and fit for a file. */
export function baselinePath(
  { project, configDir, file, titles }: { project: FullProject; configDir: string; file: string; titles: string[] },
  kind: SnapshotKind,
  name: string,
): string {
  const testFilePath = path.relative(project.testDir, file);
  const own = kind === 'aria' ? project.expect.toMatchAriaSnapshot : project.expect.toHaveScreenshot;
  const template = own?.pathTemplate || project.snapshotPathTemplate;
  if (!template) return defaultSnapshotPath(path.join(project.snapshotDir, testFilePath), kind, name, project.name);

  const ext = extensionOf(name);
  const { dir, base, name: stem } = path.parse(testFilePath);
  const tokens: Record<string, string> = {
    arg: name.slice(0, name.length - ext.length),
    ext,
    platform: process.platform,
    projectName: fitForFile(project.name),
    snapshotDir: project.snapshotDir,
    snapshotSuffix: process.platform,
    testDir: project.testDir,
    testFileBaseName: stem,
    testFileDir: dir,
    testFileName: base,
    testFilePath,
    testName: fitForFile(abridge(titles.join(' '))),
  };
  // A sign before a token's name, as in `{-projectName}`, appears only if the value does.
  const filled = template.replace(/\{(\W?)(\w+)\}/g, (whole, sign: string, token: string) => {
    const value = Object.hasOwn(tokens, token) ? tokens[token] : undefined;
    return value === undefined ? whole : value && sign + value;
  });
  return path.resolve(configDir, filled);
}

export function extensionOf(name: string): string {
  return name.endsWith('.aria.yml') ? '.aria.yml' : path.extname(name);
}
