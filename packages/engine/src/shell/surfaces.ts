import { parseChord, type ShellPart, type ShellSurface, unsupported } from '@paneproof/model';
import { focusRefusal, withRealInput } from '../actions/delivery.js';
import { pressChord } from '../actions/keys.js';
import type { Call } from '../calls/call.js';
import { NotYet, retry } from '../calls/retry.js';
import { retryStep, runStep, Step } from '../calls/step.js';
import type { DesktopContext } from '../context.js';
import type { TimeoutOptions } from '../options.js';

/** The desktop's own bars and menus. */
export function listShell(desktop: DesktopContext, options?: TimeoutOptions): Promise<ShellSurface[]> {
  const spec = Step.read('desktop.surfaces', 'Read surfaces');
  return retryStep({ desktop }, spec, options, (call) => desktop.driver.shell(call.signal));
}

/** Brings one of them up and gives it the keyboard. Resolves to it as it then shows. */
export function openShell(desktop: DesktopContext, kind: ShellPart, options?: TimeoutOptions): Promise<ShellSurface> {
  const title = `Open ${kind}`;
  return runStep({ desktop }, Step.action('desktop.openSurface', title), options, async (call) => {
    const refusal = focusRefusal(call);
    if (refusal) throw refusal;
    const all = await retry(call, () => desktop.driver.shell(call.signal));
    const surface = all.find((each) => each.kind === kind && (each.keys || each.window));
    if (!surface) {
      const others = [...new Set(all.map((each) => each.kind))].join(', ') || 'none of its own';
      throw unsupported(`this desktop has no ${kind} that can be opened. It has: ${others}.`);
    }
    const { keys, window } = surface;
    // The keys would close a menu that is open.
    if (window?.active && !surface.bounds) return surface;
    if (keys) return openByKeys(call, surface, keys);
    // A panel shows all the time, and need not take the keyboard.
    if (window)
      await call.send('semantic', () => desktop.driver.controlWindow(window, { type: 'activate' }, call.signal));
    return surface;
  });
}

async function openByKeys(call: Call, surface: ShellSurface, keys: string): Promise<ShellSurface> {
  const { driver } = call.desktop;
  const foreground = async () => (await driver.windows(call.signal)).find(({ active }) => active);
  const before = await foreground();
  await withRealInput(call, undefined, () => call.send('physical', () => pressChord(call, parseChord(keys))));
  call.waitingFor = `the ${surface.kind} to open after ${keys}`;
  return retry(call, async () => {
    const window = await foreground();
    // Which window a menu is differs among releases of Windows, so any that takes the keyboard now is taken for it.
    const isIt = surface.window ? window?.id === surface.window.id : window && window.id !== before?.id;
    if (!isIt) throw new NotYet('it has not taken the keyboard', { code: 'NO_EFFECT' });
    return { ...surface, window };
  });
}
