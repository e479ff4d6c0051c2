/** PowerShell's Out-GridView is a WPF app that was not written for these tests. */
import { expect, test } from 'paneproof/playwright';

const PARTS = `1..400 | ForEach-Object { [pscustomobject]@{
  Name = "$(('Bolt', 'Nut', 'Washer', 'Rivet')[$_ % 4]) $_"; Stock = ($_ * 37) % 401 } }`;
/**
 * When the window's thread ends, Wine releases its COM objects after .NET 9 has let go of the thread, and .NET then ends the
 * process before it can print (as in dotnet/wpf#11785). So that thread is kept running.
 */
const KEEP_THREADS = `Add-Type -AssemblyName PresentationFramework
$wpf = 'PresentationFramework', 'PresentationCore', 'WindowsBase', 'System.Xaml' | ForEach-Object { "$PSHOME/$_.dll" }
Add-Type -ReferencedAssemblies $wpf -CompilerOptions '-nowarn:1701,1702' '
using System.Windows;
public static class Threads {
  public static void Keep() => EventManager.RegisterClassHandler(typeof(Window), Window.LoadedEvent,
    new RoutedEventHandler((window, _) => ((Window)window).Closed += delegate { System.Windows.Threading.Dispatcher.Run(); }));
}'
[Threads]::Keep()`;
const SCRIPT = `${KEEP_THREADS}
$picked = ${PARTS} | Out-GridView -Title Parts -PassThru
[Console]::Out.Write(($picked | ConvertTo-Json))`;

test.use({ appOptions: { command: 'pwsh', args: ['-NoProfile', '-Command', SCRIPT], timeout: 60_000 } });

test('filters, sorts and picks a row, and PowerShell gets that row', { tag: '@core' }, async ({ app }) => {
  const table = app.locator('table');
  await expect.poll(() => table.rowCount(), { timeout: 60_000 }).toBe(400);

  await app.locator('textbox:Search').fill('Rivet', { timeout: 60_000 });
  await expect.poll(() => table.rowCount()).toBe(100);
  await table.locator('columnheader:Stock').click();
  await table.locator('columnheader:Stock').click();
  const rivets = Array.from({ length: 100 }, (_, at) => at * 4 + 3)
    .map((number) => ({ Name: `Rivet ${number}`, Stock: (number * 37) % 401 }))
    .sort((a, b) => b.Stock - a.Stock);
  await expect(table.cell(0, 'Name')).toHaveText(rivets[0].Name);
  await table.cell(70, 'Stock').click();
  await app.locator('button:OK').click();

  await expect.poll(() => app.output().stdout).toContain('}');
  expect(JSON.parse(app.output().stdout)).toEqual(rivets[70]);
});
