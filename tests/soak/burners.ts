import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** It spins in slices, and between them sees whether its input has closed, as it does when the soak is killed. */
const BURNER = `
  process.stdin.on('close', () => process.exit()).resume();
  (function spin() {
    for (const end = performance.now() + 100; performance.now() < end; );
    setImmediate(spin);
  })();`;

/** Keeps this many cores busy. The returned function ends that, and says whether all had lasted. */
export function startBurners(count: number): () => Promise<boolean> {
  // The kernel may share the cores out by session, and each desktop has several.
  const burners = Array.from({ length: count }, () =>
    spawn(process.execPath, ['-e', BURNER], { stdio: ['pipe', 'ignore', 'inherit'], detached: true }),
  );
  return async () => {
    const lasting = burners.filter((burner) => burner.kill('SIGKILL'));
    await Promise.all(lasting.map((burner) => once(burner, 'exit')));
    return lasting.length === count;
  };
}
