"""Listening on ports, over HTTP and HTTPS."""
