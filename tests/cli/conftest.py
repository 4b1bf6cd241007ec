import pytest

from app.cli import main


@pytest.fixture
def idle_year(monkeypatch, capsys):
    """Runs a command on a database, in this process. Gives its exit status and all that it said."""

    def run(database_url, *arguments):
        monkeypatch.setenv("IDLE_YEAR_DATABASE_URL", database_url)
        status = main([str(argument) for argument in arguments])
        return status, "".join(capsys.readouterr())

    return run
