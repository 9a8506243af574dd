"""`python -m tests.platforms.browser firefox|webkit` compares the page there with the native core.

It needs no driver. Each page is served with a script added, which posts back its result and gets
the next page as the answer.
"""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from queue import Queue
from tempfile import TemporaryDirectory
from threading import Thread
from types import SimpleNamespace
from urllib.parse import parse_qs

from cart.koma_file import cart_to_bytes
from cart.load import bundled_carts, load_cart
from tests.commands import run_koma
from tests.console.web import test_same_as_native as same
from tests.waiting import PATIENCE_SECONDS

ADDED = """<script>
{before}
function report(result) {{
    const form = Object.assign(document.createElement("form"), {{ method: "post" }});
    const field = Object.assign(document.createElement("input"), {{ name: "result" }});
    field.value = JSON.stringify(result);
    document.body.appendChild(form).append(field);
    form.submit();
}}
addEventListener("error", (event) => report({{ error: event.message }}));
addEventListener("unhandledrejection", (event) => report({{ error: String(event.reason) }}));
(async () => {{
    while (!window.player) await new Promise((done) => setTimeout(done, 20));
    report({{ value: await ({script})({argument}) }});
}})();
</script>"""
RUNS_BY_ITSELF = """async () => {
    while (player.machine.frame < 60) await new Promise((done) => setTimeout(done, 20));
    const canvas = document.querySelector("canvas");
    const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(pixels.data.buffer)).size;
}"""
pages, results = Queue(), Queue()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(pages.get())

    def do_POST(self):
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        results.put(json.loads(form["result"][0]))
        self.do_GET()

    def log_message(self, *_):
        pass


def command(browser, profile):
    if browser == "webkit":
        return [next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))]
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')  # no calls home
    return ["firefox-esr", "--headless", "--no-remote", "--profile", profile]


def check(folder):
    @contextmanager
    def visit(cart, before=""):
        (folder / "game.koma").write_bytes(cart_to_bytes(cart))
        assert run_koma("export", folder / "game.koma", "-o", folder / "game.html").exit_code == 0

        def evaluate(script, argument=None):
            added = ADDED.format(before=before, script=script, argument=json.dumps(argument))
            page = (folder / "game.html").read_bytes()
            pages.put(page.replace(b"<title>", added.encode() + b"<title>", 1))
            result = results.get(timeout=PATIENCE_SECONDS)
            assert "error" not in result, result
            return result["value"]

        yield SimpleNamespace(evaluate=evaluate)

    with visit(load_cart("spin")) as tab:
        assert tab.evaluate(RUNS_BY_ITSELF) > 16
    print("The page runs and draws.", flush=True)
    for name in bundled_carts():
        same.test_every_bundled_cart_and_its_replays(visit, name)
    same.test_every_wave_on_every_frame(visit)
    print("The bundled replays give the same bytes.")


with TemporaryDirectory(ignore_cleanup_errors=True) as home:
    server = HTTPServer(("127.0.0.1", 0), Handler)
    Thread(target=server.serve_forever, daemon=True).start()
    process = subprocess.Popen(
        [*command(sys.argv[1], Path(home)), f"http://127.0.0.1:{server.server_port}/"],
        env={"HOME": home, "PATH": os.environ["PATH"], "DISPLAY": os.environ.get("DISPLAY", "")},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        check(Path(home))
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
