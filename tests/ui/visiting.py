"""Using the app without a browser."""

import json
import struct
import time

WINDOW = {"width": 320, "height": 240, "ratio": 1, "across": 0, "down": 0, "isSteady": True}
PATIENCE = 300  # seconds


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


class Visit:
    """One tab of a Flask test client, or of a requests session and its address."""

    def __init__(self, client, name="0", address="/"):
        self.client, self.live = client, f"{address}live/{name:0>32}"

    def tell(self, name, value=None):
        asked = {"name": name, "value": value, "number": 1}
        return self.client.post(f"{self.live}/intent", json=asked)

    def frame(self):
        return self.client.post(f"{self.live}/frame", json=WINDOW)

    def status(self):
        data = _body(self.frame())
        return json.loads(data[4 : 4 + struct.unpack("<I", data[:4])[0]])["status"]

    def until(self, condition):
        return eventually(lambda: condition(status := self.status()) and status)

    def settled(self):
        return self.until(lambda status: not status["canCancel"])

    def notice(self):
        return self.settled()["parts"]["notice"]

    def put(self, name, data, batch="1"):
        return self.client.put(f"{self.live}/upload/{batch}?name={name}", data=data)

    def upload(self, name, data):
        assert self.put(name, data).status_code == 204
        self.tell("upload", {"batch": "1"})

    def export(self, file):
        self.until(lambda status: status["facts"]["final"] and status["hasLayout"])
        self.tell("export", {"file": file, "sheet": {}})
        self.until(lambda status: status["download"])
        return _body(self.client.post(f"{self.live}/download"))


def _body(response):
    assert response.status_code == 200
    return response.data if hasattr(response, "data") else response.content
