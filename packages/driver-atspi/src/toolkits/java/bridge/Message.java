package paneproof;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** One D-Bus message. */
final class Message {
  /** In the order of their numbers, from 1. */
  enum Kind { CALL, REPLY, ERROR, SIGNAL }

  /** In the order of their numbers, from 1. */
  enum Field {
    PATH("o"), INTERFACE("s"), MEMBER("s"), ERROR_NAME("s"), REPLY_SERIAL("u"),
    DESTINATION("s"), SENDER("s"), SIGNATURE("g");

    final String type;

    Field(String type) {
      this.type = type;
    }
  }

  private static final String HEADER = "yyyyuua(yv)";
  private static final int FIXED_LENGTH = 16;
  private static final int BODY_LENGTH_AT = 4;
  private static final int FIELDS_LENGTH_AT = 12;
  private static final int LONGEST = 1 << 27;
  private static final int VERSION = 1;
  private static final int LITTLE_ENDIAN = 'l';

  final Kind kind;
  private final Map<Field, Object> fields = new EnumMap<>(Field.class);
  private List<?> body = List.of();
  private int serial;

  private Message(Kind kind) {
    this.kind = kind;
  }

  static Message call(String destination, String path, String face, String member) {
    return about(Kind.CALL, path, face, member).with(Field.DESTINATION, destination);
  }

  static Message signal(String path, String face, String member) {
    return about(Kind.SIGNAL, path, face, member);
  }

  private static Message about(Kind kind, String path, String face, String member) {
    return new Message(kind).with(Field.PATH, path).with(Field.INTERFACE, face).with(Field.MEMBER, member);
  }

  Message reply(String signature, Object... values) {
    return answer(Kind.REPLY).holding(signature, values);
  }

  Message error(String name, String text) {
    return answer(Kind.ERROR).with(Field.ERROR_NAME, "org.freedesktop.DBus.Error." + name).holding("s", text);
  }

  private Message answer(Kind kind) {
    return new Message(kind).with(Field.REPLY_SERIAL, serial).with(Field.DESTINATION, fields.get(Field.SENDER));
  }

  Message holding(String signature, Object... values) {
    body = Arrays.asList(values);
    return with(Field.SIGNATURE, signature.isEmpty() ? null : signature);
  }

  private Message with(Field field, Object value) {
    if (value != null) fields.put(field, value);
    return this;
  }

  String get(Field field) {
    return String.valueOf(fields.getOrDefault(field, ""));
  }

  Object argument(int index) {
    return body.get(index);
  }

  int number(int index) {
    return (Integer) body.get(index);
  }

  static Message read(DataInputStream in) throws IOException {
    byte[] fixed = new byte[FIXED_LENGTH];
    in.readFully(fixed);
    ByteOrder order = fixed[0] == LITTLE_ENDIAN ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
    ByteBuffer start = ByteBuffer.wrap(fixed).order(order);
    long fieldsLength = Integer.toUnsignedLong(start.getInt(FIELDS_LENGTH_AT));
    long length = (fieldsLength + Wire.STRUCT_ALIGNMENT - 1 & -Wire.STRUCT_ALIGNMENT)
        + Integer.toUnsignedLong(start.getInt(BODY_LENGTH_AT));
    if (length > LONGEST) throw new IOException("a message is too long");
    byte[] whole = Arrays.copyOf(fixed, FIXED_LENGTH + (int) length);
    in.readFully(whole, FIXED_LENGTH, (int) length);

    Wire wire = new Wire(ByteBuffer.wrap(whole).order(order));
    Message message = new Message(Kind.values()[(Integer) wire.readAll("yyyyu").get(1) - 1]);
    List<Object> header = wire.readAll("ua(yv)");
    message.serial = (Integer) header.get(0);
    for (Object entry : (List<?>) header.get(1)) {
      List<?> pair = (List<?>) entry;
      int index = (Integer) pair.get(0) - 1;
      if (index < Field.values().length) message.with(Field.values()[index], pair.get(1));
    }
    wire.align(Wire.STRUCT_ALIGNMENT);
    message.body = wire.readAll(message.get(Field.SIGNATURE));
    return message;
  }

  ByteBuffer encode(int serial) {
    List<Object> entries = new ArrayList<>();
    for (Field field : fields.keySet())
      entries.add(List.of(field.ordinal() + 1, new Wire.Variant(field.type, fields.get(field))));
    Wire wire = new Wire();
    wire.writeAll(HEADER, List.of(LITTLE_ENDIAN, kind.ordinal() + 1, 0, VERSION, 0, serial, entries));
    wire.align(Wire.STRUCT_ALIGNMENT);
    int start = wire.bytes().position();
    wire.writeAll(get(Field.SIGNATURE), body);
    return wire.bytes().putInt(BODY_LENGTH_AT, wire.bytes().position() - start).flip();
  }
}
