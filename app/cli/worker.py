"""What each of the server's processes runs."""

import gc
import logging
import multiprocessing
import signal
import threading
from multiprocessing.process import BaseProcess

from starlette.types import ASGIApp

from app.platform.settings import Settings
from app.play.running_site import Site
from app.site.application import create_app
from app.site.templates import load_templates


def create() -> ASGIApp:
    logging.captureWarnings(True)
    if supervisor := multiprocessing.parent_process():
        threading.Thread(target=_stop_after, args=[supervisor], daemon=True).start()
    app = create_app(Site(Settings()))
    threading.Thread(target=load_templates, daemon=True).start()
    # Left alone, the collector walks every imported module again and again, and stalls moves for 200 ms.
    gc.freeze()
    gc.set_threshold(20_000)
    return app


def _stop_after(supervisor: BaseProcess) -> None:
    """Stops this worker when its supervisor ends. It would otherwise keep the port from the next server."""
    supervisor.join()
    signal.raise_signal(signal.SIGTERM)
