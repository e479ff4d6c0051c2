import { type Call, contextOf, deliverPng, runStep, Step } from '@paneproof/engine';
import { describeElement, hasState, invalid, type Rect, type Role } from '@paneproof/model';
import { annotate } from '@paneproof/vision';
import { z } from 'zod';
import { type Context, defineCommand, IMAGE_FIELD } from '../command.js';
import { colourOf } from '../desktop/colours.js';
import { type Entry, listEntries } from '../desktop/entries.js';
import { type Listed, printState } from '../desktop/print-state.js';
import { readMuteEntries } from '../desktop/read-pixels.js';
import { Screen } from '../desktop/screen.js';
import { firstLineOf, type Surveyed, survey } from '../desktop/survey.js';
import { checkPicturePath } from './screenshot.js';

const DEEPEST = 50;
const ELEMENT_TIMEOUT = 5000;
const LONGEST_ELEMENT_TIMEOUT = 600_000;

interface StateElement {
  /** A ref. The number after its `e` is the one on its box. */
  id: string;
  type: Role;
  name: string;
  app: string;
  bounds: Rect | null;
  is_visible: boolean;
  is_enabled: boolean;
  class_name?: string;
  ocr_text?: string;
}

export const state = defineCommand({
  name: 'state',
  summary: 'list what the whole desktop shows, each element with a ref, and on request a picture with numbered boxes',
  description:
    'Box 12 is the element whose ref ends in :e12. The text says what was skipped, and sums up each window of VS Code or Cursor.',
  fields: {
    use_vision: z.boolean().default(false).describe('add a screenshot with a numbered box on each control'),
    use_ocr: z.boolean().default(false).describe('read the pixels of elements that have no text'),
    max_depth: z.int().min(1).max(DEEPEST).default(DEEPEST).describe('how many levels to list below each window'),
    element_timeout: z
      .int()
      .min(1)
      .max(LONGEST_ELEMENT_TIMEOUT)
      .default(ELEMENT_TIMEOUT)
      .describe('milliseconds that an app has to give its elements before it is skipped'),
    language: z.string().regex(/^\w+$/).optional().describe("with use_ocr: Tesseract's code, by default eng"),
    path: z.string().min(1).optional().describe('with use_vision: also write the picture to this PNG file'),
  },
  routes: ['/api/v1/desktop_state/capture'],
  check({ path, use_vision, language, use_ocr }) {
    if (path !== undefined && !use_vision) throw invalid('path needs use_vision');
    checkPicturePath(path);
    if (language !== undefined && !use_ocr) throw invalid('language needs use_ocr');
  },
  async run(input, context) {
    const desktop = contextOf(context.desktop);
    const step = <T>(api: string, title: string, body: (call: Call) => Promise<T>) =>
      runStep({ desktop }, Step.read(api, title), { timeout: context.timeout }, body);
    const { read, skipped } = await survey(await context.apps.all(), input.element_timeout);
    const screen = await step('desktop.windows', 'Read windows', (call) => Screen.read(desktop.driver, call.signal));
    const entries = read.flatMap((app) => entriesOf(app, input.max_depth, skipped));

    // It is taken before OCR, so that it shows the moment that was read.
    const picture = input.use_vision
      ? await step('desktop.screenshot', 'Screenshot desktop', async (call) => ({
          ...screen.bounds,
          ...(await desktop.driver.capture(screen.bounds, undefined, call.signal)),
        })).catch((error: unknown) => void skipped.push(`the screenshot: ${firstLineOf(error)}`))
      : undefined;
    if (input.use_ocr) {
      const read = step('desktop.ocr', 'Read pixels', (call) => readMuteEntries(call, entries, input.language));
      skipped.push(...(await read));
    }

    const listed = giveRefs(context, entries, screen);
    if (picture) annotate(picture, marksOf(listed), Math.max(...screen.displays.map(({ scale }) => scale)));
    const png = picture && (await deliverPng(picture, input.path && context.resolvePath(input.path)));
    const text = printState(screen, listed, skipped);
    const data = {
      text,
      interactive_elements: listed.filter((each) => each.isInteractive).map(toStateElement),
      informative_elements: listed.filter((each) => !each.isInteractive).map(toStateElement),
      element_count: listed.length,
      ...(png && { [IMAGE_FIELD]: png.toString('base64') }),
    };
    return { data, text };
  },
});

function entriesOf(app: Surveyed, maxDepth: number, skipped: string[]): Entry[] {
  const { entries, tooDeep, partial } = listEntries(app, maxDepth);
  const lacks = [
    ...app.windows.filter(({ opaque }) => opaque).map((each) => `${describeElement(each)} has no accessibility tree`),
    ...(tooDeep > 0 ? [`${tooDeep} elements lie deeper than max_depth`] : []),
    ...partial.map((each) => `of ${describeElement(each)}, only the part in view is listed`),
  ];
  skipped.push(...lacks.map((lack) => `${app.running.name} (pid ${app.running.pid}): ${lack}`));
  return entries;
}

/** The controls come first, so that their boxes get the short numbers. */
function giveRefs(context: Context, entries: Entry[], screen: Screen): Listed[] {
  const sheet = context.refs.begin();
  const namers = new Map<Surveyed, ReturnType<typeof sheet.namer>>();
  const listed = entries
    .filter((each) => each.isInteractive || each.caption || each.ocrText || each.element.window)
    .map((entry) => ({ ...entry, ref: '', seen: screen.seenPart(entry.element, entry.window) }));
  for (const entry of listed.toSorted((a, b) => Number(b.isInteractive) - Number(a.isInteractive))) {
    const name = namers.get(entry.app) ?? sheet.namer(entry.app.running, entry.app.index);
    namers.set(entry.app, name);
    entry.ref = name(entry.element, describeElement(entry.element)).ref;
  }
  sheet.keep();
  return listed;
}

function marksOf(listed: Listed[]) {
  return listed
    .filter((each) => each.isInteractive)
    .flatMap(({ element, seen }, at) =>
      seen ? [{ bounds: seen, number: at + 1, colour: colourOf(element.role) }] : [],
    );
}

function toStateElement({ ref, element, caption, app, seen, ocrText }: Listed): StateElement {
  return {
    id: ref,
    type: element.role,
    name: caption,
    app: app.running.name,
    bounds: element.bounds ?? null,
    is_visible: seen !== undefined,
    is_enabled: !hasState(element, 'disabled'),
    ...(element.className && { class_name: element.className }),
    ...(ocrText && { ocr_text: ocrText }),
  };
}
