"""The solver, and the coach that is built on it."""
