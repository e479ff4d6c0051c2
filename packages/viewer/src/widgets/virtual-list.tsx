import type { AriaAttributes, ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';

/** Items drawn beyond each end of the view. */
const SPARE = 4;

export interface Item {
  content: ComponentChildren;
  class?: string;
  title?: string;
  aria?: AriaAttributes;
}

interface Props {
  kind: 'listbox' | 'tree';
  label: string;
  class: string;
  count: number;
  /** In pixels, along the list. */
  itemSize: number;
  horizontal?: boolean;
  /** -1 for none. */
  selected: number;
  item(index: number): Item;
  onSelect(index: number): void;
  onHover?(index: number | undefined): void;
  /** Says whether it has used the key. */
  onKey?(key: string): boolean;
}

/** A list that draws only the items in view. It is one stop for Tab, and the arrow keys move its selection. */
export function VirtualList(props: Props) {
  const { kind, count, itemSize, horizontal, selected, onSelect, onHover } = props;
  const id = useId();
  const ref = useRef<HTMLDivElement>(null);
  const [view, setView] = useState({ offset: 0, length: 0 });
  const [scroll, extent] = horizontal
    ? (['scrollLeft', 'clientWidth'] as const)
    : (['scrollTop', 'clientHeight'] as const);

  useLayoutEffect(() => {
    const list = ref.current;
    if (!list) return;
    const measure = (): void => setView({ offset: list[scroll], length: list[extent] });
    const observer = new ResizeObserver(measure);
    observer.observe(list);
    list.addEventListener('scroll', measure);
    return () => observer.disconnect();
  }, [scroll, extent]);

  useLayoutEffect(() => {
    const list = ref.current;
    if (!list || selected < 0) return;
    const start = selected * itemSize;
    const latest = start + itemSize - list[extent];
    const nearest = Math.max(latest, Math.min(start, list[scroll]));
    // After a jump, what lies around the item matters too.
    list[scroll] = Math.abs(nearest - list[scroll]) > itemSize ? (start + latest) / 2 : nearest;
    setView({ offset: list[scroll], length: list[extent] });
  }, [selected, itemSize, scroll, extent]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.altKey || event.ctrlKey || event.metaKey || count === 0) return;
    const page = Math.max(1, Math.floor(view.length / itemSize) - 1);
    const goal = {
      [horizontal ? 'ArrowLeft' : 'ArrowUp']: selected - 1,
      [horizontal ? 'ArrowRight' : 'ArrowDown']: selected + 1,
      PageUp: selected - page,
      PageDown: selected + page,
      Home: 0,
      End: count - 1,
    }[event.key];
    if (goal !== undefined) onSelect(Math.max(0, Math.min(count - 1, goal)));
    if (goal !== undefined || props.onKey?.(event.key)) event.preventDefault();
  };

  const first = Math.max(0, Math.floor(view.offset / itemSize) - SPARE);
  const end = Math.min(count, Math.ceil((view.offset + view.length) / itemSize) + SPARE);
  const drawn = Array.from({ length: Math.max(0, end - first) }, (_, at) => first + at);
  // A screen reader's focus is on the selected item, so that stays.
  if (selected >= 0 && selected < first) drawn.unshift(selected);
  else if (selected >= end) drawn.push(selected);
  const [side, size] = horizontal ? ['left', 'width'] : ['top', 'height'];

  const listAttributes = {
    role: kind,
    tabIndex: 0,
    'aria-label': props.label,
    'aria-orientation': horizontal ? ('horizontal' as const) : undefined,
    'aria-activedescendant': selected >= 0 ? `${id}-${selected}` : undefined,
    onKeyDown,
    onMouseLeave: () => onHover?.(undefined),
  };
  return (
    <div ref={ref} class={`virtual ${props.class}`} {...listAttributes}>
      <div class="virtual-room" role="presentation" style={{ [size]: `${count * itemSize}px` }}>
        {drawn.map((index) => {
          const item = props.item(index);
          const attributes = {
            role: kind === 'tree' ? ('treeitem' as const) : ('option' as const),
            'aria-selected': index === selected,
            'aria-setsize': count,
            'aria-posinset': index + 1,
            ...item.aria,
            onClick: () => onSelect(index),
            onMouseEnter: () => onHover?.(index),
          };
          const style = { [side]: `${index * itemSize}px`, [size]: `${itemSize}px` };
          return (
            <div
              key={index}
              id={`${id}-${index}`}
              class={`item ${item.class ?? ''}`}
              title={item.title}
              style={style}
              {...attributes}
            >
              {item.content}
            </div>
          );
        })}
      </div>
    </div>
  );
}
