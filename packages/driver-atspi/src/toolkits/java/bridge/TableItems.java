package paneproof;

import java.awt.Point;
import java.awt.Rectangle;
import java.util.List;
import java.util.Set;
import javax.swing.JTable;
import javax.swing.SwingUtilities;
import javax.swing.table.JTableHeader;

/** A table's cells and headers. */
final class TableItems extends Items {
  private final JTable table;

  TableItems(Nodes nodes, JTable table) {
    super(nodes, table);
    this.table = table;
  }

  @Override
  boolean isTable() {
    return true;
  }

  @Override
  int rows() {
    return table.getRowCount();
  }

  @Override
  int columns() {
    return table.getColumnCount();
  }

  /** A table outside a scroll pane has a header too, but nobody draws it. */
  @Override
  boolean hasHeader() {
    JTableHeader header = table.getTableHeader();
    return header != null && header.isVisible() && header.getParent() != null;
  }

  @Override
  Role role(int row) {
    return row == HEADER ? Role.TABLE_COLUMN_HEADER : Role.TABLE_CELL;
  }

  @Override
  String name(int row, int column) {
    if (row == HEADER) return Names.ofRendered(null, table.getColumnModel().getColumn(column).getHeaderValue());
    Object value = table.getValueAt(row, column);
    return Names.ofRendered(table.prepareRenderer(table.getCellRenderer(row, column), row, column), value);
  }

  /** Swing draws a column of this class as check boxes. */
  private boolean isCheckBox(int column) {
    return table.getColumnClass(column) == Boolean.class;
  }

  @Override
  void addStates(int row, int column, Set<State> states) {
    State.CHECKED.set(states, isCheckBox(column) && Boolean.TRUE.equals(table.getValueAt(row, column)));
  }

  @Override
  List<Node.Action> actions(int row, int column) {
    if (!table.isCellEditable(row, column)) return List.of();
    Node.Action edit = new Node.Action("edit", () -> {
      if (table.editCellAt(row, column)) table.getEditorComponent().requestFocusInWindow();
    });
    Runnable toggle = () -> table.setValueAt(!Boolean.TRUE.equals(table.getValueAt(row, column)), row, column);
    return isCheckBox(column) ? List.of(new Node.Action("toggle", toggle), edit) : List.of(edit);
  }

  @Override
  Rectangle bounds(int row, int column) {
    if (row != HEADER) return table.getCellRect(row, column, true);
    return SwingUtilities.convertRectangle(table.getTableHeader(), table.getTableHeader().getHeaderRect(column), table);
  }

  @Override
  Rectangle area() {
    Rectangle area = super.area();
    Rectangle header = hasHeader() && columns() > 0 ? bounds(HEADER, 0) : null;
    if (header != null) area.add(area.x, header.y);
    return area;
  }

  @Override
  Node at(Point point) {
    int row = table.rowAtPoint(point);
    return row < 0 ? null : item(row, table.columnAtPoint(point));
  }

  @Override
  int[] selectedRows() {
    return table.getSelectedRows();
  }

  @Override
  boolean isSelected(int row, int column) {
    return table.isCellSelected(row, column);
  }

  @Override
  void select(int row) {
    if (table.getColumnSelectionAllowed()) table.setColumnSelectionInterval(0, columns() - 1);
    table.addRowSelectionInterval(row, row);
  }

  @Override
  void deselect(int row) {
    table.removeRowSelectionInterval(row, row);
  }

  @Override
  boolean isCurrent(int row, int column) {
    return table.getSelectionModel().getLeadSelectionIndex() == row
        && Math.max(0, table.getColumnModel().getSelectionModel().getLeadSelectionIndex()) == column;
  }

  @Override
  void makeCurrent(int row, int column) {
    moveLead(table.getSelectionModel(), row);
    moveLead(table.getColumnModel().getSelectionModel(), column);
  }
}
