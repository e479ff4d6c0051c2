package paneproof;

import java.text.ParseException;
import javax.accessibility.AccessibleContext;
import javax.accessibility.AccessibleEditableText;
import javax.accessibility.AccessibleRole;
import javax.accessibility.AccessibleText;
import javax.swing.JFormattedTextField;
import javax.swing.JPasswordField;
import javax.swing.text.BadLocationException;
import javax.swing.text.JTextComponent;

/** A text with its caret and selection, whose offsets are Java's. A password reads as the dots that it shows. */
abstract class Text {
  abstract String all();

  abstract int caret();

  abstract int selectionStart();

  abstract int selectionEnd();

  abstract boolean isEditable();

  abstract void replace(String text);

  abstract void moveCaret(int offset);

  /** AT-SPI counts characters, where Java counts the halves of some. */
  final int toCharacters(int offset) {
    String all = all();
    return all.codePointCount(0, Math.max(0, Math.min(offset, all.length())));
  }

  final int length() {
    return toCharacters(Integer.MAX_VALUE);
  }

  /** Below 0 is the end. */
  static int toOffset(String text, int characters) {
    boolean isPastEnd = characters < 0 || characters >= text.codePointCount(0, text.length());
    return isPastEnd ? text.length() : text.offsetByCodePoints(0, characters);
  }

  private static String dots(int count) {
    return "\u2022".repeat(count);
  }

  static Text of(JTextComponent field) {
    return new Text() {
      /** `getText` would give an editor pane's markup. */
      @Override
      String all() {
        int count = field.getDocument().getLength();
        try {
          return field instanceof JPasswordField ? dots(count) : field.getDocument().getText(0, count);
        } catch (BadLocationException changed) {
          throw new IllegalStateException(changed);
        }
      }

      @Override
      int caret() {
        return field.getCaretPosition();
      }

      @Override
      int selectionStart() {
        return field.getSelectionStart();
      }

      @Override
      int selectionEnd() {
        return field.getSelectionEnd();
      }

      @Override
      boolean isEditable() {
        return field.isEditable();
      }

      /** As a paste over all of it would. */
      @Override
      void replace(String text) {
        field.selectAll();
        field.replaceSelection(text);
        try {
          if (field instanceof JFormattedTextField formatted) formatted.commitEdit();
        } catch (ParseException refused) {
          // The field keeps its value, and shows that again once it loses the focus.
        }
      }

      @Override
      void moveCaret(int offset) {
        field.setCaretPosition(offset);
      }
    };
  }

  /** For AWT's fields and custom ones. Null for what has no text, and for a label, whose name it is. */
  static Text of(AccessibleContext context) {
    AccessibleText own = context.getAccessibleRole() == AccessibleRole.LABEL ? null : context.getAccessibleText();
    AccessibleEditableText editable = own == null ? null : context.getAccessibleEditableText();
    return own == null ? null : new Text() {
      @Override
      String all() {
        int count = own.getCharCount();
        if (context.getAccessibleRole() == AccessibleRole.PASSWORD_TEXT) return dots(count);
        if (editable != null) return count == 0 ? "" : editable.getTextRange(0, count);
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < count; at++) text.append(own.getAtIndex(AccessibleText.CHARACTER, at));
        return text.toString();
      }

      @Override
      int caret() {
        return own.getCaretPosition();
      }

      @Override
      int selectionStart() {
        return own.getSelectionStart();
      }

      @Override
      int selectionEnd() {
        return own.getSelectionEnd();
      }

      @Override
      boolean isEditable() {
        return editable != null;
      }

      @Override
      void replace(String text) {
        editable.setTextContents(text);
      }

      @Override
      void moveCaret(int offset) {
        if (editable != null) editable.selectText(offset, offset);
      }
    };
  }
}
