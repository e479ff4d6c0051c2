package paneproof;

import java.awt.Component;
import java.awt.Point;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.accessibility.Accessible;
import javax.accessibility.AccessibleAction;
import javax.accessibility.AccessibleComponent;
import javax.accessibility.AccessibleContext;
import javax.accessibility.AccessibleState;
import javax.accessibility.AccessibleStateSet;

/** Whatever an object says of itself through Java's accessibility interfaces. */
class ContextNode extends Node {
  /** Of more children than this, only those in view are read. */
  static final int MOST_LISTED = 1000;
  /** A walk upwards ends here, in case it is a cycle. */
  static final int DEEPEST = 1000;

  final Nodes nodes;
  /** Null only for a component that knows nothing of accessibility. */
  final AccessibleContext context;

  ContextNode(Nodes nodes, AccessibleContext context) {
    this.nodes = nodes;
    this.context = context;
  }

  @Override
  String path() {
    return nodes.pathOf(context);
  }

  @Override
  Role role() {
    return Role.of(context == null ? null : context.getAccessibleRole());
  }

  @Override
  String name() {
    return context == null ? "" : Names.plain(context.getAccessibleName());
  }

  @Override
  String description() {
    return context == null ? "" : Names.plain(context.getAccessibleDescription());
  }

  @Override
  Set<State> states() {
    Set<State> states = EnumSet.noneOf(State.class);
    AccessibleStateSet own = context == null ? null : context.getAccessibleStateSet();
    for (AccessibleState state : own == null ? new AccessibleState[0] : own.toArray()) {
      if (State.SAME.containsKey(state)) states.add(State.SAME.get(state));
    }
    State.MANAGES_DESCENDANTS.set(states, managesDescendants());
    return states;
  }

  @Override
  boolean managesDescendants() {
    return context.getAccessibleChildrenCount() > MOST_LISTED;
  }

  @Override
  int childCount() {
    return managesDescendants() ? context.getAccessibleChildrenCount() : children().size();
  }

  @Override
  Node child(int index) {
    return managesDescendants() ? nodes.ofAccessible(context.getAccessibleChild(index)) : super.child(index);
  }

  @Override
  List<Node> children() {
    List<Node> children = new ArrayList<>();
    int count = Math.min(MOST_LISTED, context.getAccessibleChildrenCount());
    for (int index = 0; index < count; index++) children.add(nodes.ofAccessible(context.getAccessibleChild(index)));
    children.removeIf(Objects::isNull);
    return children;
  }

  @Override
  Node childAt(Point onScreen) {
    Rectangle bounds = bounds();
    if (bounds == null || !managesDescendants()) return super.childAt(onScreen);
    Point inside = new Point(onScreen.x - bounds.x, onScreen.y - bounds.y);
    return nodes.ofAccessible(context.getAccessibleComponent().getAccessibleAt(inside));
  }

  @Override
  int index() {
    return context == null ? -1 : context.getAccessibleIndexInParent();
  }

  @Override
  Component host() {
    Accessible up = context.getAccessibleParent();
    for (int depth = 0; up != null && depth < DEEPEST; depth++) {
      if (up instanceof Component component) return component;
      up = up.getAccessibleContext().getAccessibleParent();
    }
    return null;
  }

  @Override
  Rectangle bounds() {
    AccessibleComponent part = context.getAccessibleComponent();
    Point corner = part == null ? null : part.getLocationOnScreen();
    return corner == null || part.getSize() == null ? null : new Rectangle(corner, part.getSize());
  }

  /** Java has only translated names for actions, so the first stands for a click. */
  @Override
  List<Action> actions() {
    AccessibleAction own = context == null || text() != null || range() != null ? null : context.getAccessibleAction();
    if (own == null || own.getAccessibleActionCount() == 0) return List.of();
    return List.of(new Action("click", () -> own.doAccessibleAction(0)));
  }

  @Override
  Text text() {
    return context == null ? null : Text.of(context);
  }

  @Override
  Range range() {
    return context == null ? null : Range.of(role(), context.getAccessibleValue());
  }

  @Override
  Runnable focus() {
    AccessibleComponent part = context.getAccessibleComponent();
    return part != null && part.isFocusTraversable() ? part::requestFocus : null;
  }
}
