package paneproof;

import java.awt.Component;
import javax.swing.JPopupMenu;
import javax.swing.Popup;
import javax.swing.PopupFactory;

/** Gives every menu and drop-down list a window of its own, as Swing does for those that leave their frame. */
final class Popups extends PopupFactory {
  /** A factory that the app has set is left in place. */
  static void install() {
    if (getSharedInstance().getClass() == PopupFactory.class) setSharedInstance(new Popups());
  }

  @Override
  public Popup getPopup(Component owner, Component contents, int x, int y) {
    if (contents instanceof JPopupMenu) return getPopup(owner, contents, x, y, true);
    return super.getPopup(owner, contents, x, y);
  }
}
