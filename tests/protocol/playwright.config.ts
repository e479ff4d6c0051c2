import { defineConfig } from 'paneproof/playwright';
import { loadPlatform } from '../../dist/api/index.js';
import base from '../../playwright.config.ts';
import { openThroughWire } from './wire.ts';

// Each worker loads this file, so all its desktops are opened through the wire.
const platform = await loadPlatform();
const { open } = platform;
platform.open = (options, emit) => openThroughWire({ open }, options, emit);

export default defineConfig({
  ...base,
  outputDir: '../../test-results/protocol',
  projects: [
    { name: 'wire', testDir: '.' },
    { name: 'conformance', testDir: '../conformance', grep: /@core/ },
  ],
});
