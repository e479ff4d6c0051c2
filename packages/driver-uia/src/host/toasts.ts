/** The user's notifications, through the Windows Runtime's notification listener. It does not tell their buttons. */
import { type NotificationInfo, PaneproofError, unsupported } from '@paneproof/model';
import { ACCESS_ALLOWED, KIND_TOAST, LISTENER_CLASS, TOAST_TEMPLATE } from '../bindings/winrt.js';
import { ComError, unless } from '../native/hresult.js';
import { RuntimeObject, runtimeString } from '../native/winrt.js';

export async function listToasts(): Promise<NotificationInfo[]> {
  using listener = openListener();
  using operation = listener.get('IUserNotificationListener.GetNotificationsAsync', KIND_TOAST);
  using toasts = await operation.result();
  return toasts.map(describe).sort((a, b) => Number(a.id) - Number(b.id));
}

export function removeToast(id: number): void {
  using listener = openListener();
  listener.call('IUserNotificationListener.RemoveNotification', id);
}

/** It never asks for access, since that would put a prompt in front of the user. */
function openListener(): RuntimeObject {
  let listener: RuntimeObject;
  try {
    using statics = RuntimeObject.statics(LISTENER_CLASS, 'IUserNotificationListenerStatics');
    listener = statics.get('IUserNotificationListenerStatics.get_Current');
  } catch (error) {
    if (!(error instanceof ComError)) throw error;
    throw unsupported(`this Windows has no notification listener (${error.message})`);
  }
  // Without access, the list would be empty and no error would say why.
  const access = unless(['denied', 'other'], () => listener.number('IUserNotificationListener.GetAccessStatus'));
  if (access === ACCESS_ALLOWED) return listener;
  listener[Symbol.dispose]();
  throw new PaneproofError(
    'ACCESS_DENIED',
    'Windows does not let this program read notifications. Allow that in Settings, under Privacy, Notifications.',
  );
}

function describe(toast: RuntimeObject): NotificationInfo {
  const [title = '', ...body] = textsOf(toast);
  // A sender that has no package may have no such record.
  const app = unless(['unsupported', 'other'], () => senderOf(toast)) ?? '';
  return { id: String(toast.number('IUserNotification.get_Id')), app, title, body: body.join('\n'), actions: [] };
}

function senderOf(toast: RuntimeObject): string | undefined {
  using app = toast.find('IUserNotification.get_AppInfo');
  using display = app?.find('IAppInfo.get_DisplayInfo');
  return display?.text('IAppDisplayInfo.get_DisplayName');
}

function textsOf(toast: RuntimeObject): string[] {
  using template = runtimeString(TOAST_TEMPLATE);
  using content = toast.find('IUserNotification.get_Notification');
  using visual = content?.find('INotification.get_Visual');
  using binding = visual?.find('INotificationVisual.GetBinding', template);
  using texts = binding?.find('INotificationBinding.GetTextElements');
  return texts?.map((text) => text.text('IAdaptiveNotificationText.get_Text')) ?? [];
}
