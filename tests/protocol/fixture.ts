import { test as base, expect } from 'paneproof/playwright';
import { loadPlatform } from '../../dist/api/index.js';
import { openThroughWire } from './wire.ts';

/** In a project that sets `wire`, each desktop of the worker is opened through wire.ts. */
export const test = base.extend<object, { wire: boolean; wiring: undefined }>({
  wire: [false, { option: true, scope: 'worker' }],
  wiring: [
    async ({ wire }, use) => {
      if (!wire) return use(undefined);
      const platform = await loadPlatform();
      const { open } = platform;
      const methods = new Set();
      platform.open = (options, emit) => openThroughWire({ open }, options, emit, (method) => methods.add(method));
      await use(undefined);
      expect([...methods]).toContain('launch');
    },
    { scope: 'worker', auto: true },
  ],
});
