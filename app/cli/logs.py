"""The server's log: faults on standard error, each with its time in UTC, and with no secret."""

import logging
import re
from datetime import UTC, datetime
from typing import Any

# We log none on purpose, but a library's exception may quote whatever it was given.
_SECRETS = re.compile(
    r"""
      (?P<url>://[^\s:/@]*:) \S+ (?=@)              # The password in a URL,
    | (?P<setting>password=) (?:'[^']*'|[^\s&]+)    # or in a connection string.
    | (?<![\w-]) [\w-]{43} (?![\w-])                # A cookie, or a transfer link's secret.
    | \b [0-9a-f]{32} \b                            # An invitation's.
    """,
    re.VERBOSE | re.ASCII,
)


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        text = _SECRETS.sub(r"\g<url>\g<setting>[hidden]", super().format(record))
        return f"{time.replace('+00:00', 'Z')} {record.levelname} [{record.process}] {text}"


def should_log(record: logging.LogRecord) -> bool:
    """Keeps warnings, and a worker's death, which Uvicorn logs at the same level as its every step."""
    return record.levelno >= logging.WARNING or "died" in str(record.msg)


LOG_CONFIG: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"()": Formatter}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "timed", "filters": [should_log]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"uvicorn.error": {"level": "INFO"}},
}
