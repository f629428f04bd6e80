"""A loopback server of files that misbehaves on cue."""

import os
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from fruitfly.connectome.sources.release_file import sha256_of
from fruitfly.progress import Progress

_STATUS = {"no range": 200, "portal": 200, "error": 503, "busy": 429, "missing": 404}


@contextmanager
def serving(folder, monkeypatch):
    """Each request takes the next of `faults`. No pause between tries is really waited for."""
    faults, starts, names, pauses = [], [], [], []
    release = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            fault, whole = faults.pop(0) if faults else "", (folder / self.path[1:]).read_bytes()
            names.append(self.path[1:])
            starts.append(int(self.headers["Range"][6:-1]))
            body = {"no range": whole, "portal": b"<h1>Please sign in</h1>"}.get(fault, whole[starts[-1] :])
            if fault == "hang":
                return release.wait()
            self.send_response(_STATUS.get(fault, 206))
            self.send_header("Retry-After", "7" if fault == "busy" else "")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write({"cut": body[:500], "stall": body[:500], "corrupt": body[::-1]}.get(fault, body))
            time.sleep(0.6 * (fault == "stall"))
            return None

        def log_message(self, *_):
            pass

    monkeypatch.setattr(Progress, "sleep", lambda _, seconds: pauses.append(seconds))
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        yield SimpleNamespace(
            folder=folder, url=url, faults=faults, starts=starts, names=names, server=server, pauses=pauses
        )
        release.set()
        server.shutdown()


def as_served(file, served):
    """That official file, if the one on this server were it."""
    path = served.folder / file.name
    return file._replace(folder_url=served.url, size=path.stat().st_size, sha256=sha256_of(path))
