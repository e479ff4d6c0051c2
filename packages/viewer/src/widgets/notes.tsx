import type { ComponentChild, ComponentChildren } from 'preact';
import { Icon } from './icon.js';

/** Stands where there is nothing to show. */
export function Empty({ children }: { children: ComponentChildren }) {
  return <p class="empty">{children}</p>;
}

export function Warning({ children }: { children: ComponentChildren }) {
  return (
    <p class="warning">
      <Icon name="warning" />
      <span>{children}</span>
    </p>
  );
}

/** Names and values. One without a value is left out. */
export function Facts({ facts }: { facts: Record<string, ComponentChild> }) {
  return (
    <dl class="facts">
      {Object.entries(facts)
        .filter(([, value]) => value !== undefined && value !== '')
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
