"""Describes bodies in the OpenAPI document. Routes read their own bodies, so FastAPI cannot infer them."""

from functools import cache
from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from autorel_common.service.problems import MEDIA_TYPE, Problem

REFERENCE = "#/components/schemas/{model}"
FILE = {"type": "string", "format": "binary"}
PUZZLE = {"type": "integer", "minimum": 1, "description": "Which one, if the file holds several."}
PICTURE_BODIES = {
    "multipart/form-data": {
        "schema": {
            "type": "object",
            "properties": {
                "image": {**FILE, "description": "A whole sheet: matrix and options."},
                "matrix": {**FILE, "description": "The matrix alone. Goes with `options`."},
                "cells": {"type": "array", "items": FILE, "description": "The known cells, in reading order."},
                "options": {"type": "array", "items": FILE, "description": "A file each, or one picture of all."},
                "rows": {"type": "integer", "minimum": 1},
                "cols": {"type": "integer", "minimum": 1},
                "blank": {"type": "integer", "minimum": 1, "description": "Its position in reading order."},
                "puzzle": PUZZLE,
            },
        }
    },
    "application/octet-stream": {"schema": {**FILE, "description": "A whole sheet."}},
}


def operation(app: FastAPI, *contracts: type[BaseModel], pictures: bool = False) -> dict[str, Any]:
    """Arguments for `app.post`, for a route that takes one of the contracts as JSON, or pictures."""
    app.state.contracts += contracts
    bodies: dict[str, Any] = dict(PICTURE_BODIES) if pictures else {}
    if contracts:
        bodies["application/json"] = {"schema": {"anyOf": [_reference(contract) for contract in contracts]}}
    queries = [{"name": "puzzle", "in": "query", "schema": PUZZLE}] if pictures else []
    return {"openapi_extra": {"parameters": queries, "requestBody": {"required": True, "content": bodies}}}


def describe_bodies(app: FastAPI) -> None:
    """Makes the app's OpenAPI document hold every route's problems, and the schemas that `operation` refers to."""
    problem = {MEDIA_TYPE: {"schema": _reference(Problem)}}
    app.router.responses = {
        "4XX": {"description": "The request is at fault.", "content": problem},
        "5XX": {"description": "A stage failed, or the service is full.", "content": problem},
    }
    app.state.contracts = (Problem,)
    inferred = app.openapi

    @cache
    def completed() -> dict[str, Any]:
        _, schemas = models_json_schema([(each, "validation") for each in app.state.contracts], ref_template=REFERENCE)
        document = inferred()
        document["components"]["schemas"].update(schemas["$defs"])
        return document

    app.openapi = completed  # type: ignore[method-assign]  # FastAPI's documented way to extend it


def _reference(contract: type[BaseModel]) -> dict[str, str]:
    return {"$ref": REFERENCE.format(model=contract.__name__)}
