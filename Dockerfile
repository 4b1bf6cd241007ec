# Any base with Python 3.11 or later and its venv module will do.
ARG BASE=python:3.11-slim

FROM ${BASE} AS build
WORKDIR /source
COPY requirements/run.txt .
RUN python3 -m venv /opt/idle-year && /opt/idle-year/bin/pip install --no-cache-dir --require-hashes -r run.txt
COPY . .
RUN /opt/idle-year/bin/pip install --no-cache-dir --no-deps .

FROM ${BASE}
RUN useradd --uid 10001 --user-group --no-create-home idle-year \
    && install -d -o idle-year -g idle-year /data /var/cache/idle-year
COPY --from=build /opt/idle-year /opt/idle-year
ENV PATH=/opt/idle-year/bin:/usr/local/bin:/usr/bin:/bin \
    NUMBA_CACHE_DIR=/var/cache/idle-year \
    IDLE_YEAR_DATABASE_URL=sqlite:////data/idle-year.db
USER 10001:10001
# Compiles the solver now, so that a new container need not.
RUN python -m app.analysis

WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --timeout=15s --start-period=30s \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["idle-year", "serve", "--host", "0.0.0.0"]
