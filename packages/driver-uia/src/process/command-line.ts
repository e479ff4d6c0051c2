import { invalid } from '@paneproof/model';

/** Arguments as one line that the C runtime, and so nearly every program, splits into the same arguments. */
export function joinArguments(args: readonly string[]): string {
  return args.map((argument) => (/^[^\s"]+$/.test(argument) ? argument : quote(argument))).join(' ');
}

/** Backslashes are special only before a quotation mark, which includes the closing one. */
function quote(argument: string): string {
  return `"${argument.replace(/(\\*)"/g, '$1$1\\"').replace(/(\\+)$/, '$1$1')}"`;
}

/** What to hand to CreateProcess. A batch file runs in `shell`, which reads its line by other rules. */
export function commandLineOf(file: string, args: readonly string[], shell: string): { program: string; line: string } {
  if (!/\.(bat|cmd)$/i.test(file))
    return { program: file, line: [`"${file}"`, joinArguments(args)].join(' ').trimEnd() };
  // Inside quotation marks cmd.exe takes everything as it is, except for these, which no escape makes safe.
  const unsafe = [file, ...args].find((word) => /["%\r\n]/.test(word));
  if (unsafe !== undefined) {
    throw invalid(
      `${JSON.stringify(unsafe)} cannot be passed to a batch file: cmd.exe would act on its quotation mark, percent sign or line break. Launch the program that the batch file starts, or pass the value in env.`,
    );
  }
  const words = [file, ...args].map((word) => (/^[\w.:/\\-]+$/.test(word) ? word : quote(word)));
  return { program: shell, line: `"${shell}" /d /v:off /s /c "${words.join(' ')}"` };
}
