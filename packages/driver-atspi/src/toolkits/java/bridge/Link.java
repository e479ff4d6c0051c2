package paneproof;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** One D-Bus connection, to a bus or from a client. Once it is served, sending never blocks the event thread. */
final class Link implements Closeable {
  private static final String PATH_KEY = "path=";

  private final SocketChannel channel;
  private final DataInputStream in;
  private final BlockingQueue<ByteBuffer> outbox = new LinkedBlockingQueue<>();
  private final AtomicInteger serial = new AtomicInteger();
  /** This end's name, on a bus. */
  String name;

  Link(SocketChannel channel) {
    this.channel = channel;
    in = new DataInputStream(new BufferedInputStream(new Incoming()));
  }

  static Link toBus(String address) throws IOException {
    Link link = new Link(SocketChannel.open(socketOf(address)));
    link.say("\0AUTH EXTERNAL");
    link.hear();
    link.say("DATA");
    if (!link.hear().startsWith("OK")) throw new IOException("the bus does not admit this user");
    link.say("BEGIN");
    String bus = "org.freedesktop.DBus";
    link.name = link.ask(Message.call(bus, "/org/freedesktop/DBus", bus, "Hello"));
    return link;
  }

  /** Java cannot reach abstract sockets. */
  private static UnixDomainSocketAddress socketOf(String address) throws IOException {
    for (String part : address.replace("unix:", "").split("[;,]")) {
      if (!part.startsWith(PATH_KEY)) continue;
      String escaped = part.substring(PATH_KEY.length()).replace("+", "%2B");
      return UnixDomainSocketAddress.of(URLDecoder.decode(escaped, StandardCharsets.UTF_8));
    }
    throw new IOException("the bus " + address + " has no socket file");
  }

  /** Whoever reached the socket is admitted: its folder is the user's alone. */
  void admit() throws IOException {
    for (String line = hear(); !line.equals("BEGIN"); line = hear())
      say(line.startsWith("AUTH") ? "OK " + new UUID(1, 1).toString().replace("-", "") : "ERROR");
  }

  /** The string that a call returns. Only before the link is served. */
  String ask(Message call) throws IOException {
    write(call.encode(serial.incrementAndGet()));
    Message answer = Message.read(in);
    while (answer.kind == Message.Kind.SIGNAL) answer = Message.read(in);
    if (answer.kind != Message.Kind.REPLY) throw new IOException(answer.get(Message.Field.ERROR_NAME));
    return (String) answer.argument(0);
  }

  void send(Message message) {
    if (channel.isOpen()) outbox.add(message.encode(serial.incrementAndGet()));
  }

  /** Hands over each call, until the connection ends. */
  void serve(Consumer<Message> handler) throws IOException {
    Thread writer = Bridge.inBackground(this::writeAll);
    try (channel) {
      while (true) {
        Message message = Message.read(in);
        if (message.kind == Message.Kind.CALL) handler.accept(message);
      }
    } finally {
      writer.interrupt();
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private void writeAll() throws IOException, InterruptedException {
    while (true) {
      List<ByteBuffer> batch = new ArrayList<>(List.of(outbox.take()));
      outbox.drainTo(batch);
      write(batch.toArray(new ByteBuffer[0]));
    }
  }

  private void write(ByteBuffer... buffers) throws IOException {
    while (buffers[buffers.length - 1].hasRemaining()) channel.write(buffers);
  }

  private void say(String line) throws IOException {
    write(StandardCharsets.US_ASCII.encode(line + "\r\n"));
  }

  private String hear() throws IOException {
    StringBuilder line = new StringBuilder();
    for (byte next = in.readByte(); next != '\n'; next = in.readByte()) line.append((char) next);
    return line.toString().trim();
  }

  /** The JDK's own stream over a channel holds a lock while it waits. */
  private final class Incoming extends InputStream {
    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      return channel.read(ByteBuffer.wrap(into, offset, length));
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }
  }
}
