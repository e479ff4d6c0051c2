import { Icon } from '../widgets/icon.js';
import { Empty, Warning } from '../widgets/notes.js';
import { Scroller } from '../widgets/scroller.js';
import { Split } from '../widgets/split.js';
import { type Tab, Tabs } from '../widgets/tabs.js';
import type { Loading } from '../widgets/use-async.js';
import { Attached } from './attached.js';
import { type Change, ChangeTable } from './changes.js';
import { OutputLog, WindowLog } from './logs.js';
import type { Resources } from './resources.js';
import { Source } from './source.js';
import { StepFacts } from './step-facts.js';
import type { Side, Step, Timeline } from './timeline.js';

export const CHANGES_TAB = 'Changes';
const CUT_SHORT = 'The trace has no end: the run was killed, or the file is cut short.';
const MOST_WARNINGS = 200;

interface Props {
  timeline: Timeline;
  resources: Resources;
  step: Step | undefined;
  changes: Loading<Change[] | undefined>;
  tab: string;
  onTab(name: string): void;
  onReveal(selector: string, side: Side): void;
}

/** The tabs beneath the picture. */
export function Details({ timeline, resources, step, changes, tab, onTab, onReveal }: Props) {
  const { output, windows, attachments } = timeline;
  const warnings = [...(timeline.status === 'unfinished' ? [CUT_SHORT] : []), ...timeline.warnings];
  const tabs: Tab[] = [
    { name: 'Step', content: () => step && <StepPanel {...{ timeline, step }} /> },
    {
      name: CHANGES_TAB,
      count: changes.value?.length,
      content: () => <TreeChanges {...changes} since={timeline.sinceOf(step)} onReveal={onReveal} />,
    },
    { name: 'Output', count: output.length, content: () => <OutputLog {...{ timeline, step }} /> },
    { name: 'Windows', count: windows.length, content: () => <WindowLog {...{ timeline, step }} /> },
    {
      name: 'Attachments',
      count: attachments.length,
      content: () =>
        attachments.length > 0 ? (
          <Attached events={attachments} resources={resources} />
        ) : (
          <Empty>Nothing was attached.</Empty>
        ),
    },
  ];
  if (warnings.length > 0) {
    tabs.push({
      name: 'Warnings',
      count: warnings.length,
      ornament: <Icon name="warning" />,
      content: () => warnings.slice(0, MOST_WARNINGS).map((text, index) => <Warning key={index}>{text}</Warning>),
    });
  }
  return <Tabs label="Details" tabs={tabs} selected={tab} onSelect={onTab} />;
}

function StepPanel({ timeline, step }: { timeline: Timeline; step: Step }) {
  return (
    <Split label="Width of the step's details" share={52}>
      <Scroller key={step.index} label="This step" class="step-facts">
        <StepFacts step={step} />
      </Scroller>
      <Source timeline={timeline} step={step} />
    </Split>
  );
}

function TreeChanges({
  value,
  problem,
  since,
  onReveal,
}: Props['changes'] & Pick<Props, 'onReveal'> & { since?: Step }) {
  if (problem) return <Warning>{problem}</Warning>;
  if (!value) return <Empty>There are no two trees to compare for this step.</Empty>;
  if (value.length === 0) return <Empty>The tree is the same before and after this step.</Empty>;
  return (
    <>
      {since && <p class="aside dim">Since just before: {since.title}</p>}
      <ChangeTable label="Changes in the tree" changes={value} onReveal={onReveal} />
    </>
  );
}
