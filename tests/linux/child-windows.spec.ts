/** Windows and docks inside a window. */
import { expect, test } from '../conformance/suite.ts';
import { linesOf, qtApp, swingApp } from '../inline-apps.ts';

const APPS = {
  Qt: qtApp(`class Child(QMdiSubWindow):
  def closeEvent(self, event): print('closed', self.windowTitle())
area = add(QMdiArea())
for at, name in [(10, 'Invoices'), (40, 'Customers')]:
  child = Child(windowTitle=name)
  child.setWidget(QPushButton('Post', clicked=lambda _, name=name: print(name)))
  area.addSubWindow(child).setGeometry(at, at, 320, 220)
window.resize(600, 400)`),
  'Swing @toolkits': swingApp(`JDesktopPane area = add(new JDesktopPane());
for (String name : new String[] {"Customers", "Invoices"}) {
  JInternalFrame child = new JInternalFrame(name, true, true) { public void dispose() { Test.print("closed " + name); super.dispose(); } };
  ((JButton) child.add(new JButton("Post"))).addActionListener(event -> print(name));
  child.setBounds(name.equals("Invoices") ? 10 : 40, name.equals("Invoices") ? 10 : 40, 320, 220);
  area.add(child).setVisible(true);
}`),
};

for (const [toolkit, options] of Object.entries(APPS)) {
  test(`a click raises the child window that it is for, in ${toolkit}`, async ({ desktop }) => {
    const app = await desktop.launch(options);
    const order = ['Customers', 'Invoices', 'Customers', 'Invoices'];

    for (const name of order) await app.locator(`group:${name} >> button:Post`).click();

    await expect.poll(() => linesOf(app)).toEqual(order);
  });

  test(`a child window is found by its title, and closed, in ${toolkit}`, async ({ desktop }) => {
    const app = await desktop.launch(options);

    await app.window('Invoices').locator('button:Post').first().click();
    await app.window('Customers').close();

    await expect(app.window('Customers')).toBeHidden();
    await expect(app.window('Invoices')).toBeVisible();
    await expect.poll(() => linesOf(app)).toEqual(['Invoices', 'closed Customers']);
  });
}

test('a Qt dock that has been floated is where its window is', async ({ desktop }) => {
  const app = await desktop.launch(
    qtApp(`window, dock = QMainWindow(), QDockWidget('Filters')
window.setCentralWidget(QTextEdit())
dock.setWidget(QPushButton('Post', clicked=lambda: print('post')))
window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, dock)`),
  );

  await app.locator('button:Float').click();
  await app.window('Filters').locator('button:Post').click();

  await expect.poll(() => linesOf(app)).toEqual(['post']);
});
