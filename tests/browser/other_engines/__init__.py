"""Firefox and WebKit, through Selenium."""
