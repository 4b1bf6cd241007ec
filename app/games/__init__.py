"""The games, each with its rules, kernels, coach and course."""
