# dist/ is checked against a build on Python 3.11, so use that one where there is a choice.
PYTHON ?= $(shell python3.11 -c "" 2>/dev/null && echo python3.11 || echo python3)
BIN := .venv/bin
INSTALLED := .venv/installed
# Odyssey's server is a project of its own, with its own dependencies.
SERVER := $(BIN)/odyssey-server

.PHONY: all play test pytest lint python soak bench film system-packages clean

all: $(SERVER)
	$(BIN)/py13k build
	$(BIN)/py13k build examples/broadside -o dist/broadside.zip
	$(BIN)/py13k build examples/reef -o dist/reef.zip
	$(BIN)/py13k build examples/odyssey -o dist/odyssey.zip

play: $(INSTALLED)
	$(BIN)/py13k run

# Debian's packages install beside Python's, and the linters run beside the tests.
test: python
	@$(MAKE) --no-print-directory --jobs 2 pytest lint

pytest: system-packages $(SERVER)
	@$(BIN)/python -m compileall -q builder compressor py13k
	$(BIN)/pytest --numprocesses 2 --dist worksteal

lint: $(SERVER)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

soak: $(SERVER) system-packages
	$(BIN)/pytest -m soak --numprocesses 2 --dist worksteal

bench: $(SERVER)
	$(BIN)/python -m benchmarks.release
	$(BIN)/python -m benchmarks.library_size --peer .corpus/release
	$(BIN)/python -m benchmarks.mesh_size $(MODELS)
	$(BIN)/python -m benchmarks.whole_model_size $(TEXTURED) $(ANIMATED)
	$(BIN)/python -m benchmarks.shader_size $(SHADERS) $(SHADER_BASELINES)
	$(BIN)/python -m benchmarks.report_accuracy
	$(BIN)/python -m benchmarks.balance
	$(BIN)/python -m benchmarks.image_size $(IMAGES)
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m benchmarks.sound_size $(SOUNDS)
	$(BIN)/python -m benchmarks.code_size
	$(BIN)/python -m benchmarks.image_time
	$(BIN)/python -m benchmarks.mesh_time
	$(BIN)/python -m benchmarks.aether_time
	$(BIN)/python -m benchmarks.broadside_time
	$(BIN)/python -m benchmarks.reef_time
	$(BIN)/python -m benchmarks.odyssey_time
	$(BIN)/python -m benchmarks.launch_time
	$(BIN)/python -m benchmarks.build_time
	$(BIN)/python -m benchmarks.standalone
	$(BIN)/python -m benchmarks.watch_time
	$(BIN)/python -m benchmarks.odyssey_load

film: all system-packages
	$(BIN)/python -m scripts.aether_rehearsal tests/replays/aether.replay
	$(BIN)/python -m scripts.aether_film dist/aether.zip docs/pictures/aether.webp
	$(BIN)/python -m scripts.broadside_pictures docs/pictures
	$(BIN)/python -m scripts.reef_rehearsal tests/replays/reef.replay
	$(BIN)/python -m scripts.reef_pictures docs/pictures
	$(BIN)/python -m scripts.odyssey_pictures docs/pictures

system-packages:
	@sh scripts/system-packages.sh

python:
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11))" \
		|| { echo "py13k needs Python 3.11 or later. Name one with: make PYTHON=/path/to/python"; exit 1; }
	@$(PYTHON) -c "import ensurepip" 2>/dev/null || sh scripts/system-packages.sh python3-venv

$(INSTALLED): pyproject.toml constraints.txt | python
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-compile --constraint constraints.txt --editable ".[dev]"
	@# With it there, pygame takes twice as long to import.
	@$(BIN)/python -m pip uninstall --quiet --quiet --yes setuptools
	@touch $@

$(SERVER): $(INSTALLED) examples/odyssey/odyssey/rules.py $(wildcard examples/odyssey/server/*.toml examples/odyssey/server/*/*.py)
	$(BIN)/python -m pip install --quiet --no-compile --constraint constraints.txt "./examples/odyssey/server[test]"
	@touch $@

clean:
	rm -rf .venv .corpus .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache
