package paneproof;

import java.awt.Component;
import java.awt.Window;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import javax.accessibility.Accessible;
import javax.accessibility.AccessibleContext;
import javax.swing.AbstractButton;
import javax.swing.JComboBox;
import javax.swing.JPopupMenu;
import javax.swing.plaf.basic.ComboPopup;

/** Gives each object its path. It keeps no widget alive, and an item's path is its container's with its position. */
final class Nodes {
  static final String PREFIX = "/org/a11y/atspi/accessible/";
  private static final String NULL_PATH = "/org/a11y/atspi/null";
  /** A custom widget may make a child anew for each question, so this many of the latest are kept for the next. */
  private static final int KEPT_CONTEXTS = 10_000;

  final Node root = new RootNode(this);
  private final String busName;
  private final Events events;
  private final Map<Object, String> ids = new WeakHashMap<>();
  private final Map<String, Entry> entries = new HashMap<>();
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
  private final Object[] kept = new Object[KEPT_CONTEXTS];
  private int count;
  private int keptCount;

  private final class Entry extends WeakReference<Object> {
    final String id = Integer.toString(++count);

    Entry(Object target) {
      super(target, collected);
    }
  }

  Nodes(String busName, Events events) {
    this.busName = busName;
    this.events = events;
  }

  Node of(Component component) {
    if (component instanceof AbstractButton button) return new ButtonNode(this, button);
    if (component instanceof JComboBox<?> combo) return new ComboNode(this, combo);
    Items items = Items.of(this, component);
    return items == null ? new ComponentNode(this, component) : new ContainerNode(this, component, items);
  }

  Node ofAccessible(Accessible accessible) {
    if (accessible instanceof Component component) return of(component);
    AccessibleContext context = accessible == null ? null : accessible.getAccessibleContext();
    if (context == null) return null;
    if (!ids.containsKey(context)) kept[keptCount++ % KEPT_CONTEXTS] = context;
    return new ContextNode(this, context);
  }

  /** The target is a component, or the context of what is none. */
  String pathOf(Object target) {
    for (Reference<?> gone; (gone = collected.poll()) != null; ) entries.remove(((Entry) gone).id);
    String id = ids.get(target);
    if (id != null) return PREFIX + id;
    Entry entry = new Entry(target);
    ids.put(target, entry.id);
    entries.put(entry.id, entry);
    events.watch(target, PREFIX + entry.id);
    return PREFIX + entry.id;
  }

  /** Null for what is gone. */
  Node at(String path) {
    if (path.equals(root.path())) return root;
    if (!path.startsWith(PREFIX)) return null;
    String[] parts = path.substring(PREFIX.length()).split("/");
    Entry entry = entries.get(parts[0]);
    Object target = entry == null ? null : entry.get();
    if (target instanceof AccessibleContext context) return new ContextNode(this, context);
    if (!(target instanceof Component component) || !isInApp(component)) return null;
    Node node = of(component);
    return parts.length == 1 ? node : ItemNode.parse(node.items(), parts[1]);
  }

  List<String> reference(Node node) {
    return List.of(busName, node == null ? NULL_PATH : node.path());
  }

  /** Swing destroys nothing: a widget is gone once no window leads to it. A closed menu hangs on what opens it. */
  private static boolean isInApp(Component component) {
    Component up = component;
    for (int depth = 0; up != null && depth < ContextNode.DEEPEST; depth++) {
      if (up instanceof Window window) return window.isDisplayable();
      if (up instanceof ComboPopup) return true;
      up = up instanceof JPopupMenu menu && !menu.isShowing() ? menu.getInvoker() : up.getParent();
    }
    return false;
  }
}
