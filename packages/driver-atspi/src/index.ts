import type { Platform } from '@paneproof/model';
import { AtspiDriver } from './driver.js';
import { diagnose } from './system/diagnose.js';
import { installDependencies } from './system/packages.js';

export const platform: Platform = {
  open: (options, emit) => AtspiDriver.open(options, emit),
  isShared: ({ headless }) => headless === false,
  diagnose,
  installDependencies,
};
