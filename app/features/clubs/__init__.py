"""Private groups, each with its own league."""
