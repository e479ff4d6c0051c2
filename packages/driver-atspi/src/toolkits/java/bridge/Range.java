package paneproof;

import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.DoubleConsumer;
import javax.accessibility.AccessibleValue;
import javax.swing.JSpinner;
import javax.swing.SpinnerNumberModel;

/** A number between two others. */
record Range(double minimum, double maximum, double now, DoubleConsumer setter) {
  /** Swing gives every button and split pane a value too. */
  private static final Set<Role> ROLES = EnumSet.of(Role.SLIDER, Role.SCROLL_BAR, Role.PROGRESS_BAR, Role.SPIN_BUTTON);

  /** Null for what holds no number. */
  static Range of(Role role, AccessibleValue value) {
    Number now = value != null && ROLES.contains(role) ? value.getCurrentAccessibleValue() : null;
    if (now == null) return null;
    DoubleConsumer setter = wanted -> value.setCurrentAccessibleValue(like(now, wanted));
    return between(value.getMinimumAccessibleValue(), value.getMaximumAccessibleValue(), now, setter);
  }

  static Range of(JSpinner spinner) {
    if (!(spinner.getModel() instanceof SpinnerNumberModel model)) return null;
    Number now = model.getNumber();
    return between(model.getMinimum(), model.getMaximum(), now, wanted -> model.setValue(like(now, wanted)));
  }

  private static Range between(Object minimum, Object maximum, Number now, DoubleConsumer setter) {
    return new Range(
        minimum instanceof Number low ? low.doubleValue() : -Double.MAX_VALUE,
        maximum instanceof Number high ? high.doubleValue() : Double.MAX_VALUE,
        now.doubleValue(),
        setter);
  }

  /** A model keeps whatever class it is given, and the app casts it to the one that it put in. */
  private static Number like(Number sample, double value) {
    if (sample instanceof Integer) return (int) Math.round(value);
    if (sample instanceof Long) return Math.round(value);
    if (sample instanceof Short) return (short) Math.round(value);
    if (sample instanceof Byte) return (byte) Math.round(value);
    if (sample instanceof Float) return (float) value;
    if (sample instanceof BigDecimal) return BigDecimal.valueOf(value);
    return value;
  }
}
