import { type NotificationAction, type NotificationInfo, quoted } from '@paneproof/model';
import { checkArgument, Rule } from '../arguments.js';
import type { Call } from '../calls/call.js';
import { runStep, Step } from '../calls/step.js';
import type { DesktopContext } from '../context.js';
import type { TimeoutOptions } from '../options.js';
import { actOnNotification, dismissNotification } from '../shell/notifications.js';

/** A notification as it was when it was listed. Its methods need neither the pointer nor the foreground. */
export class Notification implements NotificationInfo {
  /** The same for as long as it shows, also when the app updates it. */
  readonly id: string;
  /** What the sender calls itself; empty where that is not known. */
  readonly app: string;
  readonly title: string;
  readonly body: string;
  /** What it offers. The id `default` stands for a click on the notification itself. */
  readonly actions: NotificationAction[];
  readonly #desktop: DesktopContext;

  constructor(desktop: DesktopContext, { id, app, title, body, actions }: NotificationInfo) {
    this.#desktop = desktop;
    this.id = id;
    this.app = app;
    this.title = title;
    this.body = body;
    this.actions = actions;
  }

  /** Chooses an action by its id or label; without one, the default action. */
  act(action?: string, options?: TimeoutOptions): Promise<void> {
    return this.#step('act', 'Act on', options, (call) => {
      if (action !== undefined) checkArgument('the action', action, Rule.string);
      return actOnNotification(call, this.id, action);
    });
  }

  /** Closes it, and waits until it is gone. It succeeds if it is gone already. */
  dismiss(options?: TimeoutOptions): Promise<void> {
    return this.#step('dismiss', 'Dismiss', options, (call) => dismissNotification(call, this.id));
  }

  #step(method: string, verb: string, options: TimeoutOptions | undefined, body: (call: Call) => Promise<void>) {
    const title = `${verb} notification ${quoted(this.title)}`;
    const spec = Step.action(`notification.${method}`, title);
    return runStep({ desktop: this.#desktop }, spec, options, body);
  }
}
