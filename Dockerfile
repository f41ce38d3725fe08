# One image a service: docker build --target observer|encoder|reasoner|gateway .
FROM python:3.11-slim-bookworm AS base
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore \
    PYTHONUNBUFFERED=1 UVICORN_HOST=0.0.0.0 UVICORN_PORT=8000
WORKDIR /app
RUN useradd --uid 10001 --no-create-home autorel
COPY requirements/base.txt requirements/
RUN pip install -r requirements/base.txt
EXPOSE 8000
# UVICORN_APP names the service.
CMD ["uvicorn", "--factory"]

FROM base AS gateway
COPY requirements/gateway.txt requirements/
RUN pip install -r requirements/gateway.txt
COPY --chown=10001 common gateway ./
ENV UVICORN_APP=autorel_gateway.app:create_app
USER 10001

FROM base AS encoder
COPY requirements/encoder.txt requirements/
RUN pip install -r requirements/encoder.txt
COPY --chown=10001 common services/encoder ./
ENV UVICORN_APP=autorel_encoder.app:create_app
USER 10001

FROM base AS reasoner
COPY requirements/reasoner.txt requirements/
RUN pip install -r requirements/reasoner.txt
COPY --chown=10001 common services/reasoner ./
ENV UVICORN_APP=autorel_reasoner.app:create_app
USER 10001

FROM base AS observer
# pip prefers this index's +cpu build of torch to PyPI's, which is for CUDA and several gigabytes larger.
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
COPY requirements/observer.txt requirements/
RUN pip install --extra-index-url "$TORCH_INDEX" -r requirements/observer.txt
# The lab draws the page's practice puzzles here, where the image libraries are.
COPY --chown=10001 common services/observer lab ./
ENV UVICORN_APP=autorel_lab.serving:create_observer_app MPLCONFIGDIR=/tmp
USER 10001
