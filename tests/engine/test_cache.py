import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import app

PRINT_FOLDER = "from app.engine.kernels.cache import cache_folder as f; print(f(), f().parent.is_dir())"
LOAD_A_KERNEL = "from app.engine.kernels.floors import _copy_entries as f; print(f.stats.cache_hits.total())"


@pytest.fixture
def install(tmp_path):
    shutil.copytree(Path(app.__file__).parent, tmp_path / "app", ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path


def start(install, script, cache="cache"):
    env = os.environ | {"NUMBA_CACHE_DIR": str(install / cache)}
    return subprocess.Popen(
        [sys.executable, "-c", script], cwd=install, env=env, stdout=subprocess.PIPE, text=True
    )


def output(process):
    printed = process.communicate()[0]
    assert process.returncode == 0
    return printed.strip()


def test_an_edit_to_any_kernel_file_starts_a_new_cache(install):
    before = output(start(install, PRINT_FOLDER))
    assert before.startswith(str(install / "cache"))
    assert output(start(install, PRINT_FOLDER)) == before
    with (install / "app/games/accordion/kernels/row.py").open("a") as source:
        source.write("# An edit.\n")
    assert output(start(install, PRINT_FOLDER)) != before


def test_each_user_has_a_cache_of_their_own(install):
    folders = [
        start(install, f"import os; os.geteuid = lambda: {user}; {PRINT_FOLDER}") for user in (0, 10001)
    ]
    assert output(folders[0]) != output(folders[1])


def test_a_folder_that_cannot_be_written_is_replaced_for_the_run(install):
    (install / "file").touch()
    folder, _, existed = output(start(install, PRINT_FOLDER, cache="file/cache")).rpartition(" ")
    assert existed == "True"
    assert not Path(folder).parent.exists()


@pytest.mark.thorough
def test_processes_share_the_cache_and_mend_it(install):
    together = [start(install, LOAD_A_KERNEL) for _ in range(2)]
    assert "0" in [output(process) for process in together]
    assert output(start(install, LOAD_A_KERNEL)) == "1"
    assert not list((install / "app").rglob("*.nb?"))
    for file in (install / "cache").rglob("*.nb?"):
        file.write_bytes(file.read_bytes()[:40])
    assert [output(start(install, LOAD_A_KERNEL)) for _ in range(2)] == ["0", "1"]


@pytest.mark.thorough
def test_workers_that_start_together_share_one_compile(install):
    one_kernel = f"import app.games.warm_up as s; s.warm_up = lambda: exec({LOAD_A_KERNEL!r})"
    together = [start(install, f"{one_kernel}; import app.analysis") for _ in range(3)]
    assert sorted(output(process) for process in together) == ["0", "1", "1"]
