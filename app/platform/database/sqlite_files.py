"""The files of an SQLite database, which only the server's user should read."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

from app.platform.database.location import BadDatabase

_SIDE_FILES = ("-wal", "-shm", "-journal")


class DiskFull(BadDatabase):
    def __init__(self, file: object) -> None:
        super().__init__(f"Cannot write {file}: its disk is full or failing.")


def parts_of(file: Path) -> list[Path]:
    """The database's files that exist: first SQLite's side files, and last the main file."""
    return [part for ending in (*_SIDE_FILES, "") if (part := Path(f"{file}{ending}")).exists()]


def lock_of(file: Path) -> Path:
    return Path(f"{file}-lock")


def create(file: Path) -> None:
    """Makes a missing database's file, private from the start. SQLite would let everyone read it."""
    try:
        make_folder(file.parent)
    except OSError as error:
        raise BadDatabase(f"Cannot make a folder for {file}: {error.strerror}.") from error
    try:
        if not file.exists():
            model = model_for(file)
            file.touch(0o600)
            give_to_owner_of(model, file)
    except OSError as error:
        raise BadDatabase(f"Cannot create {file}: {error.strerror}.") from error


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        give_to_owner_of(folder.parent, folder)


def model_for(file: Path) -> Path:
    """The path that best shows who the server's user is: the database, its lock file, or else its folder."""
    return next(path for path in (file, lock_of(file), *file.parents) if path.exists())


def give_to_owner_of(model: Path, made: Path | int) -> None:
    """Gives away a file that root has made, since the server's user could not open it otherwise."""
    if sys.platform != "win32" and os.geteuid() == 0:
        with suppress(OSError):  # In a container, even root may be refused.
            if os.stat(made).st_uid == 0:  # noqa: PTH116 (it may be an open file's handle)
                owner = model.stat()
                os.chown(made, owner.st_uid, owner.st_gid)


def mode_like(file: Path) -> int:
    """The mode for a file that the server must write: private, unless the database is shared with a group."""
    with suppress(OSError):
        if file.stat().st_mode & (stat.S_IWGRP | stat.S_IRWXO) == stat.S_IWGRP:
            return 0o660
    return 0o600


def make_private(file: Path) -> None:
    """Makes the database's files private if everyone may read them. Sharing with a group is left alone."""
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
