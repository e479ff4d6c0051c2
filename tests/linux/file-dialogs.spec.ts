import { expect, failureOf, test } from '../conformance/suite.ts';
import { gtk3App, linesOf, qtApp, swingApp } from '../inline-apps.ts';

const TELL = `import os
def tell(paths): print(','.join(os.path.relpath(path, os.environ['HOME']) for path in sorted(paths) if path))`;

const APPS = {
  Qt: qtApp(`${TELL}
add(QPushButton('Files', clicked=lambda: tell(QFileDialog.getOpenFileNames(window)[0])))
add(QPushButton('File', clicked=lambda: tell([QFileDialog.getOpenFileName(window)[0]])))
add(QPushButton('Folder', clicked=lambda: tell([QFileDialog.getExistingDirectory(window)])))`),
  'GTK 3': gtk3App(`${TELL}
def choose(button):
  name = button.get_label()
  dialog = Gtk.FileChooserNative.new('Pick', window, 2 if name == 'Folder' else 0, None, None)
  dialog.set_select_multiple(name == 'Files')
  if dialog.run() == Gtk.ResponseType.ACCEPT: tell(dialog.get_filenames())
  dialog.destroy()
for name in ['Files', 'File', 'Folder']: add(Gtk.Button(label=name)).connect('clicked', choose)`),
  'Swing @toolkits':
    swingApp(`for (String name : new String[] {"Files", "File", "Folder"}) add(new JButton(name)).addActionListener(event -> {
  JFileChooser dialog = new JFileChooser();
  dialog.setMultiSelectionEnabled(name.equals("Files"));
  if (name.equals("Folder")) dialog.setFileSelectionMode(JFileChooser.DIRECTORIES_ONLY);
  if (dialog.showOpenDialog(window) != JFileChooser.APPROVE_OPTION) return;
  java.io.File[] files = name.equals("Files") ? dialog.getSelectedFiles() : new java.io.File[] {dialog.getSelectedFile()};
  print(String.join(",", java.util.Arrays.stream(files).map(file -> file.getPath().substring(System.getenv("HOME").length() + 1)).toList()));
});`),
};

const NAMES = ['a.txt', 'b é.txt', 'photos/a.txt', 'photos/ab.txt', 'photos/b é.txt', 'trips/only/one.txt'];

for (const [toolkit, options] of Object.entries(APPS)) {
  test.describe(`the file dialog of ${toolkit}`, () => {
    const homeFiles = {
      ...('homeFiles' in options && options.homeFiles),
      ...Object.fromEntries(NAMES.map((name) => [name, ''])),
    };
    test.use({ appOptions: { ...options, homeFiles } });

    test('takes a folder, and several files', async ({ app, desktop: { home } }) => {
      await app.locator('button:Folder').click();
      await app.chooseFile(`${home}/trips`);
      await app.locator('button:Files').click();
      await app.chooseFile([`${home}/photos/a.txt`, `${home}/photos/b é.txt`]);

      await expect.poll(() => linesOf(app)).toEqual(['trips', 'photos/a.txt,photos/b é.txt']);
    });

    test('fails where it takes only one file, or the files are in two folders', async ({ app, desktop: { home } }) => {
      await app.locator('button:File').click();

      const apart = await failureOf(app.chooseFile([`${home}/a.txt`, `${home}/photos/a.txt`]));
      const two = await failureOf(app.chooseFile([`${home}/photos/a.txt`, `${home}/photos/ab.txt`]));

      expect(apart).toMatchObject({ code: 'INVALID_ARGUMENT' });
      expect(two).toMatchObject({ code: 'NO_EFFECT', message: expect.stringContaining('takes only one file') });
      expect(linesOf(app)).toEqual([]);
    });
  });
}

test("a path does not go into a field that the app has added to GTK's file dialog", async ({ desktop }) => {
  const app = await desktop.launch({
    ...gtk3App(`def choose(_):
  dialog, revision = Gtk.FileChooserDialog(title='Open', transient_for=window), Gtk.Entry(visible=True)
  dialog.add_button('Open', Gtk.ResponseType.OK).grab_default()
  dialog.set_extra_widget(revision)
  dialog.set_filename(os.environ['HOME'] + '/a.txt')
  dialog.run()
  print(os.path.basename(dialog.get_filename()), repr(revision.get_text()))
  dialog.destroy()
add(Gtk.Button(label='File')).connect('clicked', choose)`),
    homeFiles: { 'a.txt': '', 'b.txt': '' },
  });
  await app.locator('button:File').click();

  await app.chooseFile(`${desktop.home}/b.txt`);

  await expect.poll(() => linesOf(app)).toEqual(["b.txt ''"]);
});
