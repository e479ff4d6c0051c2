import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { ThemeButton } from './buttons.js';
import { Icon } from './icon.js';

interface Props {
  title: string;
  /** Stands before the title. */
  lead?: ComponentChildren;
  facts?: (string | false | undefined)[];
}

/** The bar at the top of every page. */
export function Masthead({ title, lead, facts = [] }: Props) {
  useLayoutEffect(() => {
    document.title = `${title} · paneproof`;
  }, [title]);
  return (
    <header class="masthead">
      <span class="brand">
        <Icon name="logo" />
        paneproof
      </span>
      {lead}
      <h1 class="clipped" title={title}>
        {title}
      </h1>
      <span class="dim masthead-facts">{facts.filter(Boolean).join(' · ')}</span>
      <ThemeButton />
    </header>
  );
}
