package paneproof;

import java.awt.Component;
import java.awt.Rectangle;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An item, cell, header or tab. */
final class ItemNode extends Node {
  private final Items items;
  private final int row;
  private final int column;

  ItemNode(Items items, int row, int column) {
    this.items = items;
    this.row = row;
    this.column = column;
  }

  /** The item whose path ends like this; null if it is no longer there. */
  static Node parse(Items items, String end) {
    String[] numbers = end.split("_");
    Node item = items.item(Integer.parseInt(numbers[0]) + Items.HEADER, Integer.parseInt(numbers[1]));
    return item instanceof ItemNode found && found.end().equals(end) ? item : null;
  }

  /** A path has no minus sign. */
  private String end() {
    return (row - Items.HEADER) + "_" + column + "_" + Integer.toHexString(items.identity(row));
  }

  @Override
  String path() {
    return items.nodes.pathOf(items.widget) + "/" + end();
  }

  @Override
  Role role() {
    return items.role(row);
  }

  @Override
  String name() {
    return items.name(row, column);
  }

  @Override
  Set<State> states() {
    Set<State> states = EnumSet.noneOf(State.class);
    boolean shown = items.widget.isShowing();
    State.ENABLED.set(states, items.widget.isEnabled());
    State.VISIBLE.set(states, shown);
    State.SHOWING.set(states, shown && (row == Items.HEADER || isInView()));
    if (row == Items.HEADER) return states;
    states.add(State.SELECTABLE);
    State.SELECTED.set(states, items.isSelected(row, column));
    State.FOCUSABLE.set(states, items.widget.isFocusable());
    State.FOCUSED.set(states, items.widget.isFocusOwner() && items.isCurrent(row, column));
    items.addStates(row, column, states);
    return states;
  }

  private boolean isInView() {
    Rectangle bounds = items.bounds(row, column);
    return bounds != null && bounds.intersects(items.widget.getVisibleRect());
  }

  @Override
  List<Node> children() {
    return items.children(row);
  }

  @Override
  int index() {
    return row * items.columns() + column;
  }

  @Override
  Map<String, String> attributes() {
    return items.attributes(row);
  }

  @Override
  Component host() {
    return items.widget;
  }

  @Override
  Rectangle bounds() {
    return items.widget.isShowing() ? ComponentNode.onScreen(items.widget, items.bounds(row, column)) : null;
  }

  @Override
  List<Action> actions() {
    return row == Items.HEADER ? List.of() : items.actions(row, column);
  }

  @Override
  Runnable focus() {
    if (row == Items.HEADER) return null;
    return () -> {
      items.makeCurrent(row, column);
      items.widget.requestFocusInWindow();
    };
  }

  @Override
  Runnable scrollIntoView() {
    Rectangle bounds = items.bounds(row, column);
    if (bounds == null) return null;
    // A header stays in view while the rows scroll.
    if (row == Items.HEADER) bounds.y = items.widget.getVisibleRect().y;
    return () -> ComponentNode.reveal(items.widget, bounds);
  }
}
