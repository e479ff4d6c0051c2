package paneproof;

import java.awt.Component;
import java.awt.GraphicsConfiguration;
import java.awt.Point;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** AT-SPI's methods. A command is answered first and run at once after that, since it may not return for long. */
final class Methods {
  static final String PREFIX = "org.a11y.atspi.";
  private static final int LABELLED_BY = 2;
  private static final List<Integer> NO_EXTENTS = List.of(-1, -1, -1, -1);

  private final Nodes nodes;
  private final Properties properties;
  private final String address;

  Methods(Nodes nodes, String address) {
    this.nodes = nodes;
    this.address = address;
    properties = new Properties(nodes);
  }

  /** Whether this is the call with which a client waits for the app to catch up. */
  boolean isRoundTrip(Message call) {
    return isForRoot(call) && call.get(Message.Field.MEMBER).equals("GetRole");
  }

  private boolean isForRoot(Message call) {
    return call.get(Message.Field.PATH).equals(nodes.root.path());
  }

  /** Touches no widget, and so runs on any thread. */
  Message answerWithoutWindows(Message call) {
    if (!isForRoot(call)) return gone(call);
    try {
      return switch (call.get(Message.Field.MEMBER)) {
        case "GetChildren" -> call.reply("a(so)", List.of());
        case "GetRole", "GetApplicationBusAddress" -> query(call, nodes.root);
        default -> call.reply("v", Properties.ofApplication((String) call.argument(1)));
      };
    } catch (RuntimeException refused) {
      return failed(call, refused);
    }
  }

  void answer(Message call, Link link) {
    Runnable command = null;
    try {
      Node node = nodes.at(call.get(Message.Field.PATH));
      Message reply = node == null ? gone(call) : query(call, node);
      if (reply == null) {
        command = command(call, node);
        reply = call.get(Message.Field.MEMBER).equals("Set") ? call.reply("") : call.reply("b", command != null);
      }
      link.send(reply);
    } catch (RuntimeException | LinkageError refused) {
      link.send(failed(call, refused));
    }
    // What the app's handler throws is the app's own affair, as after a real click.
    if (command != null) command.run();
  }

  private static Message gone(Message call) {
    return call.error("UnknownObject", "the object is gone");
  }

  private static Message failed(Message call, Throwable cause) {
    return call.error("Failed", cause.toString());
  }

  /** Null for a call that is no question. */
  private Message query(Message call, Node node) {
    return switch (call.get(Message.Field.MEMBER)) {
      case "Get" -> call.reply("v", properties.get(node, (String) call.argument(1)));
      case "GetApplicationBusAddress" -> call.reply("s", address);
      case "GetTree" -> call.reply("a((so)a{sv})", properties.ofTree(node, (List<?>) call.argument(1)));
      case "GetRole" -> call.reply("u", node.role().number);
      case "GetState" -> call.reply("au", State.words(node.states()));
      case "GetInterfaces" -> call.reply("as", interfacesOf(node));
      case "GetAttributes" -> call.reply("a{ss}", node.attributes());
      case "GetRelationSet" -> call.reply("a(ua(so))", relationsOf(node));
      case "GetChildren" -> call.reply("a(so)", referencesTo(node.children()));
      case "GetChildAtIndex" -> referTo(call, node.child(call.number(0)));
      case "GetIndexInParent" -> call.reply("i", node.index());
      case "GetExtents" -> call.reply("(iiii)", extentsOf(node));
      case "GetAccessibleAtPoint" -> referTo(call, childAt(node, call.number(0), call.number(1)));
      case "GetName" -> call.reply("s", node.actions().get(call.number(0)).name());
      case "GetKeyBinding" -> call.reply("s", node.keyBinding());
      case "GetText" -> call.reply("s", partOf(node.text().all(), call.number(0), call.number(1)));
      case "GetNSelections" -> call.reply("i", node.text().selectionStart() == node.text().selectionEnd() ? 0 : 1);
      case "GetSelection" -> selectionOf(call, node.text());
      case "GetSelectedChild" -> referTo(call, selectedChild(node.items(), call.number(0)));
      case "GetAccessibleAt" ->
          referTo(call, call.number(0) < 0 ? null : node.items().item(call.number(0), call.number(1)));
      case "GetColumnHeader" -> referTo(call, node.items().item(Items.HEADER, call.number(0)));
      case "GetRowAtIndex" -> call.reply("i", call.number(0) / node.items().columns());
      case "GetColumnAtIndex" -> call.reply("i", call.number(0) % node.items().columns());
      case "GetSelectedRows" -> call.reply("ai", Arrays.stream(node.items().selectedRows()).boxed().toList());
      default -> null;
    };
  }

