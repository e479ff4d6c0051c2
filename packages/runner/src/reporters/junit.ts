/** JUnit XML: a suite for each file of each project. */
import type { TestError } from '../results.js';
import { relativePath } from '../run/files.js';
import { splitBy } from '../run/jobs.js';
import { isUnexpected, outcomeOf, type Run, type RunError, type TestCase, withOutcome } from '../run/outcome.js';
import { errorsOf, formatFailure, formatResult, formatRunError, shortPath } from './failure.js';
import { escapeCharacter, withoutColor } from './terminal.js';

const SECOND = 1000;
/** XML 1.0 has no way at all to write these. */
const FORBIDDEN = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

type Attributes = Record<string, string | number>;

export function junitReport(run: Run): string {
  const { tests, errors, duration } = run;
  const suites = splitBy(tests, ({ project, file }) => JSON.stringify([project.name, file])).map((own) =>
    suite(run, own),
  );
  if (errors.length > 0) suites.push(suiteOfErrors(run));
  const root = parent('testsuites', { name: 'paneproof', ...countsOf(tests, errors), time: duration / SECOND }, suites);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${root}\n`;
}

function countsOf(tests: TestCase[], errors: RunError[]): Attributes {
  return {
    tests: tests.length + errors.length,
    failures: withOutcome(tests, 'unexpected').length,
    skipped: withOutcome(tests, 'skipped', 'interrupted', 'didNotRun').length,
    errors: errors.length,
  };
}

const secondsOf = (tests: TestCase[]): number =>
  tests.flatMap(({ results }) => results).reduce((sum, { duration }) => sum + duration, 0) / SECOND;

const nameOf = ({ config }: Run, file: string): string => relativePath(config.rootDir, file);

function suite(run: Run, tests: TestCase[]): string {
  const [{ file, project }] = tests as [TestCase];
  const heading = { name: nameOf(run, file), timestamp: new Date(run.startTime).toISOString(), hostname: project.name };
  const cases = tests.map((test) => testCase(run, test));
  return parent('testsuite', { ...heading, ...countsOf(tests, []), time: secondsOf(tests) }, cases);
}

/** A file that did not load has no tests to fail, and CI must still show it. */
function suiteOfErrors(run: Run): string {
  const cases = run.errors.map((error, index) =>
    parent(
      'testcase',
      { name: error.file ? `Load ${nameOf(run, error.file)}` : `Error ${index + 1}`, classname: 'paneproof', time: 0 },
      [leaf('error', summaryOf(error), withoutColor(formatRunError(error)))],
    ),
  );
  return parent('testsuite', { name: 'Errors outside any test', ...countsOf([], run.errors), time: 0 }, cases);
}

function testCase(run: Run, test: TestCase): string {
  const { project, titles, results, repeatEachIndex } = test;
  const prefix = project.name && run.config.projects.length > 1 ? `[${project.name}] ` : '';
  const name = prefix + titles.join(' › ') + (repeatEachIndex > 0 ? ` (repeat #${repeatEachIndex})` : '');
  const properties = (results.at(-1) ?? test).annotations.map(({ type, description = '' }) =>
    parent('property', { name: type, value: description }, []),
  );
  // Jenkins and GitLab link the files that are named in this form.
  const links = results
    .flatMap(({ attachments }) => attachments)
    .flatMap((each) => (each.path ? `\n[[ATTACHMENT|${shortPath(each.path)}]]\n` : []));
  const output = {
    'system-out': [...results.map(({ stdout }) => stdout), ...links].join(''),
    'system-err': results.map(({ stderr }) => stderr).join(''),
  };
  return parent('testcase', { name, classname: nameOf(run, test.file), time: secondsOf([test]) }, [
    ...(properties.length > 0 ? [parent('properties', {}, properties)] : []),
    ...verdictOf(test),
    ...Object.entries(output).flatMap(([tag, text]) => (text ? leaf(tag, {}, withoutColor(text)) : [])),
  ]);
}

function verdictOf(test: TestCase): string[] {
  const outcome = outcomeOf(test);
  const failures = test.results.filter(isUnexpected);
  if (outcome === 'expected') return [];
  if (outcome === 'unexpected')
    return [leaf('failure', summaryOf(failures.flatMap(errorsOf)[0]), withoutColor(formatFailure(test)))];
  if (outcome === 'skipped') return [parent('skipped', {}, [])];
  if (outcome !== 'flaky')
    return [parent('skipped', { message: outcome === 'interrupted' ? outcome : 'did not run' }, [])];
  // Maven's form for a test that passed on a retry. Readers that do not know it see a pass.
  return failures.map((result) =>
    parent('flakyFailure', summaryOf(errorsOf(result)[0]), [
      leaf('stackTrace', {}, withoutColor(formatResult(result))),
    ]),
  );
}

function summaryOf(error: TestError | undefined): Attributes {
  return { message: withoutColor(error?.message ?? '').split('\n', 1)[0] ?? '', type: 'FAILURE' };
}

function parent(tag: string, attributes: Attributes, children: string[]): string {
  const start = startOf(tag, attributes);
  return children.length === 0 ? `${start}/>` : [`${start}>`, ...children, `</${tag}>`].join('\n');
}

function leaf(tag: string, attributes: Attributes, text: string): string {
  return `${startOf(tag, attributes)}>${escapeXml(text, /[&<>\r]/g)}</${tag}>`;
}

/** A parser turns an attribute's tabs and line breaks into spaces, unless they are references. */
function startOf(tag: string, attributes: Attributes): string {
  const pairs = Object.entries(attributes).map(
    ([name, value]) => ` ${name}="${escapeXml(`${value}`, /[&<>"\t\n\r]/g)}"`,
  );
  return `<${tag}${pairs.join('')}`;
}

function escapeXml(text: string, special: RegExp): string {
  return text
    .replace(FORBIDDEN, escapeCharacter)
    .replace(special, (sign) => ENTITIES[sign] ?? `&#${sign.charCodeAt(0)};`);
}
