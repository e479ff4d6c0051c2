import {
  describeElement,
  elementAt,
  isOnScreen,
  LastingSuggester,
  type Point,
  type TraceElement,
} from '@paneproof/model';
import type { ComponentChild, ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { IconButton } from '../widgets/buttons.js';
import { Empty, Warning } from '../widgets/notes.js';
import { Scroller } from '../widgets/scroller.js';
import { Split } from '../widgets/split.js';
import { type AppSnapshot, identityOf, type Tree } from './app-snapshot.js';
import { ElementFacts } from './element-facts.js';
import { ElementTree } from './element-tree.js';
import { type Mark, Picture, type PointOf } from './picture.js';
import { type Answer, runSelector } from './query.js';
import { Explanation, SelectorBox } from './selector-box.js';

const MOST_OUTLINED = 300;

/** What the user has put into the selector box. */
export interface Attempt {
  selector: string;
  /** Otherwise it was suggested for an element. */
  isTyped: boolean;
}

interface Props {
  /** Undefined while it loads. */
  appSnapshot: AppSnapshot | undefined;
  /** Describes the picture. */
  label: string;
  marks: Mark[];
  point?: Point;
  /** What the box holds until there is an attempt, and whether to explain what it finds. */
  given: { selector: string; explains: boolean };
  attempt: Attempt | undefined;
  onAttempt(attempt: Attempt | undefined): void;
  /** Stands in a corner of the picture. */
  caption?: string;
  /** Is shown in place of the picture. */
  cover?: ComponentChildren;
  /** The start of the picture's toolbar. */
  children?: ComponentChildren;
  /** Set by a page that tells of an element itself. */
  inspecting?: {
    /** Called with the element under the pointer, or else the one that the selector finds. */
    onCurrent(current: Current | undefined): void;
    onPick(element: TraceElement): void;
    surface?(pointOf: PointOf): ComponentChild;
  };
}

export interface Current {
  element: TraceElement;
  /** The best selector for it. */
  selector: string;
  /** Whether the selector box finds it, and it alone. */
  isSelected: boolean;
}

/** An app's picture and tree, and a selector box, each linked to the others. */
export function AppView(props: Props) {
  const { appSnapshot, label, marks, point, given, attempt, onAttempt, caption, cover, children, inspecting } = props;
  const { frame, tree, problems = [] } = appSnapshot ?? {};
  const toolbar = useRef<HTMLDivElement>(null);
  const [actualSize, setActualSize] = useState(false);
  const [hovered, setHovered] = useElement(tree);
  const selector = attempt?.selector ?? given.selector;
  const explains = attempt !== undefined || given.explains;
  const answer = useMemo(() => (tree && selector.trim() ? runSelector(selector, tree) : undefined), [tree, selector]);
  const matches = useMemo(() => new Set(answer?.matches), [answer]);
  const suggester = useMemo(() => tree && new LastingSuggester(tree), [tree]);
  const nearest = explains ? nearestOf(answer) : undefined;
  const selected = answer?.matches[0];

  const shown = inspecting && (hovered ?? selected);
  const isSelected = shown === selected && matches.size === 1;
  const current = useMemo(
    () => shown && suggester && { element: shown, selector: suggester.suggest(shown), isSelected },
    [shown, suggester, isSelected],
  );
  useLayoutEffect(() => inspecting?.onCurrent(current), [current]);

  const pick = (element: TraceElement | undefined): void => {
    if (!element || !suggester) return;
    onAttempt({ selector: suggester.suggest(element), isTyped: false });
    inspecting?.onPick(element);
  };
  const choose = (element: TraceElement): void => {
    pick(element);
    setHovered(undefined);
    // The button that had the focus is about to go.
    toolbar.current?.querySelector('input')?.focus();
  };
  const outline = (kind: Mark['kind'], element: TraceElement | undefined, text?: string): Mark[] =>
    element && isOnScreen(element) ? [{ kind, bounds: element.bounds, label: text }] : [];
  const allMarks = [
    ...marks,
    ...[...matches].slice(0, MOST_OUTLINED).flatMap((element) => outline('match', element)),
    ...outline('near', nearest?.element, hovered ? undefined : `Nearest: ${nearest?.selector}`),
    ...outline('hover', hovered, hovered && (current?.selector ?? describeElement(hovered))),
  ];

  return (
    <Split label="Width of the picture" share={72}>
      <div class="column">
        <div ref={toolbar} class="toolbar">
          {children}
          <SelectorBox
            {...{ selector, answer }}
            judges={explains}
            onInput={(text) => onAttempt({ selector: text, isTyped: true })}
          />
          {attempt && given.selector && (
            <IconButton icon="undo" label={`Back to ${given.selector}`} onClick={() => onAttempt(undefined)} />
          )}
          <IconButton
            icon="zoom"
            label="Actual size"
            isPressed={actualSize}
            onClick={() => setActualSize(!actualSize)}
          />
        </div>
        {problems.length > 0 && (
          <Scroller label="What is missing" class="problems">
            {problems.map((problem) => (
              <Warning key={problem}>{problem}</Warning>
            ))}
          </Scroller>
        )}
        {cover || (
          <div class="column easel">
            {frame ? (
              <Picture
                {...{ frame, label, point, actualSize }}
                marks={allMarks}
                surface={inspecting?.surface}
                onHover={(at) => setHovered(tree && at && elementAt(tree, at))}
                onPick={(at) => pick(tree && elementAt(tree, at))}
              />
            ) : (
              <Empty>{appSnapshot ? 'No picture' : 'Loading…'}</Empty>
            )}
            {caption && <span class="caption clipped dim">{caption}</span>}
          </div>
        )}
        {explains && answer && <Explanation answer={answer} onChoose={choose} onHover={setHovered} />}
      </div>
      <div class="column">
        <h2 class="toolbar">Elements</h2>
        {tree ? (
          <ElementTree
            {...{ tree, matches }}
            selected={selected ?? nearest?.element}
            onSelect={pick}
            onHover={setHovered}
          />
        ) : (
          <Empty>{appSnapshot ? 'No tree' : 'Loading…'}</Empty>
        )}
        {selected && !inspecting && <ElementFacts element={selected} />}
      </div>
    </Split>
  );
}

/** An element that is forgotten when the tree is another, unless that has it too. */
function useElement(tree: Tree | undefined): [TraceElement | undefined, (element: TraceElement | undefined) => void] {
  const [state, setState] = useState<{ tree?: Tree; element?: TraceElement }>({});
  const set = (element: TraceElement | undefined): void =>
    setState((old) => (old.tree === tree && old.element === element ? old : { tree, element }));
  const element = useMemo(() => {
    if (!state.element || state.tree === tree) return state.element;
    const identity = identityOf(state.element);
    return tree?.descendants(tree.root).find((each) => identityOf(each) === identity);
  }, [state, tree]);
  return [element, set];
}

function nearestOf(answer: Answer | undefined) {
  return answer?.kind === 'missed' ? answer.lines.find((line) => typeof line !== 'string') : undefined;
}
