package paneproof;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** D-Bus's encoding. A struct or array is a list, and a dictionary is written from a map. */
final class Wire {
  /** A value with its type. */
  record Variant(String type, Object value) {}

  static final int STRUCT_ALIGNMENT = 8;
  private static final int FIRST_SIZE = 256;

  private ByteBuffer bytes;

  Wire() {
    this(ByteBuffer.allocate(FIRST_SIZE).order(ByteOrder.LITTLE_ENDIAN));
  }

  /** Alignment counts from the buffer's start. */
  Wire(ByteBuffer bytes) {
    this.bytes = bytes;
  }

  ByteBuffer bytes() {
    return bytes;
  }

  void align(int size) {
    int padding = -bytes.position() & (size - 1);
    bytes.position(bytes.position() + padding);
  }

  List<Object> readAll(String signature) {
    List<Object> values = new ArrayList<>();
    for (String type : split(signature)) values.add(read(type));
    return values;
  }

  private Object read(String type) {
    align(alignmentOf(type));
    return switch (type.charAt(0)) {
      case 'y' -> (int) bytes.get();
      case 'n', 'q' -> (int) bytes.getShort();
      case 'b' -> bytes.getInt() != 0;
      case 'i', 'u', 'h' -> bytes.getInt();
      case 'x', 't' -> bytes.getLong();
      case 'd' -> bytes.getDouble();
      case 's', 'o' -> readText(bytes.getInt());
      case 'g' -> readText(Byte.toUnsignedInt(bytes.get()));
      case 'v' -> read((String) read("g"));
      case 'a' -> readArray(type.substring(1));
      default -> readAll(inside(type));
    };
  }

  private String readText(int length) {
    String text = new String(bytes.array(), bytes.position(), length, StandardCharsets.UTF_8);
    bytes.position(bytes.position() + length + 1);
    return text;
  }

  private List<Object> readArray(String type) {
    int length = bytes.getInt();
    align(alignmentOf(type));
    List<Object> items = new ArrayList<>();
    for (int end = bytes.position() + length; bytes.position() < end; ) items.add(read(type));
    return items;
  }

  void writeAll(String signature, List<?> values) {
    int at = 0;
    for (String type : split(signature)) write(type, values.get(at++));
  }

  private void write(String type, Object value) {
    reserve(0);
    align(alignmentOf(type));
    switch (type.charAt(0)) {
      case 'y' -> bytes.put(((Number) value).byteValue());
      case 'b' -> bytes.putInt((Boolean) value ? 1 : 0);
      case 'i', 'u' -> bytes.putInt(((Number) value).intValue());
      case 'd' -> bytes.putDouble(((Number) value).doubleValue());
      case 's', 'o', 'g' -> writeText((String) value, type.equals("g"));
      case 'v' -> {
        Variant variant = (Variant) value;
        write("g", variant.type());
        write(variant.type(), variant.value());
      }
      case 'a' -> writeArray(type.substring(1), value instanceof Map<?, ?> map ? map.entrySet() : (Iterable<?>) value);
      case '{' -> {
        Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
        writeAll(inside(type), List.of(entry.getKey(), entry.getValue()));
      }
      default -> writeAll(inside(type), (List<?>) value);
    }
  }

  /** A bus drops whoever sends a NUL inside a string. */
  private void writeText(String text, boolean isSignature) {
    byte[] encoded = text.replace('\0', '\ufffd').getBytes(StandardCharsets.UTF_8);
    reserve(encoded.length);
    if (isSignature) bytes.put((byte) encoded.length);
    else bytes.putInt(encoded.length);
    bytes.put(encoded).put((byte) 0);
  }

  private void writeArray(String type, Iterable<?> items) {
    int lengthAt = bytes.position();
    bytes.putInt(0);
    align(alignmentOf(type));
    int start = bytes.position();
    for (Object item : items) write(type, item);
    bytes.putInt(lengthAt, bytes.position() - start);
  }

  /** Makes room for this much, and for any padding and number around it. */
  private void reserve(int size) {
    int needed = size + 3 * STRUCT_ALIGNMENT;
    if (bytes.remaining() < needed)
      bytes = ByteBuffer.allocate(2 * bytes.capacity() + needed).order(bytes.order()).put(bytes.flip());
  }

  private static String inside(String struct) {
    return struct.substring(1, struct.length() - 1);
  }

  private static int alignmentOf(String type) {
    return switch (type.charAt(0)) {
      case 'y', 'g', 'v' -> 1;
      case 'n', 'q' -> 2;
      case 'x', 't', 'd', '(', '{' -> STRUCT_ALIGNMENT;
      default -> 4;
    };
  }

  /** The complete types in a signature. */
  private static List<String> split(String signature) {
    List<String> types = new ArrayList<>();
    for (int start = 0, at = 0, depth = 0; at < signature.length(); at++) {
      char code = signature.charAt(at);
      if (code == '(' || code == '{') depth++;
      if (code == ')' || code == '}') depth--;
      if (depth > 0 || code == 'a') continue;
      types.add(signature.substring(start, at + 1));
      start = at + 1;
    }
    return types;
  }
}
