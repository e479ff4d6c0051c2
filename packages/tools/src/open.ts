/** Which desktop serves a caller. */

import { keepClipboard, openDesktop } from '@paneproof/api';
import { closeIgnoringCrashes } from '@paneproof/engine';
import { invalid } from '@paneproof/model';
import { requireFocus } from './focus.js';
import { type Reply, withExtra } from './reply.js';
import { checkRequest } from './request.js';
import { sessionInfo, sessionService } from './session/client.js';
import type { SessionOptions } from './session/protocol.js';
import { storedMemories } from './stored-memory.js';
import { type Service, Workbench } from './workbench.js';

/** For a server: a session's desktop, else the current one, else where there is none a private one. */
export async function openService(
  session: string | undefined,
  options: Omit<SessionOptions, 'allowFocus'>,
): Promise<Service> {
  const { headless, size, scale } = options;
  if (session !== undefined) {
    if ((headless ?? size ?? scale) !== undefined)
      throw invalid('a session has its desktop already, so it takes no --headless, --size or --scale');
    await sessionInfo(session);
    return sessionService(session);
  }
  const hasNone = process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;
  return new Workbench(
    await openDesktop({ size, scale, headless: headless ?? (hasNone || (size ?? scale) !== undefined) }),
  );
}

/** One command without a session: on the current desktop, or if it launches an app, on a desktop that ends with it. */
export async function runOnce(name: string, given: unknown): Promise<Reply> {
  const { command, input, launches } = checkRequest(name, given);
  if (launches && !command.steps) {
    requireFocus({ allowFocus: input.allow_focus === true }, 'a launch takes the foreground');
    throw withExtra(invalid('without a session, the app would be closed as soon as this command ends'), {
      suggestion: 'Run "paneproof session start NAME", and repeat this with --session NAME.',
    });
  }
  const desktop = await openDesktop({ headless: launches ? undefined : false });
  try {
    return await new Workbench(desktop, launches ? undefined : storedMemories()).handle(name, given);
  } finally {
    if (!launches) await keepClipboard(desktop);
    await closeIgnoringCrashes(desktop);
  }
}
