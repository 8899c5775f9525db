"""The OpenAPI description of the routes that are offered to scripts."""

from web.openapi.document import describe_api

__all__ = ["describe_api"]
