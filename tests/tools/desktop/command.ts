import type { Desktop } from 'paneproof';
import { expect } from 'paneproof/playwright';
import { paneproof } from '../../programs.ts';

/** Runs commands as a shell script on that desktop would, each in a process of its own. */
export function commandsOn(desktop: Desktop, more: NodeJS.ProcessEnv = {}) {
  const envelope = async (...args: string[]) => {
    const { stdout, status } = await paneproof([...args, '--json'], { env: { ...desktop.env, ...more } });
    return { ...JSON.parse(stdout), status };
  };
  return {
    async data(...args: string[]) {
      const { data, error, status } = await envelope(...args);
      expect(error).toBeUndefined();
      expect(status).toBe(args[0] === 'run' && data.status !== 'done' ? 1 : 0);
      return data;
    },
    error: async (...args: string[]) => (await envelope(...args)).error,
  };
}
