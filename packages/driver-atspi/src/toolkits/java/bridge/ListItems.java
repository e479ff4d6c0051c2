package paneproof;

import java.awt.Component;
import java.awt.Point;
import java.awt.Rectangle;
import javax.swing.JList;

/** A list's items. */
class ListItems<T> extends Items {
  private final JList<T> list;

  ListItems(Nodes nodes, JList<T> list) {
    super(nodes, list);
    this.list = list;
  }

  @Override
  int rows() {
    return list.getModel().getSize();
  }

  @Override
  Role role(int row) {
    return Role.LIST_ITEM;
  }

  /** A model may make its values anew for each question, so it is the name that tells. */
  @Override
  int identity(int row) {
    return name(row, 0).hashCode();
  }

  @Override
  String name(int row, int column) {
    T value = list.getModel().getElementAt(row);
    Component drawn = list.getCellRenderer().getListCellRendererComponent(list, value, row, false, false);
    return Names.ofRendered(drawn, value);
  }

  @Override
  Rectangle bounds(int row, int column) {
    return list.getCellBounds(row, row);
  }

  @Override
  Node at(Point point) {
    return item(list.locationToIndex(point), 0);
  }

  @Override
  int[] selectedRows() {
    return list.getSelectedIndices();
  }

  @Override
  boolean isSelected(int row, int column) {
    return list.isSelectedIndex(row);
  }

  @Override
  void select(int row) {
    list.addSelectionInterval(row, row);
  }

  @Override
  void deselect(int row) {
    list.removeSelectionInterval(row, row);
  }

  @Override
  void clearSelection() {
    list.clearSelection();
  }

  @Override
  boolean isCurrent(int row, int column) {
    return list.getLeadSelectionIndex() == row;
  }

  @Override
  void makeCurrent(int row, int column) {
    moveLead(list.getSelectionModel(), row);
  }
}
