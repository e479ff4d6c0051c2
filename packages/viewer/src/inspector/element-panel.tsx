import { hasState, messageOf, printStatement, Suggester } from '@paneproof/model';
import { useMemo, useState } from 'preact/hooks';
import type { Tree } from '../app-view/app-snapshot.js';
import type { Current } from '../app-view/app-view.js';
import { ElementFacts } from '../app-view/element-facts.js';
import { likelyAction, TRIED_ACTIONS, type TriedAction, triedStatement } from '../data/actions.js';
import type { ElementDiagnosis, PageFinding } from '../data/inspector.js';
import { CopyButton } from '../widgets/buttons.js';
import { Code, ErrorBox } from '../widgets/code.js';
import { Icon } from '../widgets/icon.js';
import { Scroller } from '../widgets/scroller.js';
import { FindingList } from './findings.js';
import { ask } from './server.js';
import { type Answered, useAnswer } from './use-answer.js';

interface Props {
  current: Current;
  tree: Tree;
  /** What the user has typed, if that is what found the element. */
  typed: string | undefined;
  /** Whether there is a running app to ask. */
  isLive: boolean;
  audit: Answered<PageFinding[]>;
}

/** One element: the code for it, whether it can be used, what an audit says, and its properties. */
export function ElementPanel({ current: { element, selector }, tree, typed, isLive, audit }: Props) {
  const diagnosis = useAnswer(isLive ? selector : undefined, tree, () => ask({ type: 'diagnose', selector }));
  // An audit names its elements as this suggester does.
  const suggester = useMemo(() => new Suggester(tree), [tree]);
  const findings = useMemo(() => {
    const name = audit.value?.length && tree.descendants(tree.root).includes(element) && suggester.suggest(element);
    return audit.value?.filter((finding) => finding.selector === name);
  }, [audit.value, element, suggester]);
  return (
    <div class="element-panel">
      <Scroller label="About the element" class="about">
        <p class="best">
          <code>{selector}</code>
          <CopyButton text={selector} what="the best selector" />
        </p>
        <Attempt key={typed ?? selector} {...{ element, isLive }} selector={typed ?? selector} />
        {isLive && <Diagnosis {...diagnosis} />}
        {findings?.length === 0 && <p class="dim">No audit findings.</p>}
        {findings && findings.length > 0 && <FindingList findings={findings} />}
      </Scroller>
      <ElementFacts element={element} />
    </div>
  );
}

/** An action's code, and a button that runs it. */
function Attempt({ element, selector, isLive }: Omit<Current, 'isSelected'> & { isLive: boolean }) {
  const [chosen, setChosen] = useState<TriedAction>();
  const [value, setValue] = useState('');
  const [result, setResult] = useState<{ isRunning?: true; error?: string }>();
  const action = chosen ?? likelyAction(element);
  const argument = TRIED_ACTIONS[action];
  const code = printStatement(triedStatement(selector, action, value, element));
  const run = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (!isLive || result?.isRunning) return;
    setResult({ isRunning: true });
    const trying = ask({ type: 'try', selector, action, value });
    setResult(await trying.then(() => ({})).catch((error: unknown) => ({ error: messageOf(error) })));
  };
  return (
    <form class="attempt" aria-label="Try an action" onSubmit={run}>
      <div>
        <select
          aria-label="Action"
          value={action}
          onChange={({ currentTarget }) => setChosen(currentTarget.value as TriedAction)}
        >
          {Object.keys(TRIED_ACTIONS).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        {argument && (
          <input
            {...(action === 'fill' && hasState(element, 'password')
              ? { type: 'password' as const }
              : { type: 'text' as const })}
            aria-label={argument}
            placeholder={argument}
            autocomplete="off"
            value={value}
            onInput={({ currentTarget }) => setValue(currentTarget.value)}
          />
        )}
        {isLive && <button type="submit">Try</button>}
        <span class="dim" aria-live="polite">
          {result?.isRunning ? 'Waiting…' : result && !result.error && 'Done'}
        </span>
      </div>
      <div>
        <pre>
          {code.split('\n').map((line, index) => (
            <span key={index} class="line">
              <Code line={line} />
            </span>
          ))}
        </pre>
        <CopyButton text={code} what="the code" />
      </div>
      {result?.error && <ErrorBox message={result.error} />}
    </form>
  );
}

function Diagnosis({ value, problem }: Answered<ElementDiagnosis>) {
  if (!value) return <p class="dim">{problem ?? 'Diagnosing…'}</p>;
  const { usable, problems, actions, shortcut, accessKey } = value;
  const facts = [
    `Actions: ${actions.join(', ') || 'none'}.`,
    shortcut && `Shortcut: ${shortcut}.`,
    accessKey && `Access key: ${accessKey}.`,
  ];
  return (
    <section class="diagnosis" aria-label="Diagnosis">
      <Icon name={usable ? 'passed' : 'warning'} />
      <div>
        <p>
          {usable ? 'It can be used now.' : 'It cannot be used now.'}{' '}
          <span class="dim">{facts.filter(Boolean).join(' ')}</span>
        </p>
        {problems.map(({ message, advice }) => (
          <p key={message}>
            {message} <span class="dim">{advice}</span>
          </p>
        ))}
      </div>
    </section>
  );
}
