"""Reading request bodies. What a body is, is told from its bytes: curl calls every raw body a form."""

from collections.abc import AsyncGenerator

from fastapi import Request
from starlette.datastructures import FormData, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import ClientDisconnect

from autorel_common.base import MAX_OPTIONS, MAX_SIDE
from autorel_common.documents import looks_like_json
from autorel_common.errors import TooLargeError, UnreadableError
from autorel_common.pictures import LAYOUT_FIELDS, Pictures

MAX_FILES = MAX_SIDE**2 + MAX_OPTIONS
FORM_TYPE = "multipart/form-data"
FILE_FIELDS = ("image", "matrix", "cells", "options")
FORMS = "Send the file `image`, or the files `matrix` and `options`, or the files `cells` and `options`."


async def read_upload(request: Request) -> Pictures | bytes:
    """Pictures, or the bytes of a JSON document."""
    media_type = _media_type(request)
    if media_type.startswith(FORM_TYPE):
        return _pictures_of(await _read_form(request))
    body = await read_body(request)
    if looks_like_json(body) or (media_type.startswith("application/json") and body.isascii()):
        return body
    return Pictures(image=body)


async def read_upload_with(request: Request, field: str) -> tuple[Pictures | bytes, int | None]:
    """As `read_upload`, and the number in one more field, if the body is a form that has it."""
    if not _media_type(request).startswith(FORM_TYPE):
        return await read_upload(request), None
    form = await _read_form(request)
    return _pictures_of(FormData([item for item in form.multi_items() if item[0] != field])), _number(form, field)


async def read_body(request: Request) -> bytes:
    body = b"".join([chunk async for chunk in _chunks(request)])
    if not body:
        raise UnreadableError("The request's body is empty. Send the puzzle in it; /docs shows how.")
    return body


def _media_type(request: Request) -> str:
    return request.headers.get("content-type", "").lower()


async def _chunks(request: Request) -> AsyncGenerator[bytes, None]:
    """The body, refused as soon as it is known to be too large."""
    limit_mb = request.app.state.settings.max_body_mb
    too_large = TooLargeError(
        f"The request is larger than the limit of {limit_mb} MB. Send a smaller file, or raise AUTOREL_MAX_BODY_MB."
    )
    if int(request.headers.get("content-length", 0)) > limit_mb << 20:
        raise too_large
    size = 0
    try:
        async for chunk in request.stream():
            if (size := size + len(chunk)) > limit_mb << 20:
                raise too_large
            yield chunk
    except ClientDisconnect:
        raise UnreadableError("The connection closed before the whole body had arrived. Send it again.") from None


async def _read_form(request: Request) -> FormData:
    parser = MultiPartParser(request.headers, _chunks(request), max_files=MAX_FILES, max_fields=MAX_FILES)
    parser.spool_max_size = 0  # no size rolls a file over, so an upload never touches the disk
    try:
        return await parser.parse()
    except MultiPartException as error:
        kind = TooLargeError if error.message.startswith("Too many") else UnreadableError
        raise kind(f"The form cannot be read. {error.message} {FORMS}") from None


def _pictures_of(form: FormData) -> Pictures:
    if unknown := [field for field in form if field not in FILE_FIELDS + LAYOUT_FIELDS]:
        raise UnreadableError(f"The form has an unknown field, `{unknown[0][:40]}`. {FORMS}")
    image, matrix, cells, options = (_files(form, field) for field in FILE_FIELDS)
    if len(image) + len(matrix) + bool(cells) != 1 or (image and options):
        sent = ", ".join(f"{len(form.getlist(field))} `{field}`" for field in form) or "nothing"
        raise UnreadableError(f"The form is not one puzzle: it has {sent}. {FORMS}")
    rows, cols, blank = (_number(form, field) for field in LAYOUT_FIELDS)
    return Pictures(next(iter(image), None), next(iter(matrix), None), cells, options, rows, cols, blank)


def _files(form: FormData, field: str) -> tuple[bytes, ...]:
    files = []
    for part in form.getlist(field):
        if isinstance(part, UploadFile):
            with part.file as file:
                files.append(file.read())
        elif part:
            raise UnreadableError(f"`{field}` is text, not a file. With curl, write -F {field}=@FILE, with the @.")
    return tuple(files)


def _number(form: FormData, field: str) -> int | None:
    if (text := form.get(field, "")) == "":
        return None
    try:
        return int(str(text))
    except ValueError:
        raise UnreadableError(f"The form field `{field}` must be a whole number, such as 3.") from None
