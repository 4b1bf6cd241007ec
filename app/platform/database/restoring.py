"""Puts a backup in an SQLite database's place, and keeps whatever was there."""

import os
import shutil
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from app.engine.errors import Refusal
from app.platform.database import driver_errors, exclusive_use, schema, sqlite_files
from app.platform.database.connection import Database, Outage
from app.platform.database.location import BadDatabase


def restore(database: Database, backup: Path, is_agreed: Callable[[int, int], bool]) -> Path | None:
    """Restores the backup if `is_agreed`, which is told how many players and games it holds.

    Gives the folder that the old files were moved to, if there were any.
    """
    file = database.file
    if file is None:
        raise BadDatabase(f"{database.place} is on PostgreSQL. Restore it with pg_restore.")
    try:
        if not backup.is_file():
            raise BadDatabase(
                f"{backup} is {'a folder' if backup.is_dir() else 'missing'}. Name a backup's file."
            )
        if file.exists() and file.samefile(backup):
            raise BadDatabase(f"{backup} is the database itself. Name a backup's file.")
        nearest = next(folder for folder in file.parents if folder.exists())
        with (
            exclusive_use.alone_with_files(file),
            tempfile.TemporaryDirectory(dir=nearest, prefix=".restore-") as scratch,
        ):
            copy = _copy(backup.resolve(), Path(scratch, "copy.db"))
            if not is_agreed(*_check(copy, backup, file)):
                raise Refusal("Nothing was restored. Answer y, or give --yes.")
            copy.chmod(sqlite_files.mode_like(file))
            sqlite_files.give_to_owner_of(sqlite_files.model_for(file), copy)
            sqlite_files.sync(copy)
            with exclusive_use.alone_with_files(file):  # A server may have made a missing database meanwhile.
                folder = _swap(file, copy)
    except OSError as error:
        raise BadDatabase(f"The restore failed: {error.strerror} ({error.filename or file}).") from error
    for kept in (backup, *([folder / file.name] if folder else [])):
        with suppress(BadDatabase):  # We cannot change another user's backup.
            sqlite_files.make_private(kept)
    return folder


def _copy(backup: Path, copy: Path) -> Path:
    """Copies the backup and any side files, in which a replaced database has its last moves."""
    if os.access(backup, os.W_OK):
        with exclusive_use.alone_with_files(backup):
            pass  # This refuses a database that a server is using, since a copy of it could be torn.
    for part in sqlite_files.parts_of(backup):
        # shutil.copyfile would name the backup in its error when the other disk is full.
        with (
            part.open("rb") as source,
            Path(f"{copy}{part.name.removeprefix(backup.name)}").open("wb") as target,
        ):
            shutil.copyfileobj(source, target)
    return copy


def _check(copy: Path, backup: Path, file: Path) -> tuple[int, int]:
    """Checks the copy for damage, makes it a single file, and counts its players and games."""
    with closing(Database(f"sqlite:///{copy}", quiet=True)) as database:
        database.place = str(backup)
        try:
            if not schema.format_of(database):
                raise BadDatabase(f"{backup} holds no site's data, so nothing was restored.")
            with database.reading() as records:
                run = records.core.exec_driver_sql
                if run("PRAGMA integrity_check(1)").scalar() != "ok":
                    raise BadDatabase(f"{backup} is damaged, so nothing was restored.")
                run("PRAGMA journal_mode=DELETE").close()
                players, games = run("SELECT count(*), (SELECT count(*) FROM games) FROM players").one()
        except Outage as outage:
            if driver_errors.is_failed_write(outage.__cause__):
                raise sqlite_files.DiskFull(file) from outage
            raise BadDatabase(
                f"The backup cannot be read, so nothing was restored: {outage.reason}"
            ) from outage
    return players, games


def _swap(file: Path, copy: Path) -> Path | None:
    """Moves the database into a new folder, and the copy into its place. A failure undoes it all."""
    sqlite_files.make_folder(file.parent)
    folder = None
    with ExitStack() as undo:
        if parts := sqlite_files.parts_of(file):
            prefix = f"replaced-{datetime.now(UTC):%Y-%m-%d-%H%M%S}-"
            folder = Path(tempfile.mkdtemp(dir=file.parent, prefix=prefix))
            undo.callback(folder.rmdir)
            sqlite_files.give_to_owner_of(parts[-1], folder)
            for part in parts:
                undo.callback(part.rename(folder / part.name).rename, part)
            sqlite_files.sync(folder)
        copy.rename(file)
        undo.pop_all()
    sqlite_files.sync(file.parent)
    return folder
