package paneproof;

import java.awt.Component;
import java.awt.Point;
import java.awt.Rectangle;
import java.util.List;
import java.util.Set;
import javax.swing.JTabbedPane;

/** The tabs of a pane, each with its page inside it. */
final class TabItems extends Items {
  private final JTabbedPane pane;

  TabItems(Nodes nodes, JTabbedPane pane) {
    super(nodes, pane);
    this.pane = pane;
  }

  @Override
  int rows() {
    return pane.getTabCount();
  }

  @Override
  Role role(int row) {
    return Role.PAGE_TAB;
  }

  @Override
  int identity(int row) {
    return System.identityHashCode(pane.getComponentAt(row));
  }

  @Override
  String name(int row, int column) {
    return Names.ofRendered(pane.getTabComponentAt(row), pane.getTitleAt(row));
  }

  @Override
  void addStates(int row, int column, Set<State> states) {
    if (!pane.isEnabledAt(row)) states.remove(State.ENABLED);
  }

  @Override
  List<Node> children(int row) {
    Component page = pane.getComponentAt(row);
    return page == null ? List.of() : List.of(nodes.of(page));
  }

  @Override
  Rectangle area() {
    return new Rectangle(pane.getSize());
  }

  @Override
  Rectangle bounds(int row, int column) {
    return pane.getBoundsAt(row);
  }

  @Override
  Node at(Point point) {
    return item(pane.indexAtLocation(point.x, point.y), 0);
  }

  @Override
  int[] selectedRows() {
    return pane.getSelectedIndex() < 0 ? new int[0] : new int[] {pane.getSelectedIndex()};
  }

  @Override
  boolean isSelected(int row, int column) {
    return pane.getSelectedIndex() == row;
  }

  @Override
  void select(int row) {
    pane.setSelectedIndex(row);
  }

  /** One tab is always chosen. */
  @Override
  void deselect(int row) {}

  @Override
  boolean isCurrent(int row, int column) {
    return isSelected(row, column);
  }

  @Override
  void makeCurrent(int row, int column) {
    select(row);
  }
}
