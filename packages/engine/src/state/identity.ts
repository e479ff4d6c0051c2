import { randomUUID } from 'node:crypto';
import type { LiveElement } from '@paneproof/model';
import type { AppIdentity, AppState } from '@paneproof/state';
import type { Call } from '../calls/call.js';
import type { AppRun } from '../connection.js';
import type { AppContext } from '../context.js';

/** A restart brings a new run. */
const identities = new WeakMap<AppRun, AppIdentity>();
const earlierRuns = new WeakMap<AppContext, Set<string>>();

/** What the app is, whether it was launched or attached. `window` is its oldest. */
export async function identify(call: Call, app: AppContext, window: LiveElement): Promise<AppIdentity> {
  const { run, driver } = app;
  let identity = identities.get(run);
  if (!identity) {
    const [apps, whole] = await Promise.all([
      call.desktop.driver.apps(call.signal),
      driver.reread(window.key, { facets: ['properties'], deep: false }, call.signal),
    ]);
    const program = apps.find(({ pid }) => pid === window.window?.pid)?.name ?? '';
    identity = identities.get(run) ?? { program, toolkit: whole?.framework ?? '', run: randomUUID() };
    identities.set(run, identity);
  }
  earlierRuns.set(app, (earlierRuns.get(app) ?? new Set<string>()).add(identity.run));
  return { ...identity };
}

/** Whether the state was captured from this very app, in this launch or before a restart. */
export function isOwn(app: AppContext, { app: { run } }: AppState): boolean {
  return identities.get(app.run)?.run === run || (earlierRuns.get(app)?.has(run) ?? false);
}
