"""A package, so that pytest stops the browsers and their server on leaving this folder."""
