/** Each matcher and its negation, of which one holds on a healthy form. Screenshots are in tests/visual/. */
import type { App } from 'paneproof';
import { expect } from './suite.ts';

type Assertions = Record<string, Promise<unknown>>;

export function everyMatcher(app: App, options: { timeout: number }): Assertions {
  const [submit, name, missing] = ['button:Submit', 'textbox:Name', 'button:Nothing'].map((each) => app.locator(each));
  const claims = (negated: boolean): Assertions => {
    const that = (subject: typeof submit) => (negated ? expect(subject).not : expect(subject));
    return {
      toBeVisible: that(submit).toBeVisible(options),
      'toBeVisible of a window': that(app.window()).toBeVisible(options),
      toBeHidden: that(missing).toBeHidden(options),
      'toBeHidden of a dialog': that(app.locator('dialog')).toBeHidden(options),
      toBeEnabled: that(submit).toBeEnabled(options),
      toBeDisabled: that(submit).toBeDisabled(options),
      toBeChecked: that(app.locator('checkbox:Remember me')).toBeChecked(options),
      toBeFocused: that(app.window()).toBeFocused(options),
      toBeEditable: that(name).toBeEditable(options),
      toBeEmpty: that(name).toBeEmpty(options),
      toBeSelected: that(app.locator('tab:General')).toBeSelected(options),
      toBeExpanded: that(app.locator('treeitem:Documents')).toBeExpanded(options),
      toBeInViewport: that(submit).toBeInViewport(options),
      toHaveText: that(submit).toHaveText('Submit', options),
      toContainText: that(submit).toContainText('Sub', options),
      toHaveValue: that(name).toHaveValue('', options),
      toHaveCount: that(missing).toHaveCount(0, options),
      toHaveTitle: that(app.window()).toHaveTitle('Order form', options),
      toHaveRole: that(submit).toHaveRole('button', options),
      toHaveAccessibleName: that(submit).toHaveAccessibleName('Submit', options),
      toHaveAccessibleDescription: that(name).toHaveAccessibleDescription('Who orders', options),
      toBeAccessible: that(submit).toBeAccessible(options),
      toMatchAriaSnapshot: that(submit).toMatchAriaSnapshot('- button "Submit"', options),
    };
  };
  const negations = Object.entries(claims(true)).map(([matcher, claim]) => [`not.${matcher}`, claim]);
  return { ...claims(false), ...Object.fromEntries(negations) };
}

/** For each assertion `passed`, or the code and message of its failure. */
export function outcomesOf(assertions: Assertions): Promise<[name: string, outcome: string][]> {
  return Promise.all(
    Object.entries(assertions).map(async ([name, assertion]) => [
      name,
      await assertion.then(
        () => 'passed',
        (error) => `${error.code ?? error.cause?.code}: ${error.message}`,
      ),
    ]),
  );
}
