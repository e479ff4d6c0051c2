package paneproof;

import java.awt.Component;
import java.awt.Container;
import java.io.IOException;
import java.io.StringReader;
import java.util.StringJoiner;
import javax.accessibility.AccessibleContext;
import javax.swing.AbstractButton;
import javax.swing.JLabel;
import javax.swing.JPasswordField;
import javax.swing.plaf.basic.BasicHTML;
import javax.swing.text.JTextComponent;
import javax.swing.text.MutableAttributeSet;
import javax.swing.text.html.HTML;
import javax.swing.text.html.HTMLEditorKit;
import javax.swing.text.html.parser.ParserDelegator;

/** The text that the user sees. */
final class Names {
  private static final String MASK = "\u2022\u2022\u2022";

  private Names() {}

  /** Swing draws a text that starts with `<html>` as HTML, and leaves the markup in its name. */
  static String plain(String text) {
    if (text == null) return "";
    if (!BasicHTML.isHTMLString(text)) return text;
    try {
      Markup markup = new Markup();
      new ParserDelegator().parse(new StringReader(text), markup, true);
      return markup.text.toString().replaceAll("\\s+", " ").trim();
    } catch (IOException unreadable) {
      return text;
    }
  }

  /** What a renderer shows; for one that paints its own text, the value. */
  static String ofRendered(Component renderer, Object value) {
    String shown = renderer == null ? "" : textIn(renderer);
    boolean isKnown = !shown.isEmpty() || renderer instanceof AbstractButton || renderer instanceof JLabel
        || renderer instanceof JTextComponent;
    return isKnown || value == null ? shown : plain(value.toString());
  }

  private static String textIn(Component part) {
    if (part instanceof JPasswordField field) return field.getDocument().getLength() > 0 ? MASK : "";
    if (part instanceof JTextComponent field) return Text.of(field).all();
    AccessibleContext context = part.getAccessibleContext();
    String name = context == null ? "" : plain(context.getAccessibleName());
    if (!name.isEmpty() || !(part instanceof Container container)) return name;
    StringJoiner texts = new StringJoiner(" ");
    for (Component child : container.getComponents()) {
      String text = child.isVisible() ? textIn(child) : "";
      if (!text.isEmpty()) texts.add(text);
    }
    return texts.toString();
  }

  private static final class Markup extends HTMLEditorKit.ParserCallback {
    final StringBuilder text = new StringBuilder();

    @Override
    public void handleText(char[] data, int position) {
      text.append(data);
    }

    @Override
    public void handleSimpleTag(HTML.Tag tag, MutableAttributeSet attributes, int position) {
      handleEndTag(tag, position);
    }

    @Override
    public void handleEndTag(HTML.Tag tag, int position) {
      if (tag.breaksFlow()) text.append(' ');
    }
  }
}
