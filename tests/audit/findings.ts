import type { App, AuditResult } from 'paneproof';
import { expect } from 'paneproof/playwright';

/** Asks the live app: each selector must find one element, of the finding's role and in its place. */
export async function expectEachFoundAlone(app: App, { violations, review }: AuditResult): Promise<void> {
  for (const { selector, role, bounds } of new Map(
    [...violations, ...review].map((each) => [each.selector, each]),
  ).values()) {
    const found = await app.locator(selector).tree();
    expect({ role: found.role, bounds: found.bounds }, selector).toEqual({ role, bounds });
  }
}
