import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { serialize } from 'node:v8';
import { contextOf, type Desktop } from '@paneproof/engine';

const KEEPER = fileURLToPath(new URL('./clipboard-keeper-main.js', import.meta.url));

/** Hands what would be lost with this process to one that serves it until something else is copied. */
export async function keepClipboard(desktop: Desktop): Promise<void> {
  const entries = await contextOf(desktop).driver.clipboard.held?.();
  if (!entries) return;
  const keeper = spawn(process.execPath, [KEEPER], { detached: true, stdio: ['pipe', 'pipe', 'ignore'], cwd: '/' });
  keeper.stdin.on('error', () => {}).end(serialize(entries));
  await Promise.race([once(keeper.stdout, 'data'), once(keeper, 'exit')]);
  keeper.stdout.destroy();
  keeper.unref();
}
