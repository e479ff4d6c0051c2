import type { LaunchOptions } from 'paneproof';
import { type Form, fixture } from './form.ts';

/**
 * Under Wine, tests/windows/run.ts compiles the form and picks the version of .NET. Windows has PowerShell, and with it
 * .NET Framework and its C# compiler.
 */
function launcher(toolkit: string, ...always: string[]) {
  const assembly = process.env[`PANEPROOF_${toolkit.toUpperCase()}_FORM`];
  const script = ['-NoProfile', '-STA', '-ExecutionPolicy', 'Bypass', '-File', fixture(`${toolkit}/form.ps1`)];
  return (...args: string[]): LaunchOptions =>
    assembly
      ? { command: 'dotnet', args: [assembly, ...always, ...args] }
      : { command: 'powershell.exe', args: [...script, ...always, ...args] };
}

export const winForms: Form = {
  name: 'WinForms',
  launch: launcher('winforms'),
  limits: ['closed menus', 'toggle buttons', 'typed text', 'tree deselecting', 'slow rows'],
  stateful: true,
};

const launchLegacy = launcher('winforms', '--legacy-accessibility');

/** Only .NET Framework has that mode. On later versions the mock hides what it lacks. */
export const legacyWinForms: Form = {
  ...winForms,
  name: 'Legacy WinForms',
  limits: [...winForms.limits, 'row counts'],
  launch: (...args) => ({ ...launchLegacy(...args), env: { UIA_MOCK_MSAA_ONLY: '1' } }),
};

export const wpf: Form = {
  name: 'WPF',
  launch: launcher('wpf'),
  hasNoPlaceholder: true,
  limits: ['closed menus', 'typed text', 'background setters', 'far rows', 'shortcuts', 'password events'],
  stateful: true,
};
