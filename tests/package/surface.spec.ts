/** What is listed here is promised: programs written against it keep working. Add to it; never take from it. */
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import * as library from 'paneproof';
import * as playwright from 'paneproof/playwright';
import * as runner from 'paneproof/test';
import { forms } from '../fixtures.ts';
import { paneproof, ROOT } from '../programs.ts';

const { expect, test } = playwright;
const words = (text: string) => (text.match(/\S+/g) ?? []).sort();

function membersOf(object: object): string[] {
  const names: string[] = [];
  for (let level = object; level !== Object.prototype; level = Object.getPrototypeOf(level))
    names.push(...Object.getOwnPropertyNames(level));
  return [...new Set(names)].filter((name) => name !== 'constructor').sort();
}

const FINDERS = 'locator getByRole getByText getByLabel getByPlaceholder getByTitle getByTestId getByOcrText';
const LOCATOR = `${FINDERS} filter and or first last nth all count waitFor toString
  click dblclick hover fill clear press pressSequentially check uncheck setChecked selectOption select expand collapse focus
  scroll scrollIntoViewIfNeeded dragTo
  textContent allTextContents inputValue selectedText boundingBox isVisible isEnabled isChecked isEditable tree screenshot
  ariaSnapshot rowCount cell diagnose highlight hideHighlight`;

test('the entries and their exports', async () => {
  const { exports } = JSON.parse(await readFile(path.join(ROOT, 'package.json'), 'utf8'));

  expect(Object.keys(exports).sort()).toEqual(words('. ./test ./playwright ./package.json'));
  expect(Object.keys(library).sort()).toEqual(words('openDesktop audit PaneproofError startTrace readTrace secret'));
  expect(Object.keys(playwright).sort()).toEqual(words('test expect defineConfig withDesktop secret'));
  expect(Object.keys(runner).sort()).toEqual(words('test expect defineConfig secret'));
  expect(Object.keys(runner.test).sort()).toEqual(
    words('only skip fixme fail slow setTimeout describe beforeEach afterEach beforeAll afterAll use step extend info'),
  );
});

test('the members of each object', async ({ desktop }) => {
  const app = await desktop.launch(forms[0].launch());

  expect(membersOf(desktop)).toEqual(
    words(
      'launch attach apps windows foreground displays notifications screenshot keyboard mouse clipboard home env close',
    ),
  );
  expect(membersOf(desktop.keyboard)).toEqual(words('press type down up'));
  expect(membersOf(desktop.mouse)).toEqual(words('move click dblclick down up wheel'));
  expect(membersOf(desktop.clipboard)).toEqual(words('read write clear'));
  expect(membersOf(app)).toEqual(
    words(
      `${FINDERS} window windows selectMenu chooseFile tree ariaSnapshot screenshot pid output waitForExit restart close
      recordEvents captureState diffState restoreState guard batch`,
    ),
  );
  expect(membersOf(app.locator('button'))).toEqual(words(LOCATOR));
  expect(membersOf(app.window())).toEqual(
    words(`${LOCATOR} title activate move resize minimize maximize restore close`),
  );
});

test('the commands and their flags', async () => {
  const TOOL = '--timeout --allow-focus --agent-id --trace --session --json';
  const GOAL = `${TOOL} --app --texts --decider --min-confidence --escalate-below --allow-risky`;
  const INSPECT = '--app --cwd --headed --allow-focus --size --scale --target --timeout --port --no-open';
  const COMMANDS = {
    init: '--json',
    test: `--config --project --grep --grep-invert --last-failed --shard --list --workers --fully-parallel --retries
      --repeat-each --timeout --global-timeout --max-failures --forbid-only --fail-on-flaky-tests --pass-with-no-tests
      --update-snapshots --ignore-snapshots --headed --debug --trace --reporter --output --quiet --tsconfig`,
    'show-trace': '--out --port --no-open',
    'show-report': '--port --no-open',
    doctor: '--self-test --json',
    'install-deps': '--dry-run --json',
    desktop: '--size --scale',
    audit: `--app --keyboard --no-contrast --include --exclude --rules --disable-rules --list-rules --baseline
      --update-baseline --format --out --timeout --json`,
    inspect: INSPECT,
    codegen: `${INSPECT} --out --force`,
    status: TOOL,
    apps: TOOL,
    snapshot: `${TOOL} --scope --app --window --root --refs --view --hidden --interactive --compact --skeleton
      --max-depth --max-nodes --max-chars --format --wait-for --wait-for-gone`,
    find: `${TOOL} --app --within --limit`,
    query: `${TOOL} --app`,
    wait: `${TOOL} --state --text --app`,
    act: `${TOOL} --app --values --checked --to --dx --dy --button --modifiers --position --delay --input
      --force --verify --stdin`,
    screenshot: `${TOOL} --app --window --output --path --max-size`,
    window: `${TOOL} --app-id --cwd --env --app --window --x --y --width --height`,
    clipboard: `${TOOL} --stdin`,
    checkpoint: `${TOOL} --app --files --registry --ignore --strict --visit-tabs`,
    batch: `${TOOL} --keep-going`,
    state: `${TOOL} --use-vision --use-ocr --max-depth --element-timeout --language --path`,
    surfaces: `${TOOL} --app`,
    notifications: TOOL,
    decide: GOAL,
    step: `${GOAL} --act --save-as --runner`,
    run: `${GOAL} --act --save-as --runner --max-steps`,
    session: '',
    mcp: '--headless --no-headless --size --scale --allow-focus --session --trace',
    serve: '--headless --no-headless --size --scale --allow-focus --session --trace --http --port --json',
  };
  const listed = async (args: string[], entry: RegExp) =>
    ((await paneproof([...args, '--help'])).stdout.match(entry) ?? []).sort();

  expect(await listed([], /(?<=^ {2})(?!help)[a-z][\w-]+/gm)).toEqual(Object.keys(COMMANDS).sort());
  for (const [command, flags] of Object.entries(COMMANDS)) {
    expect(await listed([command], /(?<=^ {2}(-\w, )?)--(?!help)[\w-]+/gm), command).toEqual(words(flags));
  }
});
