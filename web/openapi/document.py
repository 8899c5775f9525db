"""Puts the operations and their schemas together as OpenAPI 3.1."""

import re
from collections import defaultdict
from typing import Any

from web.errors import STATUSES
from web.openapi.operations import BY_TAG, JSON, Operation
from web.openapi.schemas import all_schemas
from web.openapi.shapes import TEXT, WHOLE, Schema, named

API_VERSION = "1"
ABOUT = (
    "A client on loopback needs no token. Webhooks and deleting are for such a client alone. "
    "`current` stands for the table's game wherever a route takes a game's id. "
    "Later releases may add routes and fields, and rename or drop none."
)


def describe_api() -> dict[str, Any]:
    paths: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for tag, operations in BY_TAG.items():
        for operation in operations:
            method, path = operation.route.split()
            paths[path][method.lower()] = {"tags": [tag], **_described(operation)}
    delivery = {
        "summary": "What a webhook is sent",
        "requestBody": {"content": _content(named("Notice"), JSON)},
        "responses": {"2XX": {"description": "Delivered"}},
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Dicekeeper", "version": API_VERSION, "description": ABOUT},
        "security": [{}, {"bearer": []}, {"query": []}],
        "paths": paths,
        "webhooks": {"notice": {"post": delivery}},
        "components": {
            "securitySchemes": {
                "bearer": {"type": "http", "scheme": "bearer"},
                "query": {"type": "apiKey", "in": "query", "name": "token"},
            },
            "responses": {"Refusal": _refusal()},
            "schemas": all_schemas(),
        },
    }


def _described(operation: Operation) -> dict[str, Any]:
    answer = {"description": "Done", "content": _content(operation.gives, operation.gives_type)}
    described = {
        "operationId": operation.name,
        "summary": operation.summary,
        "parameters": _parameters(operation),
        "responses": {
            str(operation.status): answer,
            "default": {"$ref": "#/components/responses/Refusal"},
        },
    }
    if operation.takes is None:
        return described
    body = {
        "required": operation.takes.get("required") != [],
        "content": _content(operation.takes, *operation.takes_types),
    }
    return {**described, "requestBody": body}


def _parameters(operation: Operation) -> list[dict[str, Any]]:
    in_path = [
        {"name": name, "in": "path", "required": True, "schema": WHOLE if name == "step" else TEXT}
        for name in re.findall(r"{(\w+)}", operation.route)
    ]
    query = operation.query
    return in_path + [
        {"name": name, "in": "query", "required": name in query["required"], "schema": schema}
        for name, schema in query["properties"].items()
    ]


def _refusal() -> dict[str, Any]:
    codes = ", ".join(f"{status} `{kind.code}`" for kind, status in STATUSES.items())
    return {
        "description": f"Refused, and nothing was changed: {codes}, or 422 `conflict`.",
        "content": _content(named("Error"), JSON),
    }


def _content(schema: Schema, *types: str) -> dict[str, Any]:
    return {each: {"schema": schema} for each in types}
