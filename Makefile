PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
IMAGE_REQUIREMENTS := $(foreach service,gateway observer encoder reasoner,-r requirements/$(service).txt)
TORCH_CPU := $(shell grep '^torch==' requirements/observer.txt)+cpu
TORCH_CPU_INDEX := https://download.pytorch.org/whl/cpu
# PyPI's PyTorch for Linux is the CUDA build, of 3 GB. GPU=yes or GPU=no overrules this look for a GPU.
GPU ?= $(if $(shell nvidia-smi -L 2>/dev/null | grep '^GPU'),yes,no)
COMPOSE := docker compose --project-name autorel-test
REPLICAS := $(COMPOSE) -f docker-compose.yml -f docker-compose.replicas.yml
EXAMPLE := client/autorel/examples/combination.png
EXAMPLE_KEY := 3

# The images' Python and C library, whatever this machine has.
ARCH := $(subst arm64,aarch64,$(shell uname -m))
DOWNLOAD := $(BIN)/pip download --quiet --dest dist/wheels --only-binary :all: --python-version 3.11 \
	$(foreach glibc,2014 _2_17 _2_24 _2_26 _2_27 _2_28 _2_34,--platform manylinux$(glibc)_$(ARCH))

.PHONY: help setup demo lint test bench stress wheels test-compose test-replicas check-deploy docker

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-13s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

setup: $(INSTALLED) ## Install into .venv

demo: setup ## Start the four services, solve a bundled puzzle and stop them
	@$(BIN)/autorel demo

lint: setup ## Check style, types and the direction of imports
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

test: lint ## Lint, type-check and run the tests
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses logical --maxprocesses 4 --dist loadfile

bench: setup ## Measure speed and memory, on generated puzzles or on SETS="FOLDER ..."
	@$(BIN)/python -m benchmarks.speed $(SETS)

stress: setup ## Put the services under load, through faults and through a long run
	@$(BIN)/python -m benchmarks.stress load
	@$(BIN)/python -m benchmarks.stress faults
	@$(BIN)/python -m benchmarks.stress soak --separate

wheels: $(BIN)/pip ## Write all that the images install to dist/wheels
	@echo "Downloading into dist/wheels. torch's CPU build comes from pip's own sources, or else from PyTorch's index."
	@rm -rf dist/wheels
	@$(DOWNLOAD) --no-deps $(TORCH_CPU) || $(DOWNLOAD) --no-deps $(TORCH_CPU) --index-url $(TORCH_CPU_INDEX)
	@$(DOWNLOAD) --find-links dist/wheels $(TORCH_CPU) $(IMAGE_REQUIREMENTS)

test-compose: docker ## Build and start the containers, solve a picture and stop them
	@command -v curl >/dev/null || { echo "This needs curl. Install it with your package manager."; exit 1; }
	trap '$(COMPOSE) down' EXIT; \
	$(COMPOSE) up --build --wait && \
	curl -sS --noproxy '*' -F image=@$(EXAMPLE) http://127.0.0.1:8000/solve | grep '"answer":{"index":$(EXAMPLE_KEY),' || \
	{ $(COMPOSE) logs; exit 1; }

test-replicas: docker setup ## Start three observers, count their shares of the work, and kill one under load
	trap '$(REPLICAS) down' EXIT; \
	$(REPLICAS) up --build --wait && $(BIN)/python -m benchmarks.replicas $$($(REPLICAS) ps --quiet observer)

check-deploy: setup ## Build the Kubernetes manifests and validate them against the schemas
	@command -v kubectl >/dev/null || { echo "This needs kubectl: https://kubernetes.io/docs/tasks/tools/"; exit 1; }
	@$(BIN)/pip install --quiet kubernetes-validate==1.37.0
	@mkdir -p dist
	for each in cpu gpu; do kubectl kustomize deploy/$$each --output dist/$$each.yaml || exit 1; done
	$(BIN)/kubernetes-validate --strict dist/cpu.yaml dist/gpu.yaml

docker:
	@docker compose version >/dev/null 2>&1 || { echo "This needs Docker with its compose plugin: https://docs.docker.com/get-docker/"; exit 1; }
	@docker info >/dev/null 2>&1 || { echo "No Docker engine answers. Start it, and check that this user may use it."; exit 1; }

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || \
		{ echo "This needs Python 3.11 or later. Install it, or name it: make $(MAKECMDGOALS) PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || \
		{ echo "This needs Python's venv module. On Debian and Ubuntu: apt install python3-venv"; exit 1; }
	$(PYTHON) -m venv .venv

$(INSTALLED): pyproject.toml $(wildcard requirements/*.txt) | $(BIN)/pip
	@echo "Installing into .venv. The first time takes a minute or more, most of it for PyTorch."
ifeq ($(shell uname -s) $(GPU),Linux no)
	@echo "Taking PyTorch's CPU build, from pip's own sources or else from PyTorch's index. GPU=yes takes the CUDA build."
	@$(BIN)/pip install --no-deps $(TORCH_CPU) 2>/dev/null || $(BIN)/pip install --no-deps $(TORCH_CPU) --index-url $(TORCH_CPU_INDEX)
endif
	$(BIN)/pip install -r requirements/dev.txt --editable '.[dev]'
	@touch $@
