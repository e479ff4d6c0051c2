import { execFileSync } from 'node:child_process';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { LaunchOptions } from 'paneproof';
import { account, BRIEFLY, expect, expectAccount, expectLatest, failureOf, test } from '../conformance/suite.ts';
import { swing } from '../fixtures.ts';
import { swingClasses } from '../forms/swing.ts';

const WRAPPER = 'org.GNOME.Accessibility.AtkWrapper';
const NO_BUS = { AT_SPI_BUS_ADDRESS: 'unix:path=/nonexistent' };

/** The form, with these options for the JVM. */
function formWith(options: string[], ...args: string[]): LaunchOptions {
  const form = swing.launch(...args);
  return { ...form, args: [...options, ...(form.args ?? [])] };
}

/** A program of one source file, which the JVM compiles as it starts. */
async function program(name: string, source: string): Promise<LaunchOptions> {
  const file = test.info().outputPath(`${name}.java`);
  await writeFile(file, `import java.awt.*; import javax.swing.*;\n${source}`);
  return { command: 'java', args: ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', file] };
}

test('a jar that a script starts has a tree', { tag: '@core' }, async ({ desktop }, testInfo) => {
  const jar = testInfo.outputPath('order form.jar');
  execFileSync('jar', ['--create', '--file', jar, '--main-class', 'OrderForm', '-C', swingClasses() ?? '', '.']);
  const app = await desktop.launch({ command: 'sh', args: ['-c', 'java -jar "$0" &', jar] });

  await app.locator('#submitButton').click();

  await expectAccount(app).toEqual(['click Submit']);
});

test("a JVM takes the private home folder, and keeps the user's own options", async ({ desktop }) => {
  const home = test.info().outputPath(`Ada's "home"`);
  await mkdir(home);
  const show = async (env: LaunchOptions['env']) => {
    const app = await desktop.launch({ ...formWith(['-XshowSettings:properties']), env });
    await expect(app.locator('button:Submit')).toBeVisible();
    return app.output().stderr;
  };

  expect(await show({})).toContain(`user.home = ${desktop.home}\n`);
  const own = await show({ HOME: home, JAVA_TOOL_OPTIONS: '-Djava.io.tmpdir=/var/tmp', JDK_JAVA_OPTIONS: '-Dmine=1' });
  for (const line of [`user.home = ${home}`, 'java.io.tmpdir = /var/tmp', 'mine = 1'])
    expect(own).toContain(`${line}\n`);
});

test('a cell that is drawn as a password field does not give its value', async ({ desktop }) => {
  const source = `class Logins { public static void main(String[] args) {
    JTable table = new JTable(new Object[][] {{"ada", "hunter22"}}, new Object[] {"User", "Password"});
    table.getColumn("Password").setCellRenderer((t, value, s, f, r, c) -> new JPasswordField((String) value));
    JFrame frame = new JFrame("Logins");
    frame.add(new JScrollPane(table));
    frame.pack();
    frame.setVisible(true);
  } }`;
  const app = await desktop.launch(await program('Logins', source));

  await expect(app.locator('cell')).toHaveText(['ada', '•••']);
  expect(JSON.stringify(await app.tree())).not.toContain('hunter22');
});

test('a JVM without a screen runs as ever', async ({ desktop }) => {
  const { args = [] } = await program(
    'Headless',
    `class Headless { public static void main(String[] args) {
      Toolkit.getDefaultToolkit();
      System.out.print(new JButton("done").getText());
    } }`,
  );
  const script = 'java -Djava.awt.headless=true "$@" > "$HOME/out"; echo " $?" >> "$HOME/out"; exec python3 -c "$0"';
  const window =
    "import gi; gi.require_version('Gtk', '3.0'); from gi.repository import Gtk; Gtk.Window().show(); Gtk.main()";
  await desktop.launch({ command: 'sh', args: ['-c', script.replace('python3', '/usr/bin/python3'), window, ...args] });

  expect(await readFile(path.join(desktop.home, 'out'), 'utf8')).toBe('done 0\n');
});

test('a JVM that can load neither bridge still runs, and a lookup gives the remedy', async ({ desktop }) => {
  // The wrapper needs the module java.management.
  const app = await desktop.launch({ ...formWith(['--limit-modules', 'java.desktop']), env: NO_BUS });

  const error = await failureOf(app.locator('button:Submit').click(BRIEFLY));
  expect(error.code).toBe('ACCESSIBILITY_OFF');
  expect(error.message).toMatch(/Java 17 or later.*libatk-wrapper-java-jni/);
  await app.window().pressSequentially('Ada');
  await expectLatest(app, 'Name').toBe('change Name "Ada"');
});

test('a sandbox that hides the bridge is named as the cause, and the advice works', async ({ desktop }) => {
  const { args = [] } = swing.launch();
  // To the JVM this is the same as a sandbox, and it needs no rights.
  const sandboxed = { command: 'sh', args: ['-c', 'rm -r "$HOME/../java" && exec java "$@"', 'sh', ...args] };

  expect(await failureOf(desktop.launch(sandboxed))).toMatchObject({
    code: 'LAUNCH_FAILED',
    message: expect.stringMatching(/as in a sandbox.*assistive_technologies=/),
  });
  const env = { JAVA_TOOL_OPTIONS: '-Djavax.accessibility.assistive_technologies=' };
  expect(await (await desktop.launch({ ...sandboxed, env })).windows()).toHaveLength(1);
});

test('a script that drops the options is told to keep them', async ({ desktop }) => {
  const { args = [] } = swing.launch();
  const app = await desktop.launch({ command: 'env', args: ['-u', 'JAVA_TOOL_OPTIONS', 'java', ...args] });

  expect(await failureOf(app.locator('button:Submit').click(BRIEFLY))).toMatchObject({
    code: 'ACCESSIBILITY_OFF',
    message: expect.stringContaining('keep JAVA_TOOL_OPTIONS'),
  });
});

test('a blocked event thread passes no assertion, though the JVM runs on', async ({ desktop }) => {
  const app = await desktop.launch(swing.launch('--freeze'));
  await app.locator('button:Freeze').click();
  await expectLatest(app, 'Freeze').toBe('frozen Freeze');

  await expect(expect(app.locator('button:Submit')).toBeVisible(BRIEFLY)).rejects.toThrow('is not responding');
  await expect(expect(app.locator('button:Nothing')).toBeHidden(BRIEFLY)).rejects.toThrow('is not responding');
  await expect(expect(app.window()).toHaveTitle('Order form', BRIEFLY)).rejects.toThrow('is not responding');
});

test('custom widgets, markup and models of other classes are read and set, and the app can end', async ({
  desktop,
}) => {
  const app = await desktop.launch(
    await program(
      'Custom',
      `class Custom { public static void main(String[] args) { SwingUtilities.invokeLater(() -> {
        JFrame frame = new JFrame("Custom");
        JComponent opaque = new JComponent() {};
        opaque.setLayout(new FlowLayout());
        JButton print = new JButton(UIManager.getIcon("FileView.floppyDriveIcon"));
        print.setToolTipText("Print");
        JSpinner count = new JSpinner(new SpinnerNumberModel(Long.valueOf(1), null, null, Long.valueOf(1)));
        JComboBox<String> font = new JComboBox<>(new String[] {"Serif"});
        font.setEditable(true);
        JTable table = new JTable(new Object[][] {{false}}, new String[] {"Paid"}) {
          public Class<?> getColumnClass(int column) { return Boolean.class; }
        };
        print.addActionListener(event -> {
          System.out.print((Long) count.getValue() + " " + font.getSelectedItem() + " " + table.getValueAt(0, 0));
          frame.dispose();
        });
        JLabel total = new JLabel("<html><b>Total</b><br>3 &amp; 4");
        for (JComponent part : new JComponent[] {total, count, font, table, print}) opaque.add(part);
        frame.add(opaque);
        frame.pack();
        frame.setVisible(true);
      }); } }`,
    ),
  );
  await expect(app.locator('text:Total 3 & 4')).toBeVisible();
  await app.locator('spinbutton').fill('7');
  await app.locator('combobox').fill('Mono');
  await app.locator('combobox').press('Enter');
  await app.locator('table').cell(0, 0).check();
  await app.locator('button[class="JButton"]:Print').click();

  expect(await app.waitForExit()).toEqual({ code: 0, signal: null });
  expect(app.output().stdout).toBe('7 Mono true');
});

test('a glass pane holds up a click only while it listens for the mouse', async ({ desktop }) => {
  const app = await desktop.launch(
    await program(
      'Busy',
      `public class Busy { public static void main(String[] args) { SwingUtilities.invokeLater(() -> {
        JFrame frame = new JFrame(); JButton save = new JButton("Save");
        save.addActionListener(event -> frame.getGlassPane().addMouseListener(new java.awt.event.MouseAdapter() {}));
        frame.add(save); frame.getGlassPane().setVisible(true); frame.pack(); frame.setVisible(true);
      }); } }`,
    ),
  );

  await app.locator('button:Save').click();

  expect((await failureOf(app.locator('button:Save').click({ timeout: 2000 }))).message).toContain('is covered by');
});

test("a text with an emoji is read whole through GNOME's wrapper", async ({ desktop }) => {
  const { command, args = [] } = await program(
    'Note',
    `public class Note { public static void main(String[] args) { SwingUtilities.invokeLater(() -> {
      JFrame frame = new JFrame(); frame.add(new JTextField("Hi \\uD83D\\uDE00!")); frame.pack(); frame.setVisible(true);
    }); } }`,
  );
  const app = await desktop.launch({
    command,
    args: [`-Djavax.accessibility.assistive_technologies=${WRAPPER}`, ...args],
  });

  await expect(app.locator('textbox')).toHaveValue('Hi 😀!');
});

test.describe("through GNOME's wrapper", () => {
  test.use({
    appOptions: formWith([`-Djavax.accessibility.assistive_technologies=${WRAPPER}`], '--rows', '3'),
    desktopOptions: { scale: 2, size: { width: 2400, height: 1400 } },
  });

  test('entering an emoji is refused, and nothing is sent', async ({ app }) => {
    const name = app.locator('textbox:Name');

    for (const enter of [() => name.fill('Zoë 😀'), () => name.pressSequentially('Zoë 😀')])
      expect(await failureOf(enter())).toMatchObject({
        code: 'NOT_SUPPORTED',
        message: expect.stringMatching(/emoji/),
      });

    await expect(name).toHaveValue('');
  });

  test('the usual controls can be driven, at scale 2', async ({ app }) => {
    await app.locator('textbox:Name').fill('Ada');
    await app.locator('checkbox:Remember me').check();
    await app.locator('combobox').selectOption('Blue');
    await app.locator('listitem:Cherry').click();
    await app.locator('treeitem:Music').click();
    await app.locator('table:People').cell(1, 0).click();
    await app.locator('slider:Volume').fill('25');
    await app.selectMenu(['File', 'Export', 'As text']);
    // A menu that does not fit gets a window of its own.
    await app.window().resize({ width: 600, height: 200 });
    // Swing closes its menus when it hears of the new size, and the wrapper cannot tell when that is.
    await expect(app.locator('button:Crash')).toBeInViewport();
    await app.selectMenu(['File', 'Export', 'As image']);

    await expectLatest(app, 'As image').toBe('click As image');
    expect(account(app)).toEqual(
      expect.arrayContaining([
        'change Name "Ada"',
        'change Remember me true',
        'change Colour "Blue"',
        'change Fruit "Cherry"',
        'change Folders "Music"',
        'change People 1',
        'change Volume 25',
        'click As text',
      ]),
    );
  });
});
