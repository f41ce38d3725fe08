"""Reading request bodies. What a body is, is told from its bytes: curl calls every raw body a form."""

from collections import defaultdict

from fastapi import Request
from multipart import MultipartError, MultipartSegment, PushMultipartParser, parse_options_header
from starlette.requests import ClientDisconnect

from autorel_common.base import MAX_OPTIONS, MAX_SIDE
from autorel_common.errors import TooLargeError, UnreadableError
from autorel_common.formats import is_json
from autorel_common.pictures import LAYOUT_FIELDS, Pictures, chosen

MAX_FILES = MAX_SIDE**2 + MAX_OPTIONS
MAX_PARTS = MAX_FILES + len(LAYOUT_FIELDS)
FORM_TYPE = "multipart/form-data"
FILE_FIELDS = ("image", "matrix", "cells", "options")
FORMS = "Send the file `image`, or the files `matrix` and `options`, or the files `cells` and `options`."

Form = dict[str, list[bytes]]


async def read_upload(request: Request) -> Pictures | bytes:
    """Pictures, or the bytes of a JSON document."""
    return (await read_upload_with(request, ""))[0]


async def read_upload_with(request: Request, field: str) -> tuple[Pictures | bytes, list[str]]:
    """As `read_upload`, and the values of one more field, in the query or in a form."""
    media_type = request.headers.get("content-type", "").lower()
    is_form = media_type.startswith(FORM_TYPE)
    form = await _read_form(request) if is_form else {"image": [await read_body(request)]}
    for name in {field, "puzzle"} & request.query_params.keys():
        form.setdefault(name, []).append(request.query_params[name].encode())
    values = [value.decode(errors="replace") for value in (form.pop(field, []) if field else []) if value]
    pictures = _pictures_of(form)
    if not is_form and pictures.image and is_json(pictures.image, media_type.startswith("application/json")):
        return chosen([pictures.image], pictures.puzzle), values
    return pictures, values


async def read_body(request: Request) -> bytes:
    try:
        body = b"".join([chunk async for chunk in request.stream()])
    except ClientDisconnect:
        raise UnreadableError("The connection closed before the whole body had arrived. Send it again.") from None
    if not body:
        raise UnreadableError("The request's body is empty. Send the puzzle in it; /docs shows how.")
    return body


async def _read_form(request: Request) -> Form:
    _, options = parse_options_header(request.headers["content-type"])
    try:
        parts = _parts(await read_body(request), options.get("boundary", ""))
    except MultipartError as error:
        raise UnreadableError(f"The form cannot be read: {error}. {FORMS}") from None
    form: Form = defaultdict(list)
    for part, chunks in parts:
        if part.filename is not None or part.name not in FILE_FIELDS:
            form[part.name or ""].append(b"".join(chunks))
        elif chunks:
            raise UnreadableError(
                f"`{part.name}` is text, not a file. With curl, write -F {part.name}=@FILE, with the @."
            )
    return form


def _parts(body: bytes, boundary: str) -> list[tuple[MultipartSegment, list[bytes]]]:
    parts: list[tuple[MultipartSegment, list[bytes]]] = []
    with PushMultipartParser(boundary) as parser:
        for event in parser.parse(body):
            if isinstance(event, MultipartSegment):
                parts.append((event, []))
            elif event:
                parts[-1][1].append(event)
            if len(parts) > MAX_PARTS:
                raise TooLargeError(f"Too many files: a puzzle has at most {MAX_FILES}. Send one puzzle at a time.")
    return parts


def _pictures_of(form: Form) -> Pictures:
    if unknown := [field for field in form if field not in FILE_FIELDS + LAYOUT_FIELDS]:
        raise UnreadableError(f"The form has an unknown field, `{unknown[0][:40]}`. {FORMS}")
    image, matrix, cells, options = (tuple(form.get(field, ())) for field in FILE_FIELDS)
    if len(image) + len(matrix) + bool(cells) != 1 or (image and options):
        sent = ", ".join(f"{len(parts)} `{field}`" for field, parts in form.items()) or "nothing"
        raise UnreadableError(f"The form is not one puzzle: it has {sent}. {FORMS}")
    layout = {field: _number(form, field) for field in LAYOUT_FIELDS}
    return Pictures(next(iter(image), None), next(iter(matrix), None), cells, options, **layout)


def _number(form: Form, field: str) -> int | None:
    text = form.get(field, [b""])[-1]
    try:
        return int(text) if text else None
    except ValueError:
        raise UnreadableError(f"`{field}` must be a whole number, such as 3.") from None
