import { openDesktop } from 'paneproof';
import { CORE, expect, failureOf, test } from '../../conformance/suite.ts';

const script = `Add-Type -AssemblyName System.Windows.Forms
Add-Type 'public static class Fault {
  public static void Raise() {
    var thread = new System.Threading.Thread(() => throw new System.InvalidOperationException("last words"));
    thread.Start();
    thread.Join();
  }
}'
$form = [Windows.Forms.Form]::new()
$form.add_FormClosing({ [Fault]::Raise() })
[Windows.Forms.Application]::Run($form)`;

test('an unhandled exception on quitting is a crash', CORE, async () => {
  await using desktop = await openDesktop();
  const app = await desktop.launch({
    command: 'pwsh',
    args: ['-NoProfile', '-STA', '-Command', script],
    timeout: 60_000,
  });

  expect(await failureOf(app.close())).toMatchObject({
    code: 'APP_EXITED',
    message: expect.stringMatching(/crashed with exception 0xE0434352.*last words/s),
  });
});
