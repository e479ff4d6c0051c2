package paneproof;

import java.awt.Window;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The app, whose children are its windows. */
final class RootNode extends Node {
  private final Nodes nodes;

  RootNode(Nodes nodes) {
    this.nodes = nodes;
  }

  @Override
  String path() {
    return Nodes.PREFIX + "root";
  }

  @Override
  Role role() {
    return Role.APPLICATION;
  }

  @Override
  String name() {
    return "java";
  }

  @Override
  Set<State> states() {
    return EnumSet.noneOf(State.class);
  }

  @Override
  List<Node> children() {
    List<Node> windows = new ArrayList<>();
    for (Window window : Window.getWindows()) if (window.isShowing()) windows.add(nodes.of(window));
    return windows;
  }
}
