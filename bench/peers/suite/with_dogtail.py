"""Plays the scenarios that are given as JSON, with dogtail's own launcher and delays."""

import json
import os
import signal
import sys
import time
from typing import Any, Callable

from dogtail.config import config

config.load({"checkForA11y": False, "logDebugToFile": False, "logDebugToStdOut": False})

from dogtail import tree, utils

TIMEOUT = 10
BUTTONS = ("push button", "toggle button")
MENUS = ("menu", "menu item")
OPENING = ("click", "press", "showmenu")
# Its launcher waits for an app of this name.
NAMES = {"featherpad": "FeatherPad"}


def until(holds: Callable[[], bool]) -> None:
    end = time.monotonic() + TIMEOUT
    while not holds():
        if time.monotonic() > end:
            raise TimeoutError


def play(app: Any, kind: str, *words: str) -> None:
    def named(roles: tuple[str, ...], name: str) -> Any:
        return app.findChild(lambda node: node.name.strip() == name and node.roleName in roles)

    def field() -> Any:
        role = "spin button" if words[0] == "number" else "text"
        return app.findChild(lambda node: node.roleName == role and (words[0] != "area" or node.showing))

    def value() -> str:
        text = field().queryText()
        return text.getText(0, text.characterCount)

    if kind in ("press", "menu"):
        for name in words:
            node = named(BUTTONS if kind == "press" else MENUS, name)
            node.doActionNamed(next(action for action in node.actions if action.lower() in OPENING))
    elif kind == "fill" and words[0] == "number":
        field().value = float(words[1])
    elif kind == "fill":
        field().text = words[1]
    elif kind == "expectValue":
        until(lambda: value() == words[1])
    else:
        until(lambda: named(BUTTONS, words[0]).sensitive)


def main() -> None:
    for command, tests in json.loads(sys.argv[1]).items():
        print(f"starting {command}", flush=True)
        for steps in tests:
            pid = utils.run(command, appName=NAMES.get(command, command))
            try:
                app = next(each for each in tree.root.applications() if each.get_process_id() == pid)
                for step in steps:
                    play(app, *step)
            finally:
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)


if __name__ == "__main__":
    main()
