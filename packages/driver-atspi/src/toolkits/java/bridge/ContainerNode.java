package paneproof;

import java.awt.Component;
import java.awt.Point;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.swing.JTabbedPane;
import javax.swing.JTable;

/** A list, tree, table or tabbed pane. */
final class ContainerNode extends ComponentNode {
  private final Items items;

  ContainerNode(Nodes nodes, Component component, Items items) {
    super(nodes, component);
    this.items = items;
  }

  @Override
  Items items() {
    return items;
  }

  /** Swing names a tabbed pane after its current tab. */
  @Override
  String name() {
    String name = super.name();
    int tab = component instanceof JTabbedPane pane ? pane.getSelectedIndex() : -1;
    return tab >= 0 && name.equals(items.name(tab, 0)) ? "" : name;
  }

  /** The widget in which a cell is being edited is no child of the table, whose children are its cells. */
  @Override
  Map<String, String> attributes() {
    Map<String, String> attributes = new HashMap<>(super.attributes());
    if (component instanceof JTable table && table.isEditing())
      attributes.put("editor", nodes.pathOf(table.getEditorComponent()));
    return attributes;
  }

  @Override
  boolean managesDescendants() {
    return !(component instanceof JTabbedPane);
  }

  @Override
  int childCount() {
    return (int) Math.min(Integer.MAX_VALUE, (long) items.rows() * items.columns());
  }

  @Override
  Node child(int index) {
    return index < 0 || index >= childCount() ? null : items.item(index / items.columns(), index % items.columns());
  }

  @Override
  List<Node> children() {
    List<Node> children = new ArrayList<>();
    for (int index = 0; index < childCount(); index++) children.add(child(index));
    return children;
  }

  @Override
  Node childAt(Point onScreen) {
    if (!component.isShowing()) return null;
    Point corner = component.getLocationOnScreen();
    return items.at(new Point(onScreen.x - corner.x, onScreen.y - corner.y));
  }

  @Override
  Rectangle bounds() {
    return onScreen(component, items.area());
  }

  @Override
  Runnable scrollIntoView() {
    return () -> reveal(component, items.area());
  }

  @Override
  List<Action> actions() {
    return List.of();
  }
}
