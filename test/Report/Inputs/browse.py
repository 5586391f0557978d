"""Opens a report in headless Chromium, uses its filters and prints what shows.

usage: browse.py CHROMIUM PAGE
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-sync",
    "--disable-background-networking",
    "--disable-component-update",
    "--remote-debugging-pipe",
]
SHOWN = """[...document.querySelectorAll('article')]
  .filter(a => a.checkVisibility())
  .map(a => a.querySelector('.place').innerText).join(' | ')
  + ' (' + document.querySelector('output').innerText + ')'"""
MARKS = """[...document.querySelectorAll('figure > svg')].map(svg =>
  [...svg.querySelectorAll('.overrun, .uncovered')]
    .filter(part => part.getBBox().width >= 20 && part.getBBox().height >= 20)
    .map(part => getComputedStyle(part).fill)[0]).join(' ')"""


class Tab:
    """Speaks the DevTools protocol, whose messages end with a zero byte."""

    def __init__(self, browser):
        self.browser = browser
        self.session = {}
        self.events = []
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Page.enable")

    def receive(self):
        data = b""
        while (byte := self.browser.stdout.read(1)) != b"\0":
            if not byte:
                sys.exit("Chromium has ended")
            data += byte
        message = json.loads(data)
        self.events.append(message.get("method"))
        return message

    def call(self, method, **params):
        request = dict(id=1, method=method, params=params, **self.session)
        self.browser.stdin.write(json.dumps(request).encode() + b"\0")
        self.browser.stdin.flush()
        while "id" not in (reply := self.receive()):
            pass
        return reply["result"]

    def value(self, expression):
        return self.call("Runtime.evaluate", expression=expression)["result"]["value"]

    def load(self, method, **params):
        self.events.clear()
        self.call(method, **params)
        while not {"Page.frameNavigated", "Page.loadEventFired"} <= set(self.events):
            self.receive()

    def choose(self, name, keys):
        self.value(f"document.querySelector('[name={name}]').focus(), true")
        for key in keys:
            for kind in "keyDown", "keyUp":
                self.call("Input.dispatchKeyEvent", type=kind, key=key)


def main(chromium, page):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        flags = [*FLAGS, f"--user-data-dir={profile}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        # Chromium takes the protocol on descriptors 3 and 4.
        shell = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([*shell, chromium, *flags], **pipes) as browser:
            tab = Tab(browser)
            tab.load("Page.navigate", url=Path(page).resolve().as_uri())
            print("title:", tab.value("document.title"))
            print("images:", tab.value("document.images.length"))
            print("marks:", tab.value(MARKS))
            print("at first:", tab.value(SHOWN))
            tab.choose("check", ["ArrowDown"])
            print("first check:", tab.value(SHOWN))
            tab.choose("file", ["ArrowDown"])
            print("and first file:", tab.value(SHOWN))
            tab.load("Page.reload")
            print("reloaded:", tab.value(SHOWN))
            print(tab.value("document.body.innerText"))
            browser.terminate()


main(*sys.argv[1:])
