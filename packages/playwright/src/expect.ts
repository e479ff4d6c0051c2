import { isTarget } from '@paneproof/engine';
import { type DesktopMatchers, matchersFor } from '@paneproof/testkit';
import { type Expect, test } from '@playwright/test';
import { snapshotTestOf } from './snapshot-test.js';

type AnyExpect = Expect<object>;

const matchers = matchersFor(() => snapshotTestOf(test.info()));

/**
 * Adds the desktop matchers to a Playwright `expect`, such as one from `mergeExpects`. They share their names with the
 * web matchers, so each call goes to one or the other by what it is given.
 */
export function withDesktop<Matchers>(expect: Expect<Matchers>): Expect<Matchers & DesktopMatchers> {
  // A saved tree is no locator, and goes to the web side.
  const web = expect.extend({ toBeAccessible: matchers.toBeAccessible }) as AnyExpect;
  return route(web, web.extend(matchers)) as Expect<Matchers & DesktopMatchers>;
}

function route(web: AnyExpect, desktop: AnyExpect): AnyExpect {
  return new Proxy(web, {
    apply: (_, self, args: unknown[]) => Reflect.apply(isTarget(args[0]) ? desktop : web, self, args),
    get(_, name) {
      if (name === 'soft') return route(web.soft as AnyExpect, desktop.soft as AnyExpect);
      if (name !== 'configure' && name !== 'extend') return Reflect.get(web, name);
      return (argument: never) => route(web[name](argument), desktop[name](argument));
    },
  });
}
