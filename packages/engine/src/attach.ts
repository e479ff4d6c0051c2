import { invalid, looseName, nameTest, PaneproofError, toPattern } from '@paneproof/model';
import { type OptionRules, Rule } from './arguments.js';
import type { Call } from './calls/call.js';
import { NotYet, retry } from './calls/retry.js';
import { AppContext } from './context.js';
import type { TimeoutOptions } from './options.js';
import { withinTime } from './time-limit.js';

/** Which running app to attach to. All that is given must hold. */
export interface AttachOptions extends TimeoutOptions {
  pid?: number;
  /** The program's name, as `desktop.apps()` lists it. */
  name?: string;
  /** The title of one of its windows; a string matches like a bare name in a selector. */
  title?: string | RegExp;
}

export const ATTACH_RULES: OptionRules = { pid: Rule.count, name: Rule.string, title: Rule.text };

export async function attach(call: Call, { pid, name, title }: AttachOptions = {}): Promise<AppContext> {
  const wanted = Object.entries({ pid, name, title }).filter(([, value]) => value !== undefined);
  if (wanted.length === 0) throw invalid('give a pid, a name or a title');
  call.waitingFor = `an app with ${wanted.map(([key, value]) => `the ${key} ${typeof value === 'string' ? JSON.stringify(value) : value}`).join(' and ')}`;
  const { driver } = call.desktop;
  const titleFits = title === undefined ? () => true : nameTest(toPattern(title));
  const bare = (program: string): string => looseName(program).replace(/\.exe$/, '');

  const info = await retry(call, async () => {
    const [apps, windows] = await Promise.all([driver.apps(call.signal), driver.windows(call.signal)]);
    const titlesOf = (owner: number): string[] =>
      windows.filter((window) => window.pid === owner).map((window) => window.title);
    const describe = (app: (typeof apps)[number]): string =>
      `  ${app.name} (pid ${app.pid}): ${titlesOf(app.pid)
        .map((each) => JSON.stringify(each))
        .join(', ')}`;
    const [match, ...others] = withinTime(call, () =>
      apps.filter(
        (app) =>
          (pid ?? app.pid) === app.pid &&
          bare(name ?? app.name) === bare(app.name) &&
          titlesOf(app.pid).some(titleFits),
      ),
    );
    if (!match)
      throw new NotYet('no such app', {
        explain: () => (apps.length ? ['Running:', ...apps.map(describe)] : ['No app shows a window.']),
      });
    if (others.length === 0) return match;
    const lines = [`${others.length + 1} apps fit:`, ...[match, ...others].map(describe), 'Attach by pid.'];
    throw new PaneproofError('AMBIGUOUS_TARGET', lines.join('\n'));
  });
  call.report.app = new AppContext(
    call.desktop,
    info.name,
    await call.desktop.connection.attach(info.pid, call.signal),
  );
  return call.report.app;
}
