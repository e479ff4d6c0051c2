package paneproof;

import java.awt.Component;
import java.awt.Container;
import java.awt.FlowLayout;
import java.awt.GridLayout;
import java.awt.Rectangle;
import java.beans.PropertyVetoException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.swing.*;
import javax.swing.table.JTableHeader;
import javax.swing.text.JTextComponent;

/** A widget. Unlike Java's own accessibility, this also reaches what lies inside one that has none. */
class ComponentNode extends ContextNode {
  /** What is inside these is only how they are drawn. */
  private static final Set<Role> LEAVES =
      EnumSet.of(Role.LABEL, Role.SCROLL_BAR, Role.SLIDER, Role.SPIN_BUTTON, Role.PROGRESS_BAR, Role.SEPARATOR);
  /** Swing calls everything focusable. Of these, only a pane that listens for the focus is. */
  private static final Set<Role> PASSIVE = EnumSet.of(
      Role.PANEL, Role.LABEL, Role.ROOT_PANE, Role.LAYERED_PANE, Role.VIEWPORT, Role.SCROLL_PANE, Role.SCROLL_BAR,
      Role.SPLIT_PANE, Role.PROGRESS_BAR, Role.SEPARATOR, Role.FILLER, Role.MENU_BAR, Role.MENU, Role.TOOL_BAR,
      Role.TOOL_TIP, Role.OPTION_PANE, Role.ALERT, Role.FILE_CHOOSER, Role.PAGE_TAB_LIST);
  /** These never put one widget over another. */
  private static final Set<Class<?>> SIDE_BY_SIDE = Set.of(BoxLayout.class, FlowLayout.class, GridLayout.class);

  final Component component;

  ComponentNode(Nodes nodes, Component component) {
    super(nodes, component.getAccessibleContext());
    this.component = component;
  }

  @Override
  String path() {
    return nodes.pathOf(component);
  }

  @Override
  Component host() {
    return component;
  }

  /** Swing names the panes of every window itself, and AWT makes up a name for each of its own widgets. */
  @Override
  String id() {
    String name = component instanceof JComponent ? component.getName() : null;
    return name == null || name.startsWith("null.") ? "" : name;
  }

