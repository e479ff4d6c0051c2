package paneproof;

import java.awt.Component;
import java.awt.Point;
import java.awt.Rectangle;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One object of the tree. It holds no facts, and lives for one call. A command that it does not offer is null. */
abstract class Node {
  /** Something that the node can do, under the name that AT-SPI gives it. */
  record Action(String name, Runnable command) {}

  abstract String path();

  abstract Role role();

  abstract String name();

  abstract Set<State> states();

  /** Never for a node that manages its descendants, unless they are known to be few. */
  List<Node> children() {
    return List.of();
  }

  int childCount() {
    return children().size();
  }

  Node child(int index) {
    List<Node> children = children();
    return index >= 0 && index < children.size() ? children.get(index) : null;
  }

  boolean managesDescendants() {
    return false;
  }

  /** Known only of a container's items. */
  int index() {
    return -1;
  }

  String description() {
    return "";
  }

  String id() {
    return "";
  }

  Map<String, String> attributes() {
    return Map.of();
  }

  Node label() {
    return null;
  }

  /** The component that it is drawn in, whose screen has the scale. */
  Component host() {
    return null;
  }

  /** On the screen, in Java's pixels; null for what is not drawn. */
  Rectangle bounds() {
    return null;
  }

  Node childAt(Point onScreen) {
    for (Node child : managesDescendants() ? List.<Node>of() : children()) {
      Rectangle bounds = child.bounds();
      if (bounds != null && bounds.contains(onScreen)) return child;
    }
    return null;
  }

  List<Action> actions() {
    return List.of();
  }

  /** As `mnemonic;path;shortcut`. */
  String keyBinding() {
    return "";
  }

  Text text() {
    return null;
  }

  Range range() {
    return null;
  }

  Items items() {
    return null;
  }

  Runnable focus() {
    return null;
  }

  Runnable scrollIntoView() {
    return null;
  }
}
