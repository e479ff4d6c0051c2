package paneproof;

import java.awt.EventQueue;
import java.awt.Window;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Serves the app's windows over AT-SPI, as far as paneproof uses it. Only the event thread touches a widget. */
public final class Bridge {
  /** Work that ends when its connection does. */
  interface Task {
    void run() throws IOException, InterruptedException;
  }

  private final Methods methods;

  /** Throws if the accessibility bus cannot be reached, having changed nothing in the app. */
  public Bridge() throws IOException {
    Link bus = Link.toBus(busAddress());
    Path socket = Path.of(System.getProperty("paneproof.sockets"), "java-" + ProcessHandle.current().pid());
    Files.deleteIfExists(socket);
    ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    server.bind(UnixDomainSocketAddress.of(socket));
    socket.toFile().deleteOnExit();

    Events events = new Events(bus);
    Nodes nodes = new Nodes(bus.name, events);
    methods = new Methods(nodes, "unix:path=" + socket.toUri().getRawPath());
    events.start(nodes);
    bus.send(Message.call(Methods.PREFIX + "Registry", nodes.root.path(), Methods.PREFIX + "Socket", "Embed")
        .holding("(so)", nodes.reference(nodes.root)));
    inBackground(() -> serve(bus));
    inBackground(() -> accept(server));
  }

  private static String busAddress() throws IOException {
    String given = System.getenv().getOrDefault("AT_SPI_BUS_ADDRESS", "");
    if (!given.isEmpty()) return given;
    String usual = "unix:path=" + System.getenv("XDG_RUNTIME_DIR") + "/bus";
    try (Link session = Link.toBus(System.getenv().getOrDefault("DBUS_SESSION_BUS_ADDRESS", usual))) {
      return session.ask(Message.call("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress"));
    }
  }

  private void accept(ServerSocketChannel server) throws IOException {
    while (true) {
      Link client = new Link(server.accept());
      inBackground(() -> {
        try (client) {
          client.admit();
          serve(client);
        }
      });
    }
  }

  private void serve(Link link) throws IOException {
    link.serve(call -> {
      if (!hasWindows()) {
        // AWT lets the program end only once its event thread has had nothing to do for a while.
        link.send(methods.answerWithoutWindows(call));
      } else if (methods.isRoundTrip(call)) {
        InputBarrier.pass(() -> methods.answer(call, link));
      } else {
        EventQueue.invokeLater(() -> methods.answer(call, link));
      }
    });
  }

  private static boolean hasWindows() {
    if (!Events.hasSeenWindow) return false;
    for (Window window : Window.getWindows()) if (window.isDisplayable()) return true;
    return false;
  }

  /** Such a thread never keeps the program alive. */
  static Thread inBackground(Task task) {
    Thread thread = new Thread(() -> {
      try {
        task.run();
      } catch (IOException | InterruptedException ended) {
        // The other end has gone, which is no concern of the app's.
      }
    }, "paneproof");
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
