package paneproof;

import java.awt.EventQueue;
import java.awt.Toolkit;
import java.lang.reflect.Method;

/** Stands in for `_NET_WM_PING`, which AWT does not know. AWT reads X events on a thread of their own. */
final class InputBarrier {
  /** It waits until that thread has seen an event that the server sent after all earlier ones. */
  private static final Method SERVER_TIME = findServerTime();
  private static final int UNCONFIRMED_MS = 20;
  /** An event can pass through the queue this often: to be posted, and to be given to the window with the focus. */
  private static final int TURNS = 3;

  private InputBarrier() {}

  /** Runs `then` on the event thread, once that has handled the input that was sent so far. */
  static void pass(Runnable then) {
    try {
      if (SERVER_TIME != null) SERVER_TIME.invoke(null);
      else {
        Toolkit.getDefaultToolkit().sync();
        Thread.sleep(UNCONFIRMED_MS);
      }
    } catch (ReflectiveOperationException | InterruptedException unconfirmed) {
      // The turns below are then all that can be had.
    }
    afterTurns(TURNS, then);
  }

  private static void afterTurns(int turns, Runnable then) {
    EventQueue.invokeLater(turns == 1 ? then : () -> afterTurns(turns - 1, then));
  }

  /** Null where the package has not been opened, which only the `java` launcher does. */
  private static Method findServerTime() {
    try {
      Method method = Toolkit.getDefaultToolkit().getClass().getDeclaredMethod("getCurrentServerTime");
      return method.trySetAccessible() ? method : null;
    } catch (NoSuchMethodException otherToolkit) {
      return null;
    }
  }
}
