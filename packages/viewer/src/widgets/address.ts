/** A page's state lives after the `#` of its address, so that a link, Back and a reload all keep it. */
import { useLayoutEffect, useState } from 'preact/hooks';

type Values = Record<string, string | number | undefined>;

export function linkTo(values: Values): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== '');
  return `#${new URLSearchParams(given.map(([name, value]) => [name, `${value}`]))}`;
}

export const readAddress = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

/** Changes the address without a new entry in the history, and without drawing anything again. */
export function noteInAddress(values: Values): void {
  try {
    history.replaceState(
      null,
      '',
      location.href.replace(/#.*|$/, linkTo({ ...Object.fromEntries(readAddress()), ...values })),
    );
  } catch {
    // A sandboxed page may not, and Safari limits how often.
  }
}

export function useAddress(): URLSearchParams {
  const [address, setAddress] = useState(readAddress);
  useLayoutEffect(() => {
    const follow = (): void => setAddress(readAddress());
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return address;
}
