package paneproof;

import java.awt.Component;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.swing.JComboBox;
import javax.swing.JList;
import javax.swing.plaf.basic.ComboPopup;

/** A combo box, whose children are its field and its list. */
final class ComboNode extends ComponentNode {
  private final JComboBox<?> combo;

  ComboNode(Nodes nodes, JComboBox<?> combo) {
    super(nodes, combo);
    this.combo = combo;
  }

  /** Null under a look and feel that keeps it to itself. */
  private JList<Object> list() {
    return combo.getUI().getAccessibleChild(combo, 0) instanceof ComboPopup popup ? popup.getList() : null;
  }

  @Override
  Component keyTaker() {
    return combo.isEditable() ? combo.getEditor().getEditorComponent() : combo;
  }

  @Override
  Set<State> states() {
    Set<State> states = super.states();
    states.add(State.EXPANDABLE);
    return states;
  }

  @Override
  List<Node> children() {
    List<Component> parts = new ArrayList<>();
    if (combo.isEditable()) parts.add(keyTaker());
    if (list() != null) parts.add(list());
    return nodesOf(parts);
  }

  @Override
  List<Action> actions() {
    return List.of(new Action("press", this::open), new Action("close", combo::hidePopup));
  }

  /** An open list takes keys only through the combo box. */
  private void open() {
    keyTaker().requestFocusInWindow();
    combo.showPopup();
  }

  @Override
  Items items() {
    return list() == null ? null : new ListItems<>(nodes, list()) {
      @Override
      int[] selectedRows() {
        return combo.getSelectedIndex() < 0 ? new int[0] : new int[] {combo.getSelectedIndex()};
      }

      @Override
      void select(int row) {
        combo.hidePopup();
        combo.setSelectedIndex(row);
      }

      @Override
      void deselect(int row) {
        if (combo.getSelectedIndex() == row) combo.setSelectedIndex(-1);
      }
    };
  }
}
