"""The peers that are written in Python: `contender.py dogtail|pyatspi|collection`. contender.ts describes the work."""

import json
import sys
import time
from typing import Any, Callable, Iterable, Optional

import pyatspi
from gi.repository import Atspi

ROLES = {"button": pyatspi.ROLE_PUSH_BUTTON, "link": pyatspi.ROLE_LINK, "text": pyatspi.ROLE_LABEL}
CONTROLS = {pyatspi.ROLE_PUSH_BUTTON, pyatspi.ROLE_TOGGLE_BUTTON, pyatspi.ROLE_CHECK_BOX}
# GTK puts what it does not draw far to the left.
FARTHEST = 1 << 24
TIMEOUT_IN_MILLISECONDS = 60_000

Node = Atspi.Accessible


def describe(node: Node) -> tuple[int, str, Any, Any]:
    try:
        bounds = node.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)
    except NotImplementedError:
        bounds = None
    return node.getRole(), node.name, node.getState(), bounds


def control(role: int, name: str, states: Any, bounds: Any) -> dict[str, Any]:
    size = {"size": [bounds.width, bounds.height]} if bounds and bounds.x > -FARTHEST else {}
    checked = role == pyatspi.ROLE_CHECK_BOX and states.contains(pyatspi.STATE_CHECKED)
    return {"name": name, "enabled": states.contains(pyatspi.STATE_SENSITIVE), "checked": checked, **size}


class Pyatspi:
    app: Node

    def attach(self, pid: int) -> None:
        self.app = next(app for app in pyatspi.Registry.getDesktop(0) if app and app.get_process_id() == pid)

    def everything(self) -> Iterable[Node]:
        return pyatspi.findAllDescendants(self.app, lambda _: True)

    def all(self, kind: str, name: str) -> list[Node]:
        return pyatspi.findAllDescendants(self.app, lambda node: node.name == name and node.getRole() == ROLES[kind])

    def first(self, kind: str, name: str) -> Optional[Node]:
        return pyatspi.findDescendant(self.app, lambda node: node.name == name and node.getRole() == ROLES[kind])

    def press(self, node: Node) -> None:
        node.queryAction().doAction(0)

    def tree(self) -> Callable[[], list[dict[str, Any]]]:
        nodes = [describe(node) for node in self.everything()]
        return lambda: [control(*facts) for facts in nodes if facts[0] in CONTROLS]

    def findAll(self, kind: str, name: str) -> int:
        return len(self.all(kind, name))

    def findFirst(self, kind: str, name: str) -> bool:
        return self.first(kind, name) is not None

    def clickAndSee(self, button: str, text: str) -> bool:
        self.press(self.first("button", button))
        return self.waitFor("text", text)

    def waitFor(self, kind: str, name: str) -> bool:
        while not self.findFirst(kind, name):
            pass
        return True


class Collection(Pyatspi):
    """The app picks out the elements of a role in one call. Their names are then read one by one."""

    def matches(self, roles: list[int]) -> list[Node]:
        collection = self.app.queryCollection()
        everything, one = collection.MATCH_ALL, collection.MATCH_ANY
        rule = collection.createMatchRule(pyatspi.StateSet(), everything, [], everything, roles, one, [], everything, False)
        return collection.getMatches(rule, collection.SORT_ORDER_CANONICAL, 0, True)

    def everything(self) -> Iterable[Node]:
        return self.matches([])

    def all(self, kind: str, name: str) -> list[Node]:
        return [node for node in self.matches([ROLES[kind]]) if node.name == name]

    def first(self, kind: str, name: str) -> Optional[Node]:
        return next((node for node in self.matches([ROLES[kind]]) if node.name == name), None)


class Dogtail(Pyatspi):
    def __init__(self) -> None:
        from dogtail.config import config

        config.load({"checkForA11y": False, "logDebugToFile": False, "logDebugToStdOut": False})
        config.load(dict.fromkeys(["actionDelay", "typingDelay", "defaultDelay", "searchBackoffDuration"], 0))
        # Importing it gives every node dogtail's methods.
        import dogtail.tree  # noqa: F401

    def test(self, kind: str, name: str) -> Callable[[Node], bool]:
        role = Atspi.role_get_name(ROLES[kind])
        return lambda node: node.name == name and node.roleName == role

    def everything(self) -> Iterable[Node]:
        return self.app.findChildren(lambda _: True)

    def all(self, kind: str, name: str) -> list[Node]:
        return self.app.findChildren(self.test(kind, name))

    def first(self, kind: str, name: str) -> Optional[Node]:
        return self.app.findChild(self.test(kind, name), retry=False, requireResult=False)

    def press(self, node: Node) -> None:
        node.doActionNamed("click")


def main() -> None:
    Atspi.set_timeout(TIMEOUT_IN_MILLISECONDS, TIMEOUT_IN_MILLISECONDS)
    tool = {"dogtail": Dogtail, "pyatspi": Pyatspi, "collection": Collection}[sys.argv[1]]()
    for line in sys.stdin:
        work, *args = json.loads(line)
        start = time.monotonic()
        try:
            reply = {"answer": getattr(tool, work)(*args)}
        except Exception as error:
            reply = {"error": repr(error)}
        end = time.monotonic()
        if callable(reply.get("answer")):
            reply["answer"] = reply["answer"]()
        print(json.dumps({**reply, "milliseconds": (end - start) * 1000, "endedAt": end * 1000}), flush=True)


if __name__ == "__main__":
    main()
