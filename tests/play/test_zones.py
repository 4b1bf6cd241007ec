import subprocess
import sys
from importlib.resources import files

from tests.servers import CHECKOUT, environment_for

SCRIPT = """
from datetime import date
from app.features.daily.dates import end_of
from app.play.zones import _find
print(end_of(date(2026, 7, 1), _find("America/Vancouver")))
"""


def test_the_systems_time_zones_do_not_move_a_midnight(tmp_path):
    (tmp_path / "America").mkdir()
    (tmp_path / "America/Vancouver").write_bytes(files("tzdata").joinpath("zoneinfo/Asia/Tokyo").read_bytes())
    environment = environment_for("", PYTHONTZPATH=str(tmp_path))
    midnight = subprocess.check_output(
        [sys.executable, "-c", SCRIPT], cwd=CHECKOUT, env=environment, text=True
    )
    assert midnight.strip() == "2026-07-02 07:00:00+00:00"
