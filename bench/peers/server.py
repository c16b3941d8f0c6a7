"""A minimal server around a Cox model in lifelines. It takes prognosa's request, and prints its port."""

import json
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pandas as pd
from lifelines import CoxPHFitter

model = CoxPHFitter().fit(pd.read_csv(sys.argv[1]).drop(columns="patient_id"), "time", "event")


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        alive = model.predict_survival_function(pd.DataFrame([request["patient"]["values"]]), request["horizons"])
        body = json.dumps({"predictions": [{"risk": 1 - chance} for chance in alive[0]]}).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
print(f"http://127.0.0.1:{server.server_port}/", flush=True)
server.serve_forever()
