/** Failures in words, for every reporter. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type { Location } from '@paneproof/engine';
import { redactSource, showTraceCommand, TRACE_FILE, typedTexts, unlessFails } from '@paneproof/model';
import { type Attachment, type StepRecord, type TestError, type TestResult, TRACE_TYPE } from '../results.js';
import { relativePath } from '../run/files.js';
import { isUnexpected, type RunError, type TestCase } from '../run/outcome.js';
import { hasColor, indent, oneLine, paint, printable } from './terminal.js';

const SHOWN_OF_BODY = 300;

/** From the working folder, so that a terminal or an editor can open it. */
export const shortPath = (file: string): string => relativePath(process.cwd(), file);

const formatLocation = ({ file, line, column }: Location): string => `${shortPath(file)}:${line}:${column}`;

/** `[project] › file:line:column › group › title @tag`. */
export function formatTitle({ project, file, location, titles, tags, repeatEachIndex }: TestCase): string {
  const place = location.file === file ? formatLocation(location) : shortPath(file);
  const heading = [...(project.name ? [`[${project.name}]`] : []), place, ...titles].join(' › ');
  const repeat = repeatEachIndex > 0 ? [`(repeat #${repeatEachIndex})`] : [];
  return oneLine([heading, ...tags.filter((tag) => !heading.includes(tag)), ...repeat].join(' '));
}

export function codeFrame({ file, line, column }: Location): string | undefined {
  const source = unlessFails('reading a source file', () => new TextDecoder().decode(readFileSync(file)));
  if (source === undefined) return undefined;
  // Loaded late, since a run without failures has no use for it.
  const { codeFrameColumns } = createRequire(import.meta.url)(
    '@babel/code-frame',
  ) as typeof import('@babel/code-frame');
  return codeFrameColumns(redactSource(source, typedTexts), { start: { line, column } }, { forceColor: hasColor() });
}

/** The message, the code around its place, the stack, and the same of its cause. */
export function formatError({ message, location, frames = [], cause }: TestError): string {
  const stack =
    frames.length === 0 && location ? `    at ${location.file}:${location.line}:${location.column}` : frames.join('\n');
  const parts = [message, location && codeFrame(location), stack && paint('dim', stack)];
  return printable([...parts, cause && `Caused by: ${formatError(cause)}`].filter(Boolean).join('\n\n'));
}

export function formatRunError(error: RunError): string {
  const heading = error.file ? `${paint('red', `Could not load ${oneLine(shortPath(error.file))}`)}\n\n` : '';
  return heading + formatError(error);
}

/** A result that went wrong without an error gets one that says how. */
export function errorsOf(result: TestResult): TestError[] {
  if (result.status === 'interrupted') return [...result.errors, { message: 'The test was interrupted.' }];
  if (!isUnexpected(result)) return [];
  return result.status === 'passed' ? [{ message: 'Expected to fail, but passed.' }] : result.errors;
}

/** One try's errors, the step that they came from, and its attachments. */
export function formatResult(result: TestResult): string {
  const steps = failedSteps(result.steps);
  return [
    ...(steps.length > 0 ? [`In step: ${oneLine(steps.join(' › '))}`] : []),
    ...errorsOf(result).map(formatError),
    result.attachments.map(formatAttachment).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** Every try that went wrong. */
export function formatFailure({ results }: TestCase): string {
  return results
    .filter((result) => errorsOf(result).length > 0)
    .map((result) => (result.retry > 0 ? `${paint('dim', `Retry #${result.retry}`)}\n\n` : '') + formatResult(result))
    .join('\n\n');
}

function failedSteps(steps: StepRecord[]): string[] {
  const step = steps.findLast(({ category, error }) => category === 'test.step' && error);
  return step ? [step.title, ...failedSteps(step.steps)] : [];
}

/** The trace's file, if the attachment is a trace. */
export function traceOf({ contentType, path: file }: Attachment): string | undefined {
  return contentType === TRACE_TYPE && file && path.basename(file) === TRACE_FILE ? file : undefined;
}

function formatAttachment(attachment: Attachment): string {
  const { name, contentType, path: file, body } = attachment;
  const label = paint('cyan', `${oneLine(name)}:`);
  const trace = traceOf(attachment);
  if (trace) return `${label} ${oneLine(showTraceCommand(shortPath(path.dirname(trace)), process.platform))}`;
  if (file) return `${label} ${oneLine(shortPath(file))}`;
  if (!contentType.startsWith('text/')) return `${label} ${body?.length ?? 0} bytes of ${oneLine(contentType)}`;
  const text = body?.toString() ?? '';
  return `${label}\n${indent(printable(text.length > SHOWN_OF_BODY ? `${text.slice(0, SHOWN_OF_BODY)}…` : text), 2)}`;
}
