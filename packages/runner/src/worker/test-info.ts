/** An attempt as the user and as testkit see it. */
import { copyFileSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { checkArgument, checkOptions, Rule } from '@paneproof/engine';
import { invalid } from '@paneproof/model';
import { fitForFile, type SnapshotTest } from '@paneproof/testkit';
import type { ModifierKind } from '../declare/tree.js';
import type { TestInfo } from '../declare/types.js';
import type { Attempt } from './attempt.js';
import { baselinePath, extensionOf } from './paths.js';
import { TestFolder } from './test-folder.js';

const ATTACH_RULES = {
  path: Rule.string,
  body: Rule.of('a string or a Buffer', (value) => typeof value === 'string' || value instanceof Uint8Array),
  contentType: Rule.string,
};
const BYTES = 'application/octet-stream';
const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.jpeg': 'image/jpeg',
  '.jpg': 'image/jpeg',
  '.json': 'application/json',
  '.log': 'text/plain',
  '.png': 'image/png',
  '.txt': 'text/plain',
};

export function testInfoOf(attempt: Attempt): TestInfo {
  const { test, order, worker, errors, annotations, attachments } = attempt;
  const folder = new TestFolder(worker.project, order);
  const modifier =
    (kind: ModifierKind) =>
    (...args: [boolean?, string?]): void => {
      if (args.length === 0 || args[0]) attempt.modify(kind, args[1]);
    };
  return {
    ...worker,
    ...test.location,
    testId: order.id,
    title: test.titles.at(-1) ?? '',
    titlePath: [path.relative(worker.project.testDir, test.file), ...test.titles],
    tags: test.tags,
    retry: order.retry,
    repeatEachIndex: order.repeatEachIndex,
    errors,
    annotations,
    attachments,
    outputDir: folder.path,
    get timeout() {
      return (attempt.clock.budget ?? attempt.budget).timeout;
    },
    get duration() {
      return attempt.duration;
    },
    get status() {
      return attempt.status;
    },
    get expectedStatus() {
      return attempt.expectedStatus;
    },
    get error() {
      return errors[0];
    },
    outputPath: (...segments) => folder.pathInside(segments),
    snapshotPath(name, { kind } = {}) {
      const extension = extensionOf(name);
      const file = fitForFile(name.slice(0, name.length - extension.length)) + extension;
      return attempt.snapshots.snapshotPath(kind === 'aria' ? kind : 'screenshot', file);
    },
    attach: (name, options) => attach(attempt.info, name, options),
    setTimeout(timeout) {
      checkArgument('the timeout', timeout, Rule.timeout);
      attempt.clock.setTimeout(timeout);
    },
    skip: modifier('skip'),
    fixme: modifier('fixme'),
    fail: modifier('fail'),
    slow: modifier('slow'),
  };
}

export function snapshotTestOf(attempt: Attempt): SnapshotTest {
  const { file, titles } = attempt.test;
  const { project, config } = attempt.worker;
  return {
    titles,
    updateSnapshots: config.updateSnapshots,
    ignoreSnapshots: project.ignoreSnapshots,
    snapshotDefaults: project.expect,
    updatesInlineSnapshots: false,
    snapshotPath: (kind, name) => baselinePath({ project, configDir: config.configDir, file, titles }, kind, name),
    failSoftly(error) {
      attempt.final = true;
      attempt.fail(error);
    },
    outputPath: (name) => attempt.info.outputPath(name),
    attach: (name, attachment) => void attempt.attachments.push({ name, ...attachment }),
  };
}

async function attach(info: TestInfo, name: string, options: Parameters<TestInfo['attach']>[1] = {}): Promise<void> {
  checkArgument('the name', name, Rule.string);
  checkOptions(options, ATTACH_RULES);
  const { path: source, body = '', contentType } = options;
  if (source === undefined) {
    const type = contentType ?? (typeof body === 'string' ? 'text/plain' : BYTES);
    info.attachments.push({ name, contentType: type, body: Buffer.from(body) });
    return;
  }
  if (options.body !== undefined) throw invalid('attach: give path or body, not both');
  const folder = info.outputPath('attachments');
  mkdirSync(folder, { recursive: true });
  // The copy blocks, so that two at once cannot get the same number.
  const copy = path.join(folder, `${info.attachments.length + 1}-${path.basename(source)}`);
  copyFileSync(source, copy);
  const type = contentType ?? CONTENT_TYPES[path.extname(source).toLowerCase()] ?? BYTES;
  info.attachments.push({ name, contentType: type, path: copy });
}
