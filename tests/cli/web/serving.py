"""A real `tabletop ui` in a process of its own."""

import json
import os
import subprocess
from base64 import b64encode

import httpx

from tests.support import EXAMPLES, PROGRAM

PATIENCE = 300
"""Seconds. A first run compiles the kernels, and the machine may be busy."""


class Server:
    def __init__(self, folder, program=PROGRAM, **options):
        self.folder, self._program, self._options = folder, program, options
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            [*self._program, "ui", "--port", "0", "--no-browser"],
            env=os.environ | {"TABLETOP_PAGE_FOLDER": str(self.folder)},
            stdout=subprocess.PIPE,
            text=True,
            **self._options,
        )
        self.address = self.process.stdout.readline().strip()
        self.client = httpx.Client(base_url=self.address, timeout=PATIENCE, trust_env=False)

    def stop(self):
        self.client.close()
        self.process.terminate()
        self.process.communicate(timeout=PATIENCE)

    def call(self, name, request):
        return self.client.post(f"calls/{name}", json=request).json()

    def job(self, name, request):
        """The job's last line."""
        return json.loads(self.client.post(f"jobs/{name}", json=request).text.splitlines()[-1])


def upload(content, name="file"):
    data = content.encode() if isinstance(content, str) else content
    return {"name": name, "content": b64encode(data).decode()}


def hard_tiles():
    """A piece list like Eternity II's, which no search solves in a test's time."""
    return (EXAMPLES / "fit-16x16.txt").read_text()
