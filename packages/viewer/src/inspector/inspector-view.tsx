import { messageOf, type TraceElement } from '@paneproof/model';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { AppView, type Attempt, type Current } from '../app-view/app-view.js';
import type { PointOf } from '../app-view/picture.js';
import type { AssertionKind, Command, InspectedElement, Status } from '../data/inspector.js';
import { counted } from '../widgets/format.js';
import { Masthead } from '../widgets/masthead.js';
import { Empty } from '../widgets/notes.js';
import { Split } from '../widgets/split.js';
import { type Tab, Tabs } from '../widgets/tabs.js';
import { SourcePanel, StepsPanel } from './debug-panels.js';
import { ElementPanel } from './element-panel.js';
import { AuditPanel } from './findings.js';
import { type Mode, Modes } from './modes.js';
import { Notices } from './notices.js';
import { ask, type Live } from './server.js';
import { sketchOf } from './sketch.js';
import { Surface } from './surface.js';
import { TestPanel } from './test-panel.js';
import { useAnswer } from './use-answer.js';

/** Auditing a larger app keeps it busy for seconds, so that waits until the Audit tab is opened. */
const MOST_AUDITED_UNASKED = 5000;
const DESKTOPS = { private: 'private desktop', visible: 'visible desktop', saved: 'saved tree, read-only' };

export function InspectorView({ status, frame, tree, isCutOff }: Live & { status: Status }) {
  const { title, desktop, problems, ended, recording, debug } = status;
  const isSaved = desktop === 'saved';
  const isLive = !isSaved && !ended && !isCutOff && tree !== undefined;
  const [mode, setMode] = useState<Mode>('Pick');
  const [asserting, setAsserting] = useState<AssertionKind>();
  const [attempt, setAttempt] = useState<Attempt>();
  const [current, setCurrent] = useState<Current>();
  const [aboutTab, setAboutTab] = useState('');
  const [testTab, setTestTab] = useState('');
  const [error, setError] = useState<string>();
  const step = debug?.steps.findLast(({ status }) => status !== 'passed') ?? debug?.steps.at(-1);

  useLayoutEffect(() => {
    setMode(recording?.isOn && desktop === 'private' ? 'Use' : 'Pick');
    if (recording?.isOn) setTestTab('Recorded');
  }, [recording?.isOn]);
  useLayoutEffect(() => {
    setAttempt(undefined);
    if (debug && testTab === 'Recorded') setTestTab('Source');
  }, [step?.id]);

  const size = useMemo(() => tree?.descendants(tree.root).length ?? 0, [tree]);
  const picture = useMemo(() => frame ?? (isSaved && tree ? sketchOf(tree) : undefined), [frame, isSaved && tree]);
  const isUsing = isLive && mode === 'Use' && !asserting && debug?.state !== 'running';
  const wantsAudit = aboutTab === 'Audit' || (current !== undefined && !isUsing && size <= MOST_AUDITED_UNASKED);
  const mayAudit = isSaved || (isLive && debug?.state !== 'running');
  const audit = useAnswer(wantsAudit && mayAudit ? 'audit' : undefined, tree, () => ask({ type: 'audit' }));

  const run = (command: Command): void => {
    setError(undefined);
    ask(command).catch((thrown: unknown) => setError(messageOf(thrown)));
  };
  const onMode = (next: Mode): void => {
    setMode(next);
    setAsserting(undefined);
    if (next === 'Use') setAttempt(undefined);
  };
  const onPick = (element: TraceElement): void => {
    if (!asserting) return;
    run({ type: 'assert', key: (element as InspectedElement).key, kind: asserting });
    onMode(mode);
    setTestTab('Recorded');
  };
  const surface = isUsing ? (pointOf: PointOf) => <Surface pointOf={pointOf} onError={setError} /> : undefined;

  const typed = attempt?.isTyped && current?.isSelected ? attempt.selector : undefined;
  const about: Tab[] = [
    {
      name: 'Element',
      content: () =>
        current && tree ? (
          <ElementPanel {...{ current, tree, typed, isLive, audit }} />
        ) : (
          <Empty>{isUsing ? 'Choose Pick, or an element in the tree.' : 'Point at the picture or the tree.'}</Empty>
        ),
    },
    {
      name: 'Audit',
      count: audit.value?.length,
      content: () => <AuditPanel audit={audit} onReveal={(selector) => setAttempt({ selector, isTyped: false })} />,
    },
  ];
  const tests: Tab[] = [
    ...(debug ? [{ name: 'Source', content: () => <SourcePanel debug={debug} /> }] : []),
    ...(debug ? [{ name: 'Steps', count: debug.steps.length, content: () => <StepsPanel debug={debug} /> }] : []),
    ...(recording
      ? [{ name: 'Recorded', count: recording.ids.length, content: () => <TestPanel {...{ recording, run }} /> }]
      : []),
  ];
  const aboutTabs = <Tabs label="Details" tabs={about} selected={aboutTab} onSelect={setAboutTab} />;

  return (
    <div class="workbench inspector">
      <Masthead
        title={debug?.test || title}
        facts={[debug && title, DESKTOPS[desktop], tree && counted(size, 'element')]}
      />
      <main class="column">
        {!isSaved && <Modes {...{ status, isLive, mode, asserting, onMode, run }} onAssert={setAsserting} />}
        <Notices {...{ status, isCutOff, error, run }} onDismiss={() => setError(undefined)} />
        <Split label="Height of the picture" share={62} stacked>
          <AppView
            {...{ attempt }}
            appSnapshot={{ frame: picture, tree, problems }}
            label={title}
            marks={[]}
            given={{ selector: step?.selector ?? '', explains: step?.status !== 'passed' }}
            caption={picture && !frame ? 'Drawn from the tree' : undefined}
            onAttempt={setAttempt}
            inspecting={{ onCurrent: setCurrent, onPick, surface }}
          />
          {tests.length === 0 ? (
            aboutTabs
          ) : (
            <Split label="Width of the details" share={52}>
              {aboutTabs}
              <Tabs label="Test" tabs={tests} selected={testTab} onSelect={setTestTab} />
            </Split>
          )}
        </Split>
      </main>
    </div>
  );
}