  /** Null for one that the node does not offer. */
  private static Runnable command(Message call, Node node) {
    String member = call.get(Message.Field.MEMBER);
    Text text = node.text();
    Items items = node.items();
    return switch (member) {
      case "DoAction" -> node.actions().get(call.number(0)).command();
      case "GrabFocus" -> node.focus();
      case "ScrollTo" -> node.scrollIntoView();
      case "Set" -> setter(node.range(), (Double) call.argument(2));
      case "SetTextContents" ->
          text == null || !text.isEditable() ? null : () -> text.replace((String) call.argument(0));
      case "SetCaretOffset" -> text == null ? null : () -> text.moveCaret(Text.toOffset(text.all(), call.number(0)));
      case "SelectChild", "AddRowSelection" -> hasRow(items, call) ? () -> items.select(call.number(0)) : null;
      case "DeselectChild", "RemoveRowSelection" -> hasRow(items, call) ? () -> items.deselect(call.number(0)) : null;
      case "ClearSelection" -> items == null ? null : items::clearSelection;
      default -> throw new UnsupportedOperationException(member);
    };
  }

  private static Runnable setter(Range range, double value) {
    if (range == null) throw new UnsupportedOperationException("it holds no number");
    return () -> range.setter().accept(value);
  }

  private static boolean hasRow(Items items, Message call) {
    return items != null && call.number(0) >= 0 && call.number(0) < items.rows();
  }

  private static List<String> interfacesOf(Node node) {
    List<String> names = new ArrayList<>(List.of(PREFIX + "Accessible", PREFIX + "Component"));
    Text text = node.text();
    Items items = node.items();
    if (!node.actions().isEmpty()) names.add(PREFIX + "Action");
    if (text != null) names.add(PREFIX + "Text");
    if (text != null && text.isEditable()) names.add(PREFIX + "EditableText");
    if (node.range() != null) names.add(PREFIX + "Value");
    if (items != null) names.add(PREFIX + (items.isTable() ? "Table" : "Selection"));
    return names;
  }

  private List<?> relationsOf(Node node) {
    Node label = node.label();
    return label == null ? List.of() : List.of(List.of(LABELLED_BY, referencesTo(List.of(label))));
  }

  private List<?> referencesTo(List<Node> targets) {
    List<Object> references = new ArrayList<>();
    for (Node target : targets) references.add(nodes.reference(target));
    return references;
  }

  private Message referTo(Message call, Node target) {
    return call.reply("(so)", nodes.reference(target));
  }

  private static Node selectedChild(Items items, int index) {
    int[] rows = items.selectedRows();
    return index < rows.length ? items.item(rows[index], 0) : null;
  }

  private static String partOf(String text, int from, int to) {
    return text.substring(Text.toOffset(text, from), Text.toOffset(text, to));
  }

  private static Message selectionOf(Message call, Text text) {
    return call.reply("ii", text.toCharacters(text.selectionStart()), text.toCharacters(text.selectionEnd()));
  }

  /** In physical pixels, on the screen. */
  private static List<? extends Number> extentsOf(Node node) {
    Rectangle area = node.bounds();
    if (area == null) return NO_EXTENTS;
    double scale = scaleOf(node);
    return List.of(area.x * scale, area.y * scale, area.width * scale, area.height * scale);
  }

  private static Node childAt(Node node, int x, int y) {
    double scale = scaleOf(node);
    return node.childAt(new Point((int) (x / scale), (int) (y / scale)));
  }

  private static double scaleOf(Node node) {
    Component host = node.host();
    GraphicsConfiguration screen = host == null ? null : host.getGraphicsConfiguration();
    return screen == null ? 1 : screen.getDefaultTransform().getScaleX();
  }
}
