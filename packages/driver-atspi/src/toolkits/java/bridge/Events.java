package paneproof;

import java.awt.AWTEvent;
import java.awt.Component;
import java.awt.KeyboardFocusManager;
import java.awt.Toolkit;
import java.awt.Window;
import java.awt.event.AWTEventListener;
import java.beans.PropertyChangeEvent;
import java.util.Locale;
import java.util.Map;
import javax.accessibility.AccessibleContext;
import javax.accessibility.AccessibleState;
import javax.swing.JSpinner;
import javax.swing.SwingUtilities;

/** Says what kind of thing changed, and where. No event holds any text. */
final class Events {
  /** Until then AWT may still be starting, and is left alone. */
  static volatile boolean hasSeenWindow;

  private final Link bus;

  Events(Link bus) {
    this.bus = bus;
  }

  /** A window tells of its making at once, where its opening waits for the event thread. */
  void start(Nodes nodes) {
    Toolkit toolkit = Toolkit.getDefaultToolkit();
    toolkit.addAWTEventListener(new AWTEventListener() {
      @Override
      public void eventDispatched(AWTEvent event) {
        if (!(event.getSource() instanceof Window)) return;
        toolkit.removeAWTEventListener(this);
        hasSeenWindow = true;
        SwingUtilities.invokeLater(() -> begin(nodes));
      }
    }, AWTEvent.HIERARCHY_EVENT_MASK);
    AWTEventListener onWindow = event -> send(nodes.root.path(), "ChildrenChanged", "add", 0);
    toolkit.addAWTEventListener(onWindow, AWTEvent.WINDOW_EVENT_MASK);
  }

  private void begin(Nodes nodes) {
    Popups.install();
    KeyboardFocusManager.getCurrentKeyboardFocusManager().addPropertyChangeListener("focusOwner", change -> {
      if (!(change.getNewValue() instanceof Component owner) || !SwingUtilities.isEventDispatchThread()) return;
      Component spinner = SwingUtilities.getAncestorOfClass(JSpinner.class, owner);
      send(nodes.pathOf(spinner == null ? owner : spinner), "StateChanged", "focused", 1);
    });
  }

  /** The target is a component or a context, which a client has just come to know. */
  void watch(Object target, String path) {
    AccessibleContext context =
        target instanceof Component own ? own.getAccessibleContext() : (AccessibleContext) target;
    if (context != null) context.addPropertyChangeListener(change -> announce(path, change));
  }

  private void announce(String path, PropertyChangeEvent change) {
    switch (change.getPropertyName()) {
      case AccessibleContext.ACCESSIBLE_TEXT_PROPERTY -> send(path, "TextChanged", "insert", 0);
      case AccessibleContext.ACCESSIBLE_VALUE_PROPERTY -> send(path, "PropertyChange", "accessible-value", 0);
      case AccessibleContext.ACCESSIBLE_NAME_PROPERTY -> send(path, "PropertyChange", "accessible-name", 0);
      case AccessibleContext.ACCESSIBLE_CHILD_PROPERTY -> send(path, "ChildrenChanged", "add", 0);
      case AccessibleContext.ACCESSIBLE_SELECTION_PROPERTY -> send(path, "SelectionChanged", "", 0);
      case AccessibleContext.ACCESSIBLE_STATE_PROPERTY -> {
        boolean isSet = change.getNewValue() != null;
        Object changed = isSet ? change.getNewValue() : change.getOldValue();
        State state = changed instanceof AccessibleState known ? State.SAME.get(known) : null;
        if (state != null && state != State.FOCUSED)
          send(path, "StateChanged", state.name().toLowerCase(Locale.ROOT), isSet ? 1 : 0);
      }
      default -> {}
    }
  }

  private void send(String path, String member, String detail, int number) {
    bus.send(Message.signal(path, Methods.PREFIX + "Event.Object", member)
        .holding("siiva{sv}", detail, number, 0, new Wire.Variant("i", 0), Map.of()));
  }
}
