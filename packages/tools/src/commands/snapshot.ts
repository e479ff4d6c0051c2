import { type Element, invalid, type LiveElement, printable, Suggester, TREE_VIEWS, TreeIndex } from '@paneproof/model';
import { z } from 'zod';
import { type Context, defineCommand, type InputOf } from '../command.js';
import { appField, checkFields, targetField } from '../fields.js';
import { checkTarget } from '../locate.js';
import { isRef } from '../refs.js';
import { renderSnapshot, type Scene } from '../snapshot/render.js';
import { type Reading, readDesktop, readScope, SCOPES } from '../snapshot/scopes.js';
import { waitForApp } from '../wait/desktop.js';
import { windowField } from '../windows.js';

/** Room for the note on what was left out, and for the top of the JSON. */
const FEWEST_CHARACTERS = 300;
/** About ten thousand tokens. */
const MCP_CHARACTERS = 30_000;

const FIELDS = {
  scope: z
    .enum(SCOPES)
    .optional()
    .describe('what to read; by default the app or window that is named, else the only app, else the foreground'),
  app: appField,
  window: windowField,
  root: targetField.optional().describe('show only this ref or selector, and what is inside it'),
  refs: z.boolean().optional().describe('give each element a ref, for act and the other commands'),
  view: z.enum(TREE_VIEWS).optional().describe("one of UI Automation's views, or on Linux its like"),
  hidden: z.boolean().optional().describe('include closed menus, other tabs and all else that is hidden'),
  interactive: z.boolean().optional().describe('only what can be acted on'),
  compact: z.boolean().optional().describe('leave out scroll bars, unnamed containers, and texts that repeat a name'),
  skeleton: z.boolean().optional().describe('only containers, each with the number of its children'),
  max_depth: z.int().min(1).optional().describe('the most levels'),
  max_nodes: z.int().min(1).optional().describe('the most elements; the deepest go first'),
  max_chars: z
    .int()
    .min(FEWEST_CHARACTERS)
    .optional()
    .describe('the most characters of the text or JSON; the deepest elements go first'),
  format: z.enum(['json', 'text']).optional().describe('the data as a tree, which is the default, or as lines of text'),
  wait_for: targetField.optional().describe('first wait for this selector to appear'),
  wait_for_gone: targetField.optional().describe('first wait for this ref or selector to go'),
};
type Input = InputOf<typeof FIELDS>;

export const snapshot = defineCommand({
  name: 'snapshot',
  summary: "print an app's tree, each line with a selector that finds that element",
  description: 'What follows "#" on a line is its ref, value and states. A limit says how many elements it left out.',
  fields: FIELDS,
  readOnly: true,
  mcpDefaults: { format: 'text', refs: true, max_chars: MCP_CHARACTERS },
  check(input) {
    const { scope, root, window } = input;
    for (const target of [root, input.wait_for, input.wait_for_gone]) checkTarget(target);
    if (root !== undefined && (scope ?? window) !== undefined) throw invalid('root takes no scope or window');
    const takes = scope === 'window' ? ['app', 'window'] : scope === 'process' ? ['app'] : [];
    if (scope) checkFields(`the scope ${scope}`, input, { takes, among: ['app', 'window'] });
    if (scope === 'desktop' && (input.wait_for ?? input.wait_for_gone) !== undefined)
      throw invalid('the scope desktop cannot wait for a selector. Use wait first, and name the app.');
  },
  async run(input, context) {
    if (input.app !== undefined) await waitForApp(context, input.app);
    await waitAsAsked(input, context);
    const { readings, skipped } =
      input.scope === 'desktop'
        ? await readDesktop(context, input)
        : { readings: [await readScope(context, input)], skipped: [] };

    const sheet = input.refs ? context.refs.begin() : undefined;
    const namers = new Map<Element, () => ReturnType<Scene['name']>>();
    const apps = readings.map(({ running, root, tops, only }: Reading): Element => {
      const index = new TreeIndex(root);
      const suggester = new Suggester(index);
      const name = sheet?.namer(running, index, input.view) ?? ((each) => ({ selector: suggester.suggest(each) }));
      const copy = (element: LiveElement): Element => {
        const shown = { ...element, children: element.children.filter((child) => only?.has(child) ?? true).map(copy) };
        namers.set(shown, () => name(element));
        return shown;
      };
      const app = { ...root, children: tops.filter((top) => only?.has(top) ?? true).map(copy) };
      namers.set(app, () => ({ selector: `application:${printable(running.name)} (pid ${running.pid})` }));
      return app;
    });
    const desktop: Element = {
      role: 'generic',
      name: 'Desktop',
      nativeRole: '',
      states: [],
      actions: [],
      children: apps,
    };
    const scene: Scene = {
      top: input.scope === 'desktop' ? desktop : (apps[0] ?? desktop),
      name: (element) => namers.get(element)?.() ?? { selector: element.role },
      hasViews: process.platform === 'win32',
      facts: { ...(sheet && { snapshot_id: sheet.id }), ...(skipped.length > 0 && { skipped }) },
      notes: skipped.map(({ app, pid, reason }) => `Skipped ${app} (pid ${pid}): ${reason}`),
    };
    const result = renderSnapshot(scene, input);
    sheet?.keep();
    return result;
  },
});

async function waitAsAsked(input: Input, context: Context): Promise<void> {
  const { wait_for, wait_for_gone, scope, window, root } = input;
  if ((wait_for ?? wait_for_gone) === undefined) return;
  // Otherwise the app is the one that is named, or the only one, which may still be starting.
  const isPlaced = (scope !== undefined && scope !== 'process') || (window ?? root) !== undefined;
  const app = input.app ?? (isPlaced ? (await readScope(context, input)).running.pid : undefined);
  const first = (target: string): string => (isRef(target) ? target : `${target} >> nth=0`);
  if (wait_for !== undefined) await context.call('wait', { for: 'element', target: first(wait_for), app });
  if (wait_for_gone !== undefined)
    await context.call('wait', { for: 'element', target: first(wait_for_gone), state: 'hidden', app });
}
