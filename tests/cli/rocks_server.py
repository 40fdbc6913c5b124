"""Serves a folder on a free port of 127.0.0.1, and logs each request to stderr.

It prints its URL, then obeys the lines "down" and "up" on stdin, echoing each once it is in force,
and ends with stdin. While it is down the port refuses connections, yet no one else can take it.
"""
import http.server
import pathlib
import socket
import sys
import threading

ROOT = pathlib.Path(sys.argv[1])


class Handler(http.server.BaseHTTPRequestHandler):
    # With no Last-Modified, no client's cache depends on how quickly a test changes a file.
    def do_GET(self):
        path = ROOT / self.path.lstrip("/")
        body = path.read_bytes() if path.is_file() else None
        self.send_response(404 if body is None else 200)
        self.send_header("Content-Length", str(len(body or b"")))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body or b"")

    do_HEAD = do_GET

    def log_request(self, code="-", size="-"):
        print(int(code), self.path, file=sys.stderr, flush=True)


def bound(address):
    made = socket.socket()
    made.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
    made.bind(address)
    return made


def start(address):
    server = http.server.HTTPServer(address, Handler, bind_and_activate=False)
    server.socket.close()
    server.socket = bound(address)
    server.server_activate()
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    return server


with bound(("127.0.0.1", 0)) as holder:
    running = start(holder.getsockname())
    print("http://%s:%d" % holder.getsockname(), flush=True)
    for order in sys.stdin:
        if order == "down\n":
            running.shutdown()
            running.server_close()
        else:
            running = start(holder.getsockname())
        print(order, end="", flush=True)
