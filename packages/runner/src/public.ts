/** The `paneproof/test` entry. All that it exports is promised to users. */
export { secret } from '@paneproof/model';
export type { DesktopFixtures, DesktopTestOptions } from '@paneproof/testkit';
export { defineConfig } from './config/define.js';
export type { Config, FullConfig, Project } from './config/types.js';
export { test } from './declare/desktop-test.js';
export type { Fixtures, TestInfo, TestType, WorkerInfo } from './declare/types.js';
export { expect } from './expect/expect.js';
export type { Expect, ExpectMatcherState } from './expect/types.js';
