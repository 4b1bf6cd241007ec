from contextlib import contextmanager

import pytest

from app.platform.web.words import written


@contextmanager
def refused(kind, words=""):
    """Expects a refusal of that kind, whose sentence holds the words."""
    with pytest.raises(kind) as caught:
        yield
    sentence = written().explain(caught.value)
    assert words in sentence and sentence.isprintable() and sentence.endswith(".")
