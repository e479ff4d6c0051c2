/** Tiny apps that a test writes itself, in a few lines of Python or HTML. */
import type { App, Desktop } from 'paneproof';

const python = (source: string) => ({ command: '/usr/bin/python3', args: ['-u', '-c', source] });

/** In each of these, `add(widget, name)` puts a widget below the last one, and `window` is the window. */
export const gtk3App = (body: string) =>
  python(`import ctypes, gi, os
gi.require_version('Gtk', '3.0')
from gi.repository import GLib, Gtk
window, box = Gtk.Window(title='Test'), Gtk.Box(orientation='vertical')
window.add(box)
def add(widget, name=None):
  box.add(widget)
  if name: widget.get_accessible().set_name(name)
  return widget
${body}
window.connect('destroy', Gtk.main_quit)
window.show_all()
Gtk.main()`);

export const gtk4App = (body: string) =>
  python(`import gi
gi.require_version('Gtk', '4.0')
from gi.repository import GLib, Gtk
window, box, loop = Gtk.Window(title='Test'), Gtk.Box(orientation='vertical'), GLib.MainLoop()
window.set_child(box)
def add(widget, name=None):
  box.append(widget)
  if name: widget.update_property([Gtk.AccessibleProperty.LABEL], [name])
  return widget
${body}
window.connect('close-request', lambda _: loop.quit())
window.present()
loop.run()`);

export const qtApp = (body: string) =>
  python(`from PyQt6.QtCore import *
from PyQt6.QtGui import *
from PyQt6.QtWidgets import *
app = QApplication([])
window = QWidget()
layout = QVBoxLayout(window)
def add(widget, name=None):
  layout.addWidget(widget)
  if name: widget.setAccessibleName(name)
  return widget
${body}
window.show()
app.exec()`);

export const wxApp = (body: string) =>
  python(`import wx
app = wx.App()
window = wx.Frame(None, title='Test', size=(500, 400))
panel, box = wx.Panel(window), wx.BoxSizer(wx.VERTICAL)
def add(widget):
  box.Add(widget)
  return widget
${body}
panel.SetSizer(box)
window.Show()
app.MainLoop()`);

/** The JVM compiles it as it starts. */
export const swingApp = (body: string) => ({
  command: 'sh',
  args: ['-c', 'exec java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC "$HOME/Test.java"'],
  homeFiles: {
    'Test.java': `import java.awt.*; import javax.swing.*; import javax.swing.table.*;
public class Test {
  static final JFrame window = new JFrame("Test");
  static <T extends JComponent> T add(T widget) { window.add(widget); return widget; }
  static void print(Object line) { System.out.println(line); }
  public static void main(String[] args) {
    SwingUtilities.invokeLater(() -> {
      window.setLayout(new GridLayout(0, 1));
      ${body}
      window.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
      window.setSize(600, 400);
      window.setVisible(true);
    });
  }
}`,
  },
});

export function openPage(desktop: Desktop, html: string, more: string[] = []): Promise<App> {
  const switches = ['--no-sandbox', '--disable-gpu', '--no-first-run', '--disable-background-networking'];
  return desktop.launch({
    command: 'chromium',
    args: [...switches, ...more, `--user-data-dir=${desktop.home}/profile`, `--app=file://${desktop.home}/page.html`],
    homeFiles: { 'page.html': `<!doctype html><meta charset="utf-8"><title>Test</title>${html}` },
  });
}

export const linesOf = (app: App) => app.output().stdout.split('\n').slice(0, -1);
