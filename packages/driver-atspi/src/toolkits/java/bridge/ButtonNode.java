package paneproof;

import java.awt.Component;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.swing.*;

/** A button of any kind, which to Swing includes menus and their items. */
final class ButtonNode extends ComponentNode {
  private final AbstractButton button;

  ButtonNode(Nodes nodes, AbstractButton button) {
    super(nodes, button);
    this.button = button;
  }

  @Override
  Role role() {
    if (button instanceof JCheckBoxMenuItem) return Role.CHECK_MENU_ITEM;
    if (button instanceof JRadioButtonMenuItem) return Role.RADIO_MENU_ITEM;
    return context == null ? Role.PUSH_BUTTON : super.role();
  }

  /** One that shows only an icon is called by its tooltip, as on the web. */
  @Override
  String name() {
    String name = super.name();
    return name.isBlank() ? Names.plain(button.getToolTipText()) : name;
  }

  @Override
  Set<State> states() {
    Set<State> states = super.states();
    // A menu is "selected" while it is open.
    State.CHECKED.set(states, button.isSelected() && !(button instanceof JMenu));
    State.IS_DEFAULT.set(states, button instanceof JButton push && push.isDefaultButton());
    return states;
  }

  @Override
  List<Node> children() {
    return button instanceof JMenu menu ? nodesOf(List.of(menu.getMenuComponents())) : List.of();
  }

  @Override
  Text text() {
    return null;
  }

  @Override
  List<Action> actions() {
    return List.of(new Action("click", this::click));
  }

  private void click() {
    MenuSelectionManager menus = MenuSelectionManager.defaultManager();
    if (button instanceof JMenu menu) {
      menus.setSelectedPath(pathTo(menu.getPopupMenu()));
      return;
    }
    if (button instanceof JMenuItem) menus.clearSelectedPath();
    button.doClick(0);
  }

  private static MenuElement[] pathTo(JPopupMenu popup) {
    List<MenuElement> path = new ArrayList<>();
    for (Component up = popup; up instanceof MenuElement element; ) {
      path.add(0, element);
      up = up instanceof JPopupMenu menu ? menu.getInvoker() : up.getParent();
    }
    return path.toArray(new MenuElement[0]);
  }

  @Override
  String keyBinding() {
    KeyStroke shortcut = button instanceof JMenuItem item && !(item instanceof JMenu) ? item.getAccelerator() : null;
    boolean isInMenu = button.getParent() instanceof JPopupMenu;
    String mnemonic = chord(button.getMnemonic(), isInMenu ? 0 : InputEvent.ALT_DOWN_MASK);
    return mnemonic + ";;" + (shortcut == null ? "" : chord(shortcut.getKeyCode(), shortcut.getModifiers()));
  }

  private static String chord(int key, int modifiers) {
    if (key == KeyEvent.VK_UNDEFINED) return "";
    return ((modifiers & InputEvent.CTRL_DOWN_MASK) == 0 ? "" : "<Control>")
        + ((modifiers & InputEvent.ALT_DOWN_MASK) == 0 ? "" : "<Alt>")
        + ((modifiers & InputEvent.SHIFT_DOWN_MASK) == 0 ? "" : "<Shift>")
        + ((modifiers & InputEvent.META_DOWN_MASK) == 0 ? "" : "<Meta>")
        + KeyEvent.getKeyText(key).replace(" ", "");
  }
}
