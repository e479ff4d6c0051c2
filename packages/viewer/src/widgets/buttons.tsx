import { unlessFails } from '@paneproof/model';
import { useState } from 'preact/hooks';
import { Icon, type IconName } from './icon.js';

const THEME_KEY = 'paneproof-theme';

interface IconButtonProps {
  icon: IconName;
  label: string;
  isPressed?: boolean;
  onClick(): void;
}

export function IconButton({ icon, label, isPressed, onClick }: IconButtonProps) {
  return (
    <button type="button" class="quiet" aria-label={label} aria-pressed={isPressed} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}

export function CopyButton({ text, what }: { text: string; what: string }) {
  const [last, setLast] = useState<{ text: string; icon: IconName; label: string }>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setLast({ text, icon: 'passed', label: 'Copied' });
    } catch {
      setLast({ text, icon: 'warning', label: 'The browser does not let this page copy' });
    }
  };
  const { icon, label } = last?.text === text ? last : { icon: 'copy' as const, label: `Copy ${what}` };
  return <IconButton icon={icon} label={label} onClick={copy} />;
}

/** A row of buttons, of which one is pressed. */
export function Choice<T extends string>(props: {
  label: string;
  options: readonly T[];
  value: T | undefined;
  onChange(value: T): void;
}) {
  return (
    <fieldset class="choice" aria-label={props.label}>
      {props.options.map((option) => (
        <button key={option} type="button" aria-pressed={option === props.value} onClick={() => props.onChange(option)}>
          {option}
        </button>
      ))}
    </fieldset>
  );
}

/** A sandboxed page has no storage, and throws when it is touched. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  return unlessFails('using local storage', () => use(localStorage));
}

/** The page follows the system's theme until the user has chosen the other one. */
export function restoreTheme(): void {
  const theme = withStorage((storage) => storage.getItem(THEME_KEY));
  if (theme) document.documentElement.dataset.theme = theme;
}

export function ThemeButton() {
  const toggle = (): void => {
    const { dataset } = document.documentElement;
    if (dataset.theme) delete dataset.theme;
    else dataset.theme = matchMedia('(prefers-color-scheme: dark)').matches ? 'light' : 'dark';
    withStorage((storage) => storage.setItem(THEME_KEY, dataset.theme ?? ''));
  };
  return <IconButton icon="theme" label="Switch between light and dark" onClick={toggle} />;
}
