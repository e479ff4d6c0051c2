/** Small scripted windows, whose data classes have no namespace and whose controls are all bound. */
import { expect, test } from 'paneproof/playwright';
import { failureOf } from '../../conformance/suite.ts';

const powershell = (script: string) => ({
  command: 'pwsh',
  args: ['-NoProfile', '-STA', '-Command', script],
  timeout: 60_000,
});
const semantic = { input: 'semantic' } as const;

test.describe('WinForms', () => {
  test.use({
    appOptions: powershell(`Add-Type -AssemblyName System.Windows.Forms
Add-Type 'public class Order {
  public int Count { get; set; }
  public decimal Seats { get => 0; set => System.Console.Write("Seats " + value + ";"); }
  public bool Express { get => false; set => System.Console.Write("Express " + value + ";"); }
  public string City { get => "Oslo"; set => System.Console.Write("City " + value + ";"); }
}'
$order, $form = [Order]::new(), [Windows.Forms.Form]::new()
foreach ($row in 'TextBox Count Text', 'NumericUpDown Seats Value', 'ComboBox City Text', 'CheckBox Express Checked', 'Button Save') {
  $kind, $name, $property = -split $row
  $control = New-Object "Windows.Forms.$kind" -Property @{ Name = $name; Top = 30 * $form.Controls.Count }
  if ($property) { [void]$control.DataBindings.Add($property, $order, $name, $true) }
  $form.Controls.Add($control)
}
$form.Controls['City'].Items.AddRange(@('Oslo', 'Paris'))
[Windows.Forms.Application]::Run($form)`),
  });

  test('each of several fills of one control reaches its binding', async ({ app }) => {
    for (const seats of ['42', '43', '44']) await app.locator('#Seats').fill(seats, semantic);

    await expect.poll(() => app.output().stdout).toBe('Seats 42;Seats 43;Seats 44;');
  });

  for (const place of ['active', 'background']) {
    test.describe(`in the ${place} window`, () => {
      test.use({ desktopOptions: { allowFocus: place === 'active' } });

      test('while one field is not valid, setters on the others are refused', async ({ app, desktop }) => {
        await app.locator('#Count').waitFor();
        const front = place === 'active' ? app : await desktop.launch({ command: 'notepad' });
        await expect.poll(async () => (await desktop.foreground())?.pid).toBe(front.pid);
        await app.locator('#Count').fill('many', semantic);

        const refusal = { code: 'NO_EFFECT', message: expect.stringContaining('keeps the focus') };
        expect(await failureOf(app.locator('#Seats').fill('7', semantic))).toMatchObject(refusal);
        expect(await failureOf(app.locator('#City').selectOption('Paris', semantic))).toMatchObject(refusal);
        expect(await failureOf(app.locator('#Express').check(semantic))).toMatchObject(refusal);

        await app.locator('#Count').fill('2', semantic);
        await app.locator('#Seats').fill('8', semantic);
        await app.locator('#City').selectOption('Paris', semantic);
        await app.locator('#Express').check(semantic);
        await expect.poll(() => app.output().stdout).toBe('Seats 8;City Paris;Express True;');
      });
    });
  }
});

test.describe('WPF', () => {
  test.use({
    // PowerShell 7.5 crashes when a thread that has run WPF ends: https://github.com/dotnet/wpf/issues/11785
    appOptions: {
      ignoreCrashOnClose: true,
      ...powershell(`Add-Type -AssemblyName PresentationFramework
class Person { [string]$Name }
$people = [Person[]](@{ Name = 'Ada' }, @{ Name = 'Grace' })
$box = [Windows.Controls.ComboBox]@{ ItemsSource = $people; DisplayMemberPath = 'Name'; SelectedIndex = 0; Height = 24 }
$box.add_SelectionChanged({ [Console]::Write($box.SelectedItem.Name) })
[Windows.Application]::new().Run([Windows.Window]@{ Title = 'People'; Content = $box; Width = 300; Height = 200 })`),
    },
  });

  test("a type's name of one word does not pass for what an item shows", async ({ app }) => {
    const box = app.locator('combobox');
    expect(await failureOf(box.inputValue())).toMatchObject({ code: 'NOT_SUPPORTED' });

    expect(await box.selectOption('Grace')).toEqual(['Grace']);

    await expect(box).toHaveValue('Grace');
    expect(app.output().stdout).toBe('Grace');
  });
});

test('fill keeps its text in a search box that shows a popup, and clears itself on Escape', async ({ desktop }) => {
  const app = await desktop.launch({
    ignoreCrashOnClose: true,
    ...powershell(`Add-Type -AssemblyName PresentationFramework
$box = [Windows.Controls.TextBox]@{ Height = 24 }
$hint = [Windows.Controls.Primitives.Popup]@{ Child = [Windows.Controls.TextBlock]@{ Text = 'Hint' }; PlacementTarget = $box }
$box.add_TextChanged({ $hint.IsOpen = $true })
$box.add_PreviewKeyDown({ if ($_.Key -eq 'Escape') { $box.Clear() } })
[Windows.Application]::new().Run([Windows.Window]@{ Content = $box; Width = 300; Height = 200 })`),
  });

  await app.locator('textbox').fill('Rivet');

  await expect(app.locator('text:Hint')).toBeVisible();
  await expect(app.locator('textbox')).toHaveValue('Rivet');
});
