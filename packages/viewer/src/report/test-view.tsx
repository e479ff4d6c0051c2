import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Report, ReportResult, ReportTest } from '../data/report.js';
import { linkTo } from '../widgets/address.js';
import { Attachments, groupAttachments } from '../widgets/attachments.js';
import { ErrorBox } from '../widgets/code.js';
import { formatDuration, withoutColor } from '../widgets/format.js';
import { Icon, StatusBadge, StatusIcon, statusWord } from '../widgets/icon.js';
import { ImageDiff } from '../widgets/image-diff.js';
import { Masthead } from '../widgets/masthead.js';
import { Empty, Facts } from '../widgets/notes.js';
import { Tabs } from '../widgets/tabs.js';
import { durationOf, type Filter, filterTests } from './filter.js';
import { StepTree } from './step-tree.js';
import { Labels, TraceLink } from './test-parts.js';

/** One test, with a tab for each try. */
export function TestView({ report, test, filter }: { report: Report; test: ReportTest; filter: Filter }) {
  const { titles, file, line, outcome, annotations, results } = test;
  const title = titles.join(' › ');
  const [tab, setTab] = useState('');
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    // The link that led here is gone, and the focus with it.
    heading.current?.focus();
    scrollTo(0, 0);
  }, []);

  const listed = [...filterTests(report.tests, filter).values()].flat();
  const at = listed.indexOf(test);
  const neighbours = { Previous: listed[at - 1], Next: listed[at + 1] };
  const tabs = results.map((result, retry) => ({
    name: retry === 0 ? 'Run' : `Retry #${retry}`,
    ornament: <StatusIcon status={result.status} />,
    content: () => <Result result={result} title={title} />,
  }));

  return (
    <>
      <Masthead title={report.title} />
      <main class="sheet">
        <nav class="test-links" aria-label="Tests">
          <a class="back" href={linkTo({ ...filter })}>
            <Icon name="left" />
            All tests
          </a>
          {Object.entries(neighbours).map(
            ([name, other]) =>
              other && (
                <a key={name} href={linkTo({ ...filter, test: other.id })}>
                  {name}
                </a>
              ),
          )}
        </nav>
        <div class="test-head">
          <h2 ref={heading} tabIndex={-1}>
            {title}
          </h2>
          <div>
            <StatusBadge status={outcome} />{' '}
            <span class="dim">{`${file}:${line} · ${formatDuration(durationOf(test))}`}</span> <Labels test={test} />
          </div>
          {annotations.map(({ type, description }, index) => (
            <Facts key={index} facts={{ [type]: description || '–' }} />
          ))}
        </div>
        {results.length === 0 && <Empty>This test did not run.</Empty>}
        {results.length === 1 && tabs[0]?.content()}
        {results.length > 1 && <Tabs label="Tries" tabs={tabs} selected={tab} onSelect={setTab} />}
      </main>
    </>
  );
}

function Result({ result, title }: { result: ReportResult; title: string }) {
  const { status, duration, errors, steps, stdout, stderr, attachments, trace } = result;
  const { comparisons, others } = groupAttachments(attachments);
  return (
    <div class="result">
      {trace && (
        <div class="result-head">
          <TraceLink address={trace} of={title} />
          <span class="dim">{`${statusWord(status)} after ${formatDuration(duration)}`}</span>
        </div>
      )}
      <Part title="Errors" isShown={errors.length > 0}>
        {errors.map((error, index) => (
          <ErrorBox key={index} message={error} />
        ))}
      </Part>
      <Part title="Screenshots that differ" isShown={comparisons.length > 0}>
        {comparisons.map((comparison, index) => (
          <ImageDiff key={index} {...comparison} />
        ))}
      </Part>
      <Part title="Steps" isShown={steps.length > 0}>
        <div class="card">
          <StepTree steps={steps} />
        </div>
      </Part>
      {Object.entries({ stdout, stderr }).map(([stream, text]) => (
        <Part key={stream} title={stream} isShown={text !== ''}>
          <pre class="card">{withoutColor(text)}</pre>
        </Part>
      ))}
      <Part title="Attachments" isShown={others.length > 0}>
        <Attachments attachments={others} />
      </Part>
    </div>
  );
}

function Part({ title, isShown, children }: { title: string; isShown: boolean; children: ComponentChildren }) {
  if (!isShown) return null;
  return (
    <section class="part">
      <h3>{title}</h3>
      {children}
    </section>
  );
}
