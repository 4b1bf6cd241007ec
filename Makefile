# Needs only Python 3.11 or later. ARGS goes to the server or to pytest: make run ARGS="--port 9000"

IS_RECENT := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$python $(IS_RECENT) 2>/dev/null && echo $$python && break; done)
BIN := .venv/bin

# The tests start Python hundreds of times, and each would compile the same source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-all lint assets pins messages catalogues chromium

run: .venv/run.installed assets
	@exec $(BIN)/idle-year serve $(ARGS)

# `test` leaves out the slow, thorough tests. .ci/run runs them all.
test: CHOICE := -m "not thorough"
test test-all: .venv/dev.installed chromium
	@$(BIN)/python -m app.analysis # Compiles the solver once, before each process would.
	$(BIN)/pytest --numprocesses=logical --dist=worksteal $(CHOICE) $(ARGS)

lint: .venv/dev.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# After a change in static/. It needs Node.js only if static/built/ is out of date.
assets: | $(BIN)/pip
	@$(BIN)/python bundling/bundle.py

# After a change to the dependencies in pyproject.toml. ARGS=--upgrade takes the newest of everything.
PIN := $(BIN)/uv pip compile pyproject.toml --quiet --extra postgres --universal --python-version 3.11 \
	--generate-hashes --no-header --no-annotate
pins: .venv/dev.installed
	$(PIN) --group dev --output-file requirements/dev.txt $(ARGS)
	$(PIN) --constraints requirements/dev.txt --output-file requirements/run.txt

# After a change to any words. Each catalogue then lists what is left to translate.
MESSAGES ?= app/locales/messages.pot
messages:
	@$(BIN)/pybabel --quiet extract --mapping-file pyproject.toml --keywords Sentence --add-comments Translators: \
		--add-location file --no-wrap --project "Idle Year" --output-file $(MESSAGES) .
catalogues: .venv/dev.installed messages
	@for file in app/locales/*.po; do $(BIN)/pybabel update --input-file $(MESSAGES) --output-file $$file \
		--locale $$(basename $$file .po) --no-wrap --previous --ignore-obsolete --ignore-pot-creation-date; done

chromium: .venv/dev.installed
	@sh tests/get-chromium.sh $(BIN)/python

.venv/%.installed: requirements/%.txt pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --require-hashes --requirement $<
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	@touch $@

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Idle Year needs Python 3.11 or later. Name one: make PYTHON=..." >&2; exit 1; }
	$(PYTHON) -m venv .venv
