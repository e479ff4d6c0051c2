import { test as base, expect } from 'paneproof/playwright';
import { finalAccount } from '../conformance/suite.ts';
import { type Census, descendantsOf, isAlive, type Process, takeCensus } from './census.ts';
import { type Aftermath, runWithKill } from './kill.ts';
import { planOf } from './plan.ts';
import { journal, readSettings } from './settings.ts';

const settings = readSettings();
const censuses = journal<Census>(settings.output, 'census');
const kills = journal<Aftermath>(settings.output, 'kills');

/** What this worker's last test started. */
let lastProcesses: Process[] = [];

const test = base.extend({
  desktop: async ({ desktop }, use) => {
    expect(lastProcesses.filter(isAlive), 'what the test before left running').toEqual([]);
    expect(await desktop.windows(), 'the windows that the test before left').toEqual([]);
    const older = descendantsOf(process.pid).map(({ pid }) => pid);
    await use(desktop);
    lastProcesses = count().processes.filter(({ pid }) => !older.includes(pid));
  },
});

function count(): Census {
  const census = takeCensus();
  censuses.add(census);
  return census;
}

/** Leaves out each change of these fields but the last. */
function withoutPassingTexts(account: string[], fields: string[] = []): string[] {
  return account.filter((line, at) =>
    fields.every((field) => ![line, account[at + 1]].every((each) => each?.startsWith(`change ${field} `))),
  );
}

for (const run of planOf(settings)) {
  const { title, form, scenario, kill } = run;
  test.describe(() => {
    test.use({ appOptions: form.launch() });
    const details = { annotation: { type: 'form', description: form.name } };

    if (kill) {
      test(title, details, async ({ desktop }) => {
        kills.add(await runWithKill(desktop, run, kill, count));
      });
    } else {
      test(title, details, async ({ app, desktop }) => {
        for (const call of scenario.calls) await call.run({ app, desktop, form });

        expect(withoutPassingTexts(await finalAccount(app), scenario.filled)).toEqual(scenario.account);
      });
    }
  });
}
