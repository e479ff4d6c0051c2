package paneproof;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import javax.accessibility.AccessibleRole;

/** AT-SPI's roles with their numbers. Most have the name that Java's have. */
enum Role {
  ALERT(2), CANVAS(6), CHECK_BOX(7), CHECK_MENU_ITEM(8), COLOR_CHOOSER(9), COLUMN_HEADER(10), COMBO_BOX(11),
  DATE_EDITOR(12), DESKTOP_ICON(13), DESKTOP_PANE(14), DIALOG(16), FILE_CHOOSER(19), FILLER(20), FONT_CHOOSER(22), FRAME(23), ICON(26),
  INTERNAL_FRAME(28), LABEL(29), LAYERED_PANE(30), LIST(31), LIST_ITEM(32), MENU(33), MENU_BAR(34), MENU_ITEM(35),
  OPTION_PANE(36), PAGE_TAB(37), PAGE_TAB_LIST(38), PANEL(39), PASSWORD_TEXT(40), POPUP_MENU(41), PROGRESS_BAR(42),
  PUSH_BUTTON(43), RADIO_BUTTON(44), RADIO_MENU_ITEM(45), ROOT_PANE(46), ROW_HEADER(47), SCROLL_BAR(48),
  SCROLL_PANE(49), SEPARATOR(50), SLIDER(51), SPIN_BUTTON(52), SPLIT_PANE(53), STATUS_BAR(54), TABLE(55),
  TABLE_CELL(56), TABLE_COLUMN_HEADER(57), TEXT(61), TOGGLE_BUTTON(62), TOOL_BAR(63), TOOL_TIP(64), TREE(65),
  VIEWPORT(68), WINDOW(69), PARAGRAPH(73), APPLICATION(75), LINK(88), TREE_ITEM(91);

  private static final Map<AccessibleRole, Role> KNOWN = new HashMap<>(Map.of(
      AccessibleRole.SPIN_BOX, SPIN_BUTTON,
      AccessibleRole.HYPERLINK, LINK,
      AccessibleRole.STATUS_BAR, STATUS_BAR,
      AccessibleRole.COLOR_CHOOSER, COLOR_CHOOSER,
      AccessibleRole.DATE_EDITOR, DATE_EDITOR,
      AccessibleRole.FONT_CHOOSER, FONT_CHOOSER));

  final int number;

  Role(int number) {
    this.number = number;
  }

  static Role of(AccessibleRole role) {
    return role == null ? PANEL : KNOWN.computeIfAbsent(role, Role::byName);
  }

  private static Role byName(AccessibleRole role) {
    String name = role.toDisplayString(Locale.US).replace(' ', '_');
    for (Role known : values()) if (known.name().equalsIgnoreCase(name)) return known;
    return PANEL;
  }
}
