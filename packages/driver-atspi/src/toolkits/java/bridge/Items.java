package paneproof;

import java.awt.Component;
import java.awt.Point;
import java.awt.Rectangle;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.swing.*;

/** What a widget draws in rows, by position. Points and areas are the widget's own. */
abstract class Items {
  /** The row of a table's headers. */
  static final int HEADER = -1;

  final Nodes nodes;
  final JComponent widget;

  Items(Nodes nodes, JComponent widget) {
    this.nodes = nodes;
    this.widget = widget;
  }

  /** Null for a widget without items. */
  static Items of(Nodes nodes, Component component) {
    if (component instanceof JList<?> list) return new ListItems<>(nodes, list);
    if (component instanceof JTree tree) return new TreeItems(nodes, tree);
    if (component instanceof JTable table) return new TableItems(nodes, table);
    return component instanceof JTabbedPane pane ? new TabItems(nodes, pane) : null;
  }

  abstract int rows();

  abstract Role role(int row);

  abstract String name(int row, int column);

  abstract Rectangle bounds(int row, int column);

  abstract Node at(Point point);

  abstract int[] selectedRows();

  abstract boolean isSelected(int row, int column);

  /** Adds the row to the selection, if that can hold several. */
  abstract void select(int row);

  abstract void deselect(int row);

  /** Whether keys go to this item while the widget has the focus. */
  abstract boolean isCurrent(int row, int column);

  abstract void makeCurrent(int row, int column);

  void clearSelection() {
    for (int row : selectedRows()) deselect(row);
  }

  /** Whether it is reached through the Table interface, and else through Selection. */
  boolean isTable() {
    return false;
  }

  int columns() {
    return 1;
  }

  boolean hasHeader() {
    return false;
  }

  /** Differs once another item has moved into this row. */
  int identity(int row) {
    return 0;
  }

  void addStates(int row, int column, Set<State> states) {}

  List<Node.Action> actions(int row, int column) {
    return List.of();
  }

  Map<String, String> attributes(int row) {
    return Map.of();
  }

  List<Node> children(int row) {
    return List.of();
  }

  /** The widget is as long as all its rows; to the user it is what its viewport shows. */
  Rectangle area() {
    return widget.getParent() instanceof JViewport viewport ? viewport.getViewRect() : new Rectangle(widget.getSize());
  }

  /** Null where there is none. */
  final Node item(int row, int column) {
    boolean hasRow = row == HEADER ? hasHeader() : row >= 0 && row < rows();
    return hasRow && column >= 0 && column < columns() ? new ItemNode(this, row, column) : null;
  }

  /** Only the usual model can move its lead without selecting. */
  static void moveLead(ListSelectionModel model, int index) {
    if (model instanceof DefaultListSelectionModel usual) usual.moveLeadSelectionIndex(index);
    else model.setSelectionInterval(index, index);
  }
}
