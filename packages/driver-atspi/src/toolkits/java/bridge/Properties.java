package paneproof;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import paneproof.Wire.Variant;

/** AT-SPI's properties, of one object or of all below it. No two of its interfaces share a name. */
final class Properties {
  /** A tree past these may hold a cycle. The client then walks it, which it knows how to end. */
  private static final int DEEPEST = 200;
  private static final int MOST_OBJECTS = 200_000;

  private final Nodes nodes;

  Properties(Nodes nodes) {
    this.nodes = nodes;
  }

  static Variant ofApplication(String name) {
    return switch (name) {
      case "ToolkitName" -> new Variant("s", "Java");
      case "Version" -> new Variant("s", System.getProperty("java.version"));
      default -> throw new UnsupportedOperationException(name);
    };
  }

  Variant get(Node node, String name) {
    return switch (name) {
      case "Name" -> new Variant("s", node.name());
      case "Description" -> new Variant("s", node.description());
      case "AccessibleId" -> new Variant("s", node.id());
      case "Attributes" -> new Variant("a{ss}", node.attributes());
      case "ChildCount" -> new Variant("i", node.childCount());
      case "NActions" -> new Variant("i", node.actions().size());
      case "CharacterCount" -> new Variant("i", node.text().length());
      case "CaretOffset" -> new Variant("i", node.text().toCharacters(node.text().caret()));
      case "MinimumValue" -> new Variant("d", node.range().minimum());
      case "MaximumValue" -> new Variant("d", node.range().maximum());
      case "CurrentValue" -> new Variant("d", node.range().now());
      case "NSelectedChildren" -> new Variant("i", node.items().selectedRows().length);
      case "NRows" -> new Variant("i", node.items().rows());
      case "NColumns" -> new Variant("i", node.items().columns());
      default -> ofApplication(name);
    };
  }

  /** The answer to `Collection.GetTree`, whose rule is taken to match everything. */
  List<Object> ofTree(Node top, List<?> names) {
    List<Object> entries = new ArrayList<>();
    collect(top, null, names, 0, entries);
    return entries;
  }

  private void collect(Node node, Node parent, List<?> names, int depth, List<Object> entries) {
    if (depth > DEEPEST || entries.size() > MOST_OBJECTS) throw new IllegalStateException("the tree is too large");
    boolean isListed = !node.managesDescendants();
    List<Node> children = isListed ? node.children() : List.of();
    Map<Object, Variant> details = new HashMap<>();
    for (Object name : names) {
      Variant value = switch ((String) name) {
        case "Parent" -> new Variant("(so)", nodes.reference(parent));
        case "ChildCount" -> new Variant("i", isListed ? children.size() : node.childCount());
        case "text.CharacterCount" -> node.text() == null ? null : get(node, "CharacterCount");
        case "action.NActions" -> get(node, "NActions");
        default -> get(node, (String) name);
      };
      if (value != null) details.put(name, value);
    }
    entries.add(List.of(nodes.reference(node), details));
    for (Node child : children) collect(child, node, names, depth + 1, entries);
  }
}
