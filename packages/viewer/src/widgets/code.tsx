/** Source text and error messages, in colour. */
import type { ComponentChild } from 'preact';
import { CopyButton } from './buttons.js';
import { withoutColor } from './format.js';

const KEYWORDS =
  'async await catch const else export finally for from function if import let new of return throw try while';
/** Enough for the few lines of a test that are shown, which a parser could not take apart from their file anyway. */
const TOKEN = new RegExp(
  [
    String.raw`(?<comment>(?<!\S)\/\/.*|\/\*.*?\*\/)`,
    String.raw`(?<string>(?<quote>['"\x60])(?:\\.|(?!\k<quote>)[^\\])*\k<quote>)`,
    String.raw`(?<keyword>(?<![.\w])(?:${KEYWORDS.replaceAll(' ', '|')})\b)`,
  ].join('|'),
  'g',
);
const LONGEST_COLOURED = 500;
const FRAME_LINE = /^([> ] +\d* \|)(.*)$/;

export function Code({ line }: { line: string }) {
  const parts: ComponentChild[] = [];
  let end = 0;
  for (const match of line.length > LONGEST_COLOURED ? [] : line.matchAll(TOKEN)) {
    const kind = ['comment', 'string', 'keyword'].find((name) => match.groups?.[name]);
    parts.push(line.slice(end, match.index), <span class={`code-${kind}`}>{match[0]}</span>);
    end = match.index + match[0].length;
  }
  return <>{[...parts, line.slice(end)]}</>;
}

function toneOf(line: string, index: number): string {
  if (index === 0) return 'headline';
  if (/^\s+at .*(:\d+\)?|>\))$/.test(line)) return 'dim';
  if (/^(Expected\b[\w ]*:|- )/.test(line)) return 'expected';
  return /^(Received\b[\w ]*:|\+ )/.test(line) ? 'received' : '';
}

/** A message, which may hold a code frame, a comparison and a stack. */
export function Message({ text }: { text: string }) {
  return (
    <pre>
      {text.split('\n').map((line, index) => {
        const [, gutter, code = ''] = FRAME_LINE.exec(line) ?? [];
        if (gutter === undefined)
          return (
            <span key={index} class={`line ${toneOf(line, index)}`}>
              {`${line}\n`}
            </span>
          );
        return (
          <span key={index} class={gutter.startsWith('>') ? 'line marked' : 'line'}>
            <span class="dim">{gutter}</span>
            <Code line={code} />
            {'\n'}
          </span>
        );
      })}
    </pre>
  );
}

export function ErrorBox({ message }: { message: string }) {
  const text = withoutColor(message).trim();
  return (
    <div class="error-box">
      <Message text={text} />
      <CopyButton text={text} what="the error" />
    </div>
  );
}
