import { isField, isLayout, quoted, type State, shorten, type TraceElement } from '@paneproof/model';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { Icon } from '../widgets/icon.js';
import { Empty } from '../widgets/notes.js';
import { type Item, VirtualList } from '../widgets/virtual-list.js';
import { identityOf, type Tree } from './app-snapshot.js';

const ROW_HEIGHT = 22;
/** States that most elements have. */
const UNSAID = new Set<State>(['focusable', 'editable']);

interface Row {
  element: TraceElement;
  parent: TraceElement | undefined;
  level: number;
  position: number;
  siblings: number;
  /** Undefined for a leaf. */
  isOpen: boolean | undefined;
}

interface Props {
  tree: Tree;
  selected: TraceElement | undefined;
  matches: ReadonlySet<TraceElement>;
  onSelect(element: TraceElement): void;
  onHover(element: TraceElement | undefined): void;
}

/** An app's elements. Panes that only group others are left out, unless a selector has found them. */
export function ElementTree({ tree, selected, matches, onSelect, onHover }: Props) {
  const [folded, setFolded] = useState<ReadonlySet<unknown>>(new Set());
  const rows = useMemo(() => rowsOf(tree.root, folded, matches), [tree, folded, matches]);
  const current = rows.findIndex(({ element }) => element === selected);

  useLayoutEffect(() => {
    const above = selected ? tree.ancestors(selected).map(identityOf) : [];
    setFolded((all) =>
      above.some((each) => all.has(each)) ? new Set([...all].filter((each) => !above.includes(each))) : all,
    );
  }, [selected && identityOf(selected)]);

  const toggle = (element: TraceElement): void => {
    const next = new Set(folded);
    if (!next.delete(identityOf(element))) next.add(identityOf(element));
    setFolded(next);
  };
  const select = (element: TraceElement | undefined): void => element && onSelect(element);
  const onKey = (key: string): boolean => {
    const row = rows[current];
    if (!row || (key !== 'ArrowLeft' && key !== 'ArrowRight')) return false;
    if (row.isOpen === (key === 'ArrowLeft')) toggle(row.element);
    else if (key === 'ArrowLeft') select(row.parent);
    else if (row.isOpen) select(rows[current + 1]?.element);
    return true;
  };

  if (rows.length === 0) return <Empty>The app showed no window.</Empty>;
  return (
    <VirtualList
      kind="tree"
      label="Elements"
      class="element-tree"
      count={rows.length}
      itemSize={ROW_HEIGHT}
      selected={current}
      item={(index) => itemOf(rows[index] as Row, matches, toggle)}
      onSelect={(index) => select(rows[index]?.element)}
      onHover={(index) => onHover(index === undefined ? undefined : rows[index]?.element)}
      onKey={onKey}
    />
  );
}

function rowsOf(root: TraceElement, folded: ReadonlySet<unknown>, matches: ReadonlySet<TraceElement>): Row[] {
  const childrenOf = ({ children }: TraceElement): TraceElement[] =>
    children.flatMap((child) => (isLayout(child) && !matches.has(child) ? childrenOf(child) : [child]));
  const rows: Row[] = [];
  const add = (elements: TraceElement[], parent: TraceElement | undefined, level: number): void => {
    for (const [index, element] of elements.entries()) {
      const children = childrenOf(element);
      const isOpen = children.length > 0 ? !folded.has(identityOf(element)) : undefined;
      rows.push({ element, parent, level, position: index + 1, siblings: elements.length, isOpen });
      if (isOpen) add(children, element, level + 1);
    }
  };
  add(childrenOf(root), undefined, 1);
  return rows;
}

function itemOf(row: Row, matches: ReadonlySet<TraceElement>, toggle: (element: TraceElement) => void): Item {
  const { element, level, isOpen } = row;
  const { role, name, states, truncated, children, childCount } = element;
  const text = isField(role) ? element.value : element.text?.trim() === name ? undefined : element.text;
  const notes = [
    ...states.filter((state) => !UNSAID.has(state)),
    ...(truncated ? [`${children.length} of ${childCount ?? 'more'} children`] : []),
  ];
  return {
    class: matches.has(element) ? 'matched' : '',
    aria: { 'aria-level': level, 'aria-posinset': row.position, 'aria-setsize': row.siblings, 'aria-expanded': isOpen },
    content: (
      <>
        <span class="twisty" style={{ '--level': level }} aria-hidden="true" onClick={() => toggle(element)}>
          {isOpen !== undefined && <Icon name={isOpen ? 'down' : 'right'} />}
        </span>
        <span class="clipped">
          <span class="role">{role}</span> <bdi>{shorten(name)}</bdi>{' '}
          {text && <bdi class="code-string">{quoted(text)}</bdi>} <span class="dim">{notes.join(', ')}</span>
        </span>
      </>
    ),
  };
}
