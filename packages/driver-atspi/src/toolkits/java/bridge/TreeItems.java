package paneproof;

import java.awt.Component;
import java.awt.Point;
import java.awt.Rectangle;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.swing.JTree;

/** The rows of a tree, which are the items that no collapsed one hides. */
final class TreeItems extends Items {
  private final JTree tree;

  TreeItems(Nodes nodes, JTree tree) {
    super(nodes, tree);
    this.tree = tree;
  }

  private Object value(int row) {
    return tree.getPathForRow(row).getLastPathComponent();
  }

  private boolean isLeaf(int row) {
    return tree.getModel().isLeaf(value(row));
  }

  @Override
  boolean isTable() {
    return true;
  }

  @Override
  int rows() {
    return tree.getRowCount();
  }

  @Override
  Role role(int row) {
    return Role.TREE_ITEM;
  }

  @Override
  int identity(int row) {
    return tree.getPathForRow(row).hashCode();
  }

  @Override
  String name(int row, int column) {
    Component drawn = tree.getCellRenderer()
        .getTreeCellRendererComponent(tree, value(row), false, tree.isExpanded(row), isLeaf(row), row, false);
    return Names.ofRendered(drawn, value(row));
  }

  @Override
  Map<String, String> attributes(int row) {
    return Map.of("level", String.valueOf(tree.getPathForRow(row).getPathCount() - (tree.isRootVisible() ? 0 : 1)));
  }

  @Override
  void addStates(int row, int column, Set<State> states) {
    State.EXPANDABLE.set(states, !isLeaf(row));
    State.EXPANDED.set(states, !isLeaf(row) && tree.isExpanded(row));
  }

  @Override
  List<Node.Action> actions(int row, int column) {
    Runnable toggle = tree.isExpanded(row) ? () -> tree.collapseRow(row) : () -> tree.expandRow(row);
    return isLeaf(row) ? List.of() : List.of(new Node.Action("expand or contract", toggle));
  }

  @Override
  Rectangle bounds(int row, int column) {
    return tree.getRowBounds(row);
  }

  @Override
  Node at(Point point) {
    return item(tree.getClosestRowForLocation(point.x, point.y), 0);
  }

  @Override
  int[] selectedRows() {
    int[] rows = tree.getSelectionRows();
    return rows == null ? new int[0] : rows;
  }

  @Override
  boolean isSelected(int row, int column) {
    return tree.isRowSelected(row);
  }

  @Override
  void select(int row) {
    tree.addSelectionRow(row);
  }

  @Override
  void deselect(int row) {
    tree.removeSelectionRow(row);
  }

  @Override
  boolean isCurrent(int row, int column) {
    return tree.getLeadSelectionRow() == row;
  }

  @Override
  void makeCurrent(int row, int column) {
    tree.setLeadSelectionPath(tree.getPathForRow(row));
  }
}
