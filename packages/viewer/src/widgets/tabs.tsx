import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { FOCUSABLE } from './scroller.js';

export interface Tab {
  name: string;
  /** Shown after the name, unless it is 0. */
  count?: number;
  ornament?: ComponentChildren;
  content(): ComponentChildren;
}

interface Props {
  label: string;
  tabs: Tab[];
  selected: string;
  onSelect(name: string): void;
}

export function Tabs({ label, tabs, selected, onSelect }: Props) {
  const id = useId();
  const current = Math.max(
    0,
    tabs.findIndex(({ name }) => name === selected),
  );
  const onKeyDown = (event: KeyboardEvent): void => {
    const goal = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: -1 }[event.key];
    if (goal === undefined || event.altKey) return;
    event.preventDefault();
    const index = (goal + tabs.length) % tabs.length;
    onSelect(tabs[index]?.name ?? selected);
    document.getElementById(`${id}-${index}`)?.focus();
  };
  return (
    <div class="tabs">
      <div role="tablist" aria-label={label} onKeyDown={onKeyDown}>
        {tabs.map(({ name, count, ornament }, index) => (
          <button
            key={name}
            id={`${id}-${index}`}
            type="button"
            role="tab"
            aria-selected={index === current}
            aria-controls={`${id}-panel`}
            tabIndex={index === current ? 0 : -1}
            onClick={() => onSelect(name)}
          >
            {ornament}
            {name} {count ? <span class="count">{count}</span> : null}
          </button>
        ))}
      </div>
      <div key={current} id={`${id}-panel`} role="tabpanel" aria-labelledby={`${id}-${current}`} {...FOCUSABLE}>
        {tabs[current]?.content()}
      </div>
    </div>
  );
}
