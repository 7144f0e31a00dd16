"""The web stack of `serve` and `review`: call `create_web_app`, add routes, then `open_listener` and `serve_app`."""
