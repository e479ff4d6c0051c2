import { checkArgument, checkOptions, Rule } from '@paneproof/engine';
import { invalid, isRecord } from '@paneproof/model';
import { oneOrMore } from '../config/check.js';
import { callable } from '../fixtures/parameters.js';
import { type Layer, layerOf } from '../fixtures/pool.js';
import { currentAttempt } from '../worker/current.js';
import { callerLocation } from '../worker/errors.js';
import { runUserStep } from '../worker/steps.js';
import {
  addGroup,
  addTest,
  currentGroup,
  type Declaration,
  type HookKind,
  isLoading,
  type ModifierKind,
  untitled,
} from './tree.js';
import type { GroupOptions, StepOptions, TestDetails, TestType } from './types.js';

interface Marks {
  only?: boolean;
  modifier?: ModifierKind;
  mode?: GroupOptions['mode'];
}

const DETAIL_RULES = {
  tag: oneOrMore(
    Rule.of('a string that starts with "@"', (value) => typeof value === 'string' && value.startsWith('@')),
  ),
  annotation: oneOrMore(Rule.of('{ type, description }', (value) => isRecord(value) && typeof value.type === 'string')),
};
const GROUP_RULES = { mode: Rule.oneOf(['default', 'parallel', 'serial']), retries: Rule.index, timeout: Rule.timeout };

/** A `test` whose fixtures are these layers, each laid over the ones before. */
export function createTest(layers: readonly Layer[]): TestType<object, object> {
  const test =
    (marks: Marks) =>
    (...args: unknown[]): void => {
      const declaration = declarationOf(args, marks);
      addTest({ ...declaration, layers, body: callable('a test', args.at(-1), declaration.location) });
    };
  const testOrModifier =
    (modifier: ModifierKind) =>
    (...args: unknown[]): void =>
      typeof args[0] === 'string' && typeof args.at(-1) === 'function'
        ? test({ modifier })(...args)
        : modify(modifier, args);

  return Object.assign(test({}), {
    only: test({ only: true }),
    skip: testOrModifier('skip'),
    fixme: testOrModifier('fixme'),
    fail: Object.assign(testOrModifier('fail'), { only: test({ only: true, modifier: 'fail' }) }),
    slow: (...args: unknown[]) => modify('slow', args),
    setTimeout,
    describe,
    beforeEach: hook('beforeEach'),
    afterEach: hook('afterEach'),
    beforeAll: hook('beforeAll'),
    afterAll: hook('afterAll'),
    use: (fixtures: unknown) => void currentGroup('test.use').uses.push(layerOf(fixtures, callerLocation())),
    step: Object.assign(runUserStep, {
      skip: (title: string, _body: unknown, options?: StepOptions) =>
        runUserStep(`${title} (skipped)`, () => {}, options),
    }),
    extend: <T, W>(fixtures: unknown) => createTest([...layers, layerOf(fixtures, callerLocation())]) as TestType<T, W>,
    info: () => currentAttempt('test.info').info,
  });
}

const describe = Object.assign(group({}), {
  only: group({ only: true }),
  skip: group({ modifier: 'skip' }),
  fixme: group({ modifier: 'fixme' }),
  serial: Object.assign(group({ mode: 'serial' }), { only: group({ mode: 'serial', only: true }) }),
  parallel: Object.assign(group({ mode: 'parallel' }), { only: group({ mode: 'parallel', only: true }) }),
  configure,
});

function group(marks: Marks) {
  return (...args: unknown[]): void => {
    const body = args.at(-1);
    checkArgument('the body of a group', body, Rule.function);
    addGroup(declarationOf(args.length === 1 ? ['', body] : args, marks), () => {
      configure({ mode: marks.mode });
      if ((body as () => unknown)() instanceof Promise)
        throw invalid('the body of a group cannot be async. Wait in a hook instead.');
    });
  };
}

function configure(options: GroupOptions): void {
  checkOptions(options, GROUP_RULES);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  Object.assign(currentGroup('test.describe.configure').options, Object.fromEntries(given));
}

function declarationOf(args: unknown[], { only = false, modifier }: Marks): Omit<Declaration, 'key'> {
  const [title] = args;
  checkArgument('the title', title, Rule.string);
  const details = args.length > 2 ? args[1] : {};
  checkOptions(details, DETAIL_RULES);
  const { tag = [], annotation = [] } = (details ?? {}) as TestDetails;
  return {
    ...untitled(callerLocation()),
    title: title as string,
    only,
    tags: [tag].flat(),
    annotations: [annotation, modifier ? { type: modifier } : []].flat(),
  };
}

function hook(kind: HookKind) {
  return (...args: unknown[]): void => {
    currentGroup(`test.${kind}`).hooks.push({ kind, ...callable(`a ${kind} hook`, args.at(-1), callerLocation()) });
  };
}

function modify(kind: ModifierKind, args: unknown[]): void {
  const [condition, description] = args as [unknown, string | undefined];
  if (typeof condition === 'function') {
    const location = callerLocation();
    currentGroup(`test.${kind}`).modifiers.push({ kind, description, ...callable('a condition', condition, location) });
  } else if (args.length === 0 || condition) {
    if (isLoading()) currentGroup(`test.${kind}`).annotations.push({ type: kind, description });
    else currentAttempt(`test.${kind}`).modify(kind, description);
  }
}

function setTimeout(timeout: number): void {
  if (isLoading()) configure({ timeout });
  else currentAttempt('test.setTimeout').info.setTimeout(timeout);
}
