"""Drives a headless Chromium through the DevTools protocol, over a pair of pipes."""
import base64
import json
import os
import subprocess

FLAGS = ["--headless", "--remote-debugging-pipe", "--no-sandbox", "--disable-gpu", "--no-first-run",
         "--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND"]
# Without its code a key reaches the page's script, but the browser itself does nothing with it.
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39,
             "ArrowDown": 40}


class Browser:
    def __init__(self, profile):
        # Chromium reads descriptor 3 and writes descriptor 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec timeout 600 chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *FLAGS,
             f"--user-data-dir={profile}"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.pending, self.events, self.count, self.session = b"", [], 0, {}
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target, flatten=True)
        for domain in ("Page", "Runtime", "Network"):
            self.call(f"{domain}.enable")

    def close(self):
        self.process.communicate(b'{"id": 0, "method": "Browser.close"}\0')

    def receive(self):
        while b"\0" not in self.pending:
            data = os.read(self.process.stdout.fileno(), 1 << 16)
            if not data:
                raise AssertionError("Chromium has gone")
            self.pending += data
        text, _, self.pending = self.pending.partition(b"\0")
        self.events.append(json.loads(text))
        return self.events[-1]

    def call(self, method, **parameters):
        self.count += 1
        message = {"id": self.count, "method": method, "params": parameters, **self.session}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        while (reply := self.receive()).get("id") != self.count:
            pass
        return reply["result"]

    def seen(self, method):
        """The parameters of each such event since the page was opened."""
        return [event["params"] for event in self.events if event.get("method") == method]

    def resize(self, width, height):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)

    def prefer(self, scheme):
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])

    def load(self, method, **parameters):
        self.events.clear()
        self.call(method, **parameters)
        while not self.seen("Page.loadEventFired"):
            self.receive()

    def open(self, path, width=1200, height=640, fragment=""):
        self.resize(width, height)
        # An address that differs from the last in its fragment alone would load nothing.
        self.load("Page.navigate", url="about:blank")
        self.load("Page.navigate", url=path.as_uri() + fragment)

    def reload(self):
        self.load("Page.reload")

    def travel(self, distance):
        """Back or Forward, between fragments of one page."""
        self.evaluate(f"new Promise(done => {{ addEventListener('hashchange', () => done()); history.go({distance}); }})")

    def evaluate(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in reply:
            raise AssertionError(f"{expression}: {reply['result'].get('description')}")
        return reply["result"].get("value")

    def each(self, selector, expression):
        """The expression's value for every element that matches, which it knows as `each`."""
        return self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map(each => {expression})")

    def texts(self, selector):
        return self.each(selector, "each.textContent")

    def press(self, *keys, repeats=0):
        for key in keys:
            text = {"text": "\r"} if key == "Enter" else {"text": key} if len(key) == 1 else {}
            code = {"windowsVirtualKeyCode": KEY_CODES[key]} if key in KEY_CODES else {}
            for count in range(1 + repeats):
                self.call("Input.dispatchKeyEvent", type="keyDown", key=key, autoRepeat=count > 0, **text, **code)
            self.call("Input.dispatchKeyEvent", type="keyUp", key=key, **code)

    def click(self, selector, index=0, across=0.5):
        """With the mouse, so that it misses what is hidden or covered."""
        box = self.evaluate(f"""(each => (each.scrollIntoView({{block: 'nearest'}}), each.getBoundingClientRect().toJSON()))(
                                    document.querySelectorAll({json.dumps(selector)})[{index}])""")
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=box["x"] + box["width"] * across, y=box["y"] + box["height"] / 2,
                      button="left", clickCount=1)
        self.settle()

    def settle(self):
        """Waits for the events that come with the next frame."""
        self.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def screenshot(self):
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])
