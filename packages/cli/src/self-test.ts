import { setTimeout as delay } from 'node:timers/promises';
import { type App, type Desktop, openDesktop } from '@paneproof/api';
import { type Check, messageOf, type Platform } from '@paneproof/model';

const TIMEOUT = 5000;
const POLL = 20;
const TEXT = '{é} 日本 🙂';
const semantic = { input: 'semantic' } as const;
const physical = { input: 'physical' } as const;

/** The app's own word that it received something, since the driver's cannot be the proof. */
async function hears(app: App, line: string): Promise<void> {
  const giveUp = performance.now() + TIMEOUT;
  while (!app.output().stdout.split('\n').includes(line)) {
    if (performance.now() > giveUp) throw new Error(`the app did not report ${JSON.stringify(line)}`);
    await delay(POLL);
  }
}

const STEPS: Record<string, (app: App, desktop: Desktop) => Promise<unknown>> = {
  'Read the tree': (app) => app.locator('textbox[editable]:Name').waitFor(),
  'Fill a field without real input': async (app) => {
    await app.locator('textbox:Name').fill('Ada', semantic);
    await hears(app, 'name Ada');
  },
  'Tick a box without real input': async (app) => {
    await app.locator('checkbox:Remember me').check(semantic);
    await hears(app, 'toggled');
  },
  'Select an item that is scrolled away': (app) => app.locator('listitem:Banana').select(semantic),
  'Open and answer a modal dialog': async (app) => {
    await app.locator('button:Ask').click(semantic);
    // The button's name is in the user's language.
    await app.locator('dialog[modal]:Question >> button[focusable]').last().click(semantic);
    await hears(app, 'answered 1');
  },
  'Move the window': (app) => app.window().move({ x: 100, y: 100 }),
  'Click with the pointer': async (app) => {
    await app.locator('button:Submit').click(physical);
    await hears(app, 'submitted');
  },
  'Type on the keyboard': async (app) => {
    await app.locator('textbox:Name').press('End', physical);
    await app.locator('textbox:Name').pressSequentially(TEXT);
    await hears(app, `name Ada${TEXT}`);
  },
  'Take a screenshot': (app) => app.screenshot(),
  'Read the clipboard': (_, desktop) => desktop.clipboard.read(),
  'Close the app': async (app) => {
    await app.window().close();
    const { code } = await app.waitForExit({ timeout: TIMEOUT });
    if (code !== 0) throw new Error(`it exited with status ${code}`);
  },
};

/** Drives the platform's own small app. A step that fails does not stop the others. */
export async function selfTest({ sampleApp }: Platform): Promise<Check[]> {
  if (!sampleApp) return [{ title: 'Self-test', status: 'warning', detail: 'there is one only for Windows' }];
  const checks: Check[] = [];
  const step = async <T>(title: string, work: () => Promise<T>): Promise<T | undefined> => {
    const started = performance.now();
    try {
      const result = await work();
      checks.push({ title, status: 'ok', detail: `${Math.round(performance.now() - started)} ms` });
      return result;
    } catch (error) {
      checks.push({ title, status: 'failure', detail: messageOf(error) });
      return undefined;
    }
  };
  const desktop = await step('Open the desktop', () => openDesktop({ allowFocus: true, timeout: TIMEOUT }));
  if (!desktop) return checks;
  try {
    const app = await step('Launch an app', () => desktop.launch(sampleApp));
    if (app) for (const [title, work] of Object.entries(STEPS)) await step(title, () => work(app, desktop));
  } finally {
    await desktop.close();
  }
  return checks;
}