  @Override
  Map<String, String> attributes() {
    Class<?> type = component.getClass();
    while (type.isAnonymousClass()) type = type.getSuperclass();
    String name = type.getName();
    String simple = name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1);
    return takesPointer() ? Map.of("class", simple, "takes-pointer", "true") : Map.of("class", simple);
  }

  /** AWT gives a press to the topmost widget that listens for the mouse. */
  private boolean takesPointer() {
    int listeners = component.getMouseListeners().length + component.getMouseMotionListeners().length;
    return listeners > 0 && component.contains(component.getWidth() / 2, component.getHeight() / 2);
  }

  @Override
  Node label() {
    // Where `JLabel.setLabelFor` leaves its mark.
    Object label = component instanceof JComponent own ? own.getClientProperty("labeledBy") : null;
    return label instanceof JLabel found ? nodes.of(found) : null;
  }

  @Override
  Set<State> states() {
    Set<State> states = super.states();
    boolean shown = component.isShowing();
    State.VISIBLE.set(states, shown);
    State.SHOWING.set(states, shown && !isScrolledAway());
    State.ENABLED.set(states, component.isEnabled());
    State.FOCUSABLE.set(states, isFocusable());
    State.FOCUSED.set(states, keyTaker().isFocusOwner());
    // Swing says these of whatever has a parent that selects, as a combo box's field or a tab's page.
    states.removeAll(EnumSet.of(State.SELECTABLE, State.SELECTED));
    if (component instanceof JSpinner && keyTaker() instanceof JTextField field)
      State.READ_ONLY.set(states, !field.isEditable());
    if (component instanceof JProgressBar bar) State.INDETERMINATE.set(states, bar.isIndeterminate());
    return states;
  }

  private boolean isScrolledAway() {
    boolean hasArea = component.getWidth() > 0 && component.getHeight() > 0;
    return hasArea && component instanceof JComponent own && own.getVisibleRect().isEmpty();
  }

  private boolean isFocusable() {
    boolean listens = role() == Role.PANEL && component.getFocusListeners().length > 0;
    return component.isFocusable() && (listens || !PASSIVE.contains(role()));
  }

  /** The part that has the focus when this has. */
  Component keyTaker() {
    if (component instanceof JSpinner spinner && spinner.getEditor() instanceof JSpinner.DefaultEditor editor)
      return editor.getTextField();
    return component;
  }

  @Override
  Runnable focus() {
    if (component instanceof JInternalFrame frame) return () -> activate(frame);
    return isFocusable() ? keyTaker()::requestFocusInWindow : null;
  }

  private static void activate(JInternalFrame frame) {
    try {
      frame.setSelected(true);
    } catch (PropertyVetoException refusal) {
      // The frame stays covered, as it would for a user.
    }
  }

  @Override
  Rectangle bounds() {
    return onScreen(component, new Rectangle(component.getSize()));
  }

  /** Null if the component is not shown. */
  static Rectangle onScreen(Component component, Rectangle inside) {
    if (inside == null || !component.isShowing()) return null;
    Rectangle area = new Rectangle(inside);
    java.awt.Point corner = component.getLocationOnScreen();
    area.translate(corner.x, corner.y);
    return area;
  }

  @Override
  Runnable scrollIntoView() {
    return () -> reveal(component, new Rectangle(component.getSize()));
  }

  /** A viewport does not pass the request on to those around it, and a text field takes it for its own text. */
  static void reveal(Component component, Rectangle inside) {
    for (Container up = component.getParent(); up != null; up = up.getParent()) {
      if (!(up instanceof JViewport viewport)) continue;
      Rectangle area = SwingUtilities.convertRectangle(component, inside, viewport);
      area.setSize(Math.min(area.width, viewport.getWidth()), Math.min(area.height, viewport.getHeight()));
      viewport.scrollRectToVisible(area);
    }
  }

  /** Whether the widget describes parts that it draws itself. */
  private boolean hasDrawnChildren() {
    if (context == null || component instanceof JTextComponent || LEAVES.contains(role())) return false;
    return context.getAccessibleChildrenCount() > 0 && !(context.getAccessibleChild(0) instanceof Component);
  }

  @Override
  boolean managesDescendants() {
    return hasDrawnChildren() && super.managesDescendants();
  }

  @Override
  List<Node> children() {
    if (hasDrawnChildren()) return super.children();
    if (!(component instanceof Container container)) return List.of();
    // A label with a picture is a common background for other widgets.
    if (LEAVES.contains(role()) && role() != Role.LABEL) return List.of();
    boolean isFlat = container.getLayout() != null && SIDE_BY_SIDE.contains(container.getLayout().getClass());
    return nodesOf(isFlat ? List.of(container.getComponents()) : lowestFirst(container.getComponents()));
  }

  List<Node> nodesOf(List<Component> components) {
    List<Node> children = new ArrayList<>();
    for (Component child : components) {
      Component content = child instanceof JViewport viewport ? viewport.getView() : child;
      // A table takes in its header, and so does without the viewport, which would cut that off.
      if (content instanceof JTableHeader || child instanceof CellRendererPane) continue;
      children.add(nodes.of(content instanceof JTable ? content : child));
    }
    return children;
  }

  /** AWT draws an earlier sibling over a later one, and the tree has it the other way round. */
  private static List<Component> lowestFirst(Component[] siblings) {
    List<Component> ordered = new ArrayList<>(List.of(siblings));
    for (int at = siblings.length - 1; at >= 0; at--) {
      Component upper = siblings[at];
      Rectangle area = upper.getBounds();
      for (int below = at + 1; upper.isVisible() && below < siblings.length; below++) {
        if (!siblings[below].isVisible() || !area.intersects(siblings[below].getBounds())) continue;
        ordered.remove(upper);
        ordered.add(upper);
        break;
      }
    }
    return ordered;
  }

  @Override
  Text text() {
    return keyTaker() instanceof JTextComponent field ? Text.of(field) : super.text();
  }

  @Override
  Range range() {
    return component instanceof JSpinner spinner ? Range.of(spinner) : super.range();
  }
}
