from concurrent.futures import ThreadPoolExecutor

import httpx
from starlette.responses import PlainTextResponse

from kenlet.runtime.server.web.listening import open_listener, serve_app
from kenlet.runtime.server.web.options import WebOptions


def test_server_stops_when_should_exit_returns_true():
    listener = open_listener(WebOptions(port=0))
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    with ThreadPoolExecutor(1) as pool:
        response = pool.submit(httpx.get, url, trust_env=False, timeout=30)
        serve_app(PlainTextResponse("body"), listener, "Serving", response.done)
    assert response.result().text == "body" and listener.fileno() == -1
