import type { ComponentChildren } from 'preact';

/** For whatever scrolls, which a keyboard can do only from inside. */
export const FOCUSABLE = { tabIndex: 0 };

export function Scroller(props: { label: string; class?: string; children: ComponentChildren }) {
  return (
    <section class={`scroller ${props.class ?? ''}`} aria-label={props.label} {...FOCUSABLE}>
      {props.children}
    </section>
  );
}
