"""The files of an SQLite database, which are for their owner's eyes only."""

import os
import stat
import sys
from pathlib import Path

from app.platform.database.location import BadDatabase

_SIDE_FILES = ("-wal", "-shm", "-journal")


def parts_of(file: Path) -> list[Path]:
    """Those that exist of SQLite's side files, and then of the file itself."""
    return [part for ending in (*_SIDE_FILES, "") if (part := Path(f"{file}{ending}")).exists()]


def create(file: Path) -> None:
    """Makes a missing database's file, private from the start. SQLite would let everyone read it."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadDatabase(f"Cannot make a folder for {file}: {error.strerror}.") from error
    try:
        if not file.exists():
            file.touch(0o600)
    except OSError as error:
        raise BadDatabase(f"Cannot create {file}: {error.strerror}.") from error


def make_private(file: Path) -> None:
    """Makes private each of the database's files that everyone may read. One shared with a group stays so."""
    for part in parts_of(file):
        try:
            mode = part.stat().st_mode
            if mode & stat.S_IRWXO and sys.platform != "win32":
                part.chmod(mode & stat.S_IRWXU)
        except FileNotFoundError:
            continue  # Side files come and go.
        except OSError as error:
            raise BadDatabase(
                f"Everyone may read {part}, and it cannot be made private: {error.strerror}. "
                "Make this user its owner."
            ) from error


def sync(path: Path) -> None:
    """Waits until a file, or a folder's list of names, is on disk."""
    if sys.platform != "win32":
        handle = os.open(path, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
