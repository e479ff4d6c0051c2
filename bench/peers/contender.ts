/** The work that every tool is given, and the loop that serves it to the benchmark. contender.py does the same for Python. */
import { createInterface } from 'node:readline';

export type Kind = 'button' | 'link' | 'text';

/** A button or check box, as every tool can describe it. The size is absent for one that is not on screen. */
export interface Control {
  name: string;
  enabled: boolean;
  /** Only a check box is, since the tools differ on a toggle button. */
  checked: boolean;
  size?: [width: number, height: number];
}

/** Each uses its tool's public API in the quickest way that we found. */
export interface Tool {
  attach(pid: number): Promise<void>;
  /** Reads every element's role, name, states and bounds. What it returns is called after the clock has stopped. */
  tree(): Promise<() => Control[]>;
  /** How many elements match. */
  findAll(kind: Kind, name: string): Promise<number>;
  /** Whether one matches. It need not look further. */
  findFirst(kind: Kind, name: string): Promise<boolean>;
  /** Invokes the first such button, and waits for the first such text. */
  clickAndSee(button: string, text: string): Promise<boolean>;
  waitFor(kind: Kind, name: string): Promise<boolean>;
}

export type Work = keyof Tool | 'wholeTree';

export interface Reply {
  answer?: unknown;
  error?: string;
  milliseconds: number;
  /** The monotonic clock when the work ended, in milliseconds. All processes share it. */
  endedAt: number;
}

export const monotonic = (): number => Number(process.hrtime.bigint()) / 1e6;

/** Answers each line of standard input, `[work, ...arguments]`, with one line. */
export async function serve(tool: Tool & { wholeTree?: Tool['tree'] }): Promise<void> {
  for await (const line of createInterface({ input: process.stdin })) {
    const [work, ...args] = JSON.parse(line) as [Work, ...unknown[]];
    const start = monotonic();
    const outcome = await (tool[work] as (...args: unknown[]) => Promise<unknown>)(...args).then(
      (answer) => ({ answer, error: undefined }),
      (error: unknown) => ({ answer: undefined, error: String(error) }),
    );
    const endedAt = monotonic();
    const answer = typeof outcome.answer === 'function' ? outcome.answer() : outcome.answer;
    console.log(JSON.stringify({ ...outcome, answer, milliseconds: endedAt - start, endedAt } satisfies Reply));
  }
}
