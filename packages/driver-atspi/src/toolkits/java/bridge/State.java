package paneproof;

import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.accessibility.AccessibleState;

/** AT-SPI's states with their bits. */
enum State {
  ACTIVE(1), CHECKED(4), EDITABLE(7), ENABLED(8), EXPANDABLE(9), EXPANDED(10), FOCUSABLE(11), FOCUSED(12),
  HORIZONTAL(14), MODAL(16), MULTI_LINE(17), MULTISELECTABLE(18), SELECTABLE(22), SELECTED(23), SHOWING(25),
  VERTICAL(29), VISIBLE(30), MANAGES_DESCENDANTS(31), INDETERMINATE(32), IS_DEFAULT(39), READ_ONLY(43);

  /** Those that mean the same in Java. */
  static final Map<AccessibleState, State> SAME = Map.ofEntries(
      Map.entry(AccessibleState.ACTIVE, ACTIVE),
      Map.entry(AccessibleState.CHECKED, CHECKED),
      Map.entry(AccessibleState.EDITABLE, EDITABLE),
      Map.entry(AccessibleState.ENABLED, ENABLED),
      Map.entry(AccessibleState.EXPANDABLE, EXPANDABLE),
      Map.entry(AccessibleState.EXPANDED, EXPANDED),
      Map.entry(AccessibleState.FOCUSABLE, FOCUSABLE),
      Map.entry(AccessibleState.FOCUSED, FOCUSED),
      Map.entry(AccessibleState.HORIZONTAL, HORIZONTAL),
      Map.entry(AccessibleState.INDETERMINATE, INDETERMINATE),
      Map.entry(AccessibleState.MODAL, MODAL),
      Map.entry(AccessibleState.MULTI_LINE, MULTI_LINE),
      Map.entry(AccessibleState.MULTISELECTABLE, MULTISELECTABLE),
      Map.entry(AccessibleState.SELECTABLE, SELECTABLE),
      Map.entry(AccessibleState.SELECTED, SELECTED),
      Map.entry(AccessibleState.SHOWING, SHOWING),
      Map.entry(AccessibleState.VERTICAL, VERTICAL),
      Map.entry(AccessibleState.VISIBLE, VISIBLE));

  private final int bit;

  State(int bit) {
    this.bit = bit;
  }

  void set(Set<State> states, boolean holds) {
    if (holds) states.add(this);
    else states.remove(this);
  }

  /** The two words that `GetState` returns. */
  static List<Integer> words(Set<State> states) {
    long bits = 0;
    for (State state : states) bits |= 1L << state.bit;
    return List.of((int) bits, (int) (bits >>> Integer.SIZE));
  }
}
