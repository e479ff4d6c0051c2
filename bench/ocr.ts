import { type App, type Desktop, type Element, type LaunchOptions, type Locator, openDesktop } from 'paneproof';

interface Scene {
  title: string;
  launch: LaunchOptions;
  /** Opens the window to read, if that is not the main one. */
  open?(app: App): Promise<Locator>;
}

const dialogFrom = (menu: string[]) => async (app: App) => {
  await app.selectMenu(menu);
  return app.locator('dialog');
};

const SCENES: Scene[] = [
  { title: 'gtk3-widget-factory (GTK 3)', launch: { command: 'gtk3-widget-factory' } },
  {
    title: 'gtk3-widget-factory, dark (GTK 3)',
    launch: { command: 'gtk3-widget-factory', env: { GTK_THEME: 'Adwaita:dark' } },
  },
  { title: 'Mousepad (GTK 3)', launch: { command: 'mousepad' } },
  {
    title: 'Mousepad, preferences (GTK 3)',
    launch: { command: 'mousepad' },
    open: dialogFrom(['Edit', 'Preferences']),
  },
  { title: 'FeatherPad (Qt)', launch: { command: 'featherpad' } },
  {
    title: 'FeatherPad, preferences (Qt)',
    launch: { command: 'featherpad' },
    open: dialogFrom(['Options', 'Preferences']),
  },
  { title: 'FeatherPad, file dialog (Qt)', launch: { command: 'featherpad' }, open: dialogFrom(['File', 'Open']) },
  {
    title: 'Galculator, preferences (GTK 3)',
    launch: { command: 'galculator' },
    open: dialogFrom(['Edit', 'Preferences']),
  },
  ...[
    { title: 'FeatherPad, text preferences (Qt)', tab: 'Text' },
    { title: 'FeatherPad, file preferences (Qt)', tab: 'Files' },
  ].map(({ title, tab }) => ({
    title,
    launch: { command: 'featherpad' },
    async open(app: App) {
      const dialog = await dialogFrom(['Options', 'Preferences'])(app);
      await dialog.locator(`tab:${tab}`).select();
      return dialog;
    },
  })),
];

/** These show their name. A button may show an icon in its place, and then it is about square. */
const LABELLED = new Set(['text', 'menuitem', 'tab', 'checkbox', 'radio', 'columnheader', 'cell', 'link', 'button']);
const SQUARE = 1.6;
const TARGET = 0.97;
const PATIENT = { timeout: 60_000 };

/** Reads each label from its own rectangle, and holds that against its name in the accessibility tree. */
export async function printOcrAccuracy(): Promise<void> {
  await using desktop = await openDesktop(PATIENT);
  const all = { labels: 0, found: 0, misses: [] as string[] };
  console.log('\n| Window | Labels | Read exactly from their crops | Found in the whole window |\n|---|--:|--:|--:|');
  for (const scene of SCENES) {
    const { labels, found, misses } = await readScene(desktop, scene);
    console.log(`| ${scene.title} | ${labels} | ${labels - misses.length} | ${found} |`);
    all.labels += labels;
    all.found += found;
    all.misses.push(...misses);
  }
  const exact = all.labels - all.misses.length;
  const share = exact / all.labels;
  const verdict = `target ${100 * TARGET}%${share >= TARGET ? '' : ', MISSED'}`;
  console.log(`| All | ${all.labels} | ${exact} (${(100 * share).toFixed(1)}%; ${verdict}) | ${all.found} |\n`);
  for (const miss of all.misses) console.log(`- ${miss}`);
}

async function readScene(desktop: Desktop, { launch, open }: Scene) {
  await using app = await desktop.launch(launch);
  const window = (await open?.(app)) ?? app.window();
  const elements = descendants(await window.tree());
  const misses: string[] = [];
  const labels = elements.filter(isVisibleLabel);
  let found = 0;
  for (const label of labels) {
    const twins = elements.filter(({ role, name }) => role === label.role && name === label.name);
    const crop = window.locator(`${label.role}:${JSON.stringify(label.name)}`).nth(twins.indexOf(label));
    const phrases = await crop.getByOcrText(/./).allTextContents();
    const wanted = label.name.replace(/\s+/g, ' ').trim();
    if ((await window.getByOcrText(wanted).count()) > twins.indexOf(label)) found++;
    // A check box's rectangle also holds its box, which may be read as a phrase of its own.
    if (!phrases.includes(wanted) && phrases.join(' ') !== wanted)
      misses.push(`${label.role} ${JSON.stringify(wanted)} was read as ${JSON.stringify(phrases)}`);
  }
  return { labels: labels.length, found, misses };
}

function descendants(element: Element): Element[] {
  return element.children.flatMap((child) => [child, ...descendants(child)]);
}

function isVisibleLabel({ role, name, bounds, states }: Element): boolean {
  if (!LABELLED.has(role) || !/[\p{L}\p{N}]/u.test(name) || !bounds || states.includes('offscreen')) return false;
  return role !== 'button' || bounds.width > SQUARE * bounds.height;
}
