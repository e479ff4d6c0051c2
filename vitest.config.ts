import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: {
    // Unit tests run on the sources, so they need no build.
    alias: [
      { find: /^@paneproof\/(.+)$/, replacement: fileURLToPath(new URL('packages/$1/src/index.ts', import.meta.url)) },
    ],
  },
  test: { include: ['packages/*/src/**/*.test.ts', 'scripts/**/*.test.ts'], testTimeout: 60_000 },
});
