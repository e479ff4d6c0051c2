/** A tree as a snapshot's JSON and text, within its limits. */
import { type Element, factsOf, outlineLine, printable, toPlainElement } from '@paneproof/model';
import type { Result } from '../command.js';
import { byLevel, keepOnly, type Shape, type Shown, shape, sizeOf } from './shape.js';

export interface RenderOptions extends Omit<Shape, 'layout'> {
  format?: 'json' | 'text';
  max_depth?: number;
  max_nodes?: number;
  max_chars?: number;
}

/** What there is to show. */
export interface Scene {
  /** An app, or the desktop, holding only what is in the scope. It has no line of its own. */
  top: Element;
  /** Called once for each element that is shown. */
  name(element: Element): { selector: string; ref?: string };
  /** Whether the tree is already the view that was asked for. */
  hasViews: boolean;
  /** More fields for the data, and more lines for the text. */
  facts?: Record<string, unknown>;
  notes?: string[];
}

/** How many elements each limit left out. */
type Dropped = Partial<Record<'max_depth' | 'max_nodes' | 'max_chars', number>>;

const SKELETON_DEPTH = 4;

export function renderSnapshot(scene: Scene, options: RenderOptions): Result {
  const { format, hidden = false, interactive, compact, skeleton, max_nodes, max_chars } = options;
  const view = scene.hasViews ? undefined : options.view;
  const deepest = options.max_depth ?? (skeleton ? SKELETON_DEPTH : undefined);
  const isWhole =
    !interactive && !compact && view !== 'content' && [deepest, max_nodes, max_chars].every((limit) => !limit);
  const shaped = shape(scene.top, { interactive, compact, skeleton, view, hidden, layout: view === 'raw' });
  const inDepth = byLevel(shaped, deepest);
  const candidates = inDepth.slice(0, max_nodes);
  const names = new Map<Element, ReturnType<Scene['name']>>();
  const nameOf: Scene['name'] = (element) => {
    const name = names.get(element) ?? scene.name(element);
    names.set(element, name);
    return name;
  };

  const render = (count: number): Result => {
    const counts = {
      max_depth: sizeOf(shaped) - inDepth.length,
      max_nodes: inDepth.length - candidates.length,
      max_chars: candidates.length - count,
    };
    const dropped: Dropped = Object.fromEntries(Object.entries(counts).filter(([, each]) => each > 0));
    const shown = keepOnly(shaped, new Set(candidates.slice(0, count)));
    const notes = [...(scene.notes ?? []), ...describeDropped(dropped)].map((note) => `# ${printable(note)}`);
    const text = [...shown.children.flatMap((each) => linesOf(each, '', nameOf, options)), ...notes].join('\n');
    const facts = { ...scene.facts, ...(Object.keys(dropped).length > 0 && { dropped }) };
    if (format === 'text') return { data: { text, element_count: count, ...facts }, text };
    // Unless something is to be left out, the JSON is the library's tree, with its layout panes.
    const tree = isWhole ? shape(scene.top, { layout: true }) : shown;
    const data = { ...toJson(tree, names), ...facts };
    return { data, text: format === 'json' ? JSON.stringify(data) : text };
  };

  const fitsIn = ({ data, text }: Result): boolean =>
    max_chars === undefined || (format === 'text' ? text : JSON.stringify(data)).length <= max_chars;
  const whole = render(candidates.length);
  if (fitsIn(whole)) return whole;
  let [fits, tooMany] = [0, candidates.length];
  while (tooMany - fits > 1) {
    const middle = (fits + tooMany) >>> 1;
    if (fitsIn(render(middle))) fits = middle;
    else tooMany = middle;
  }
  return render(fits);
}

function linesOf(
  { element, children, cut }: Shown,
  indent: string,
  nameOf: Scene['name'],
  options: RenderOptions,
): string[] {
  const { selector, ref } = nameOf(element);
  const total = children.length + cut;
  const counted = options.skeleton ? [`${total} ${total === 1 ? 'child' : 'children'}`] : [];
  const left = cut > 0 && !options.skeleton ? [`${cut} of ${total} children left out`] : [];
  const facts = [...(ref ? [ref] : []), ...factsOf(element, selector), ...counted, ...left];
  // Columns are for eyes, and cost a model tokens.
  const line = outlineLine(indent + selector, facts, { aligned: !options.compact && !ref });
  return [line, ...children.flatMap((child) => linesOf(child, `${indent}  `, nameOf, options))];
}

function toJson({ element, children, cut }: Shown, names: Map<Element, ReturnType<Scene['name']>>): Element {
  const { children: _, ...fields } = toPlainElement({ ...element, children: [] });
  const named = names.get(element);
  return {
    ...(named?.ref && named),
    ...fields,
    ...(cut > 0 && { truncated: true, childCount: element.childCount ?? children.length + cut }),
    children: children.map((child) => toJson(child, names)),
  };
}

function describeDropped(dropped: Dropped): string[] {
  const parts = Object.entries(dropped).map(([limit, count]) => `${count} by ${limit}`);
  return parts.length > 0
    ? [`Elements left out: ${parts.join(', ')}. Give a ref or selector as root to see inside it.`]
    : [];
}
