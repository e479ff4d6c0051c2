/** The `paneproof/playwright` entry. All that it exports is promised to users. */
import type { DesktopMatchers, DesktopTestOptions } from '@paneproof/testkit';
import {
  expect as baseExpect,
  defineConfig as defineBaseConfig,
  type Expect,
  type PlaywrightTestConfig,
} from '@playwright/test';
import { withDesktop } from './expect.js';

export { secret } from '@paneproof/model';
export type { DesktopFixtures, DesktopTestOptions } from '@paneproof/testkit';
export { test } from './fixtures.js';
export { withDesktop };

/** Playwright's `expect`, for web and desktop locators alike. */
export const expect: Expect<DesktopMatchers> = withDesktop(baseExpect);

/** Playwright's `defineConfig`, whose `use` also takes `appOptions`, `desktopOptions` and `desktopTrace`. */
export const defineConfig = defineBaseConfig as <TestOptions = object, WorkerOptions = object>(
  config: PlaywrightTestConfig<DesktopTestOptions & NoInfer<TestOptions>, NoInfer<WorkerOptions>>,
  ...more: PlaywrightTestConfig<DesktopTestOptions & NoInfer<TestOptions>, NoInfer<WorkerOptions>>[]
) => PlaywrightTestConfig<DesktopTestOptions & TestOptions, WorkerOptions>;
