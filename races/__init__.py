"""The race desk, which walks through a round, and races that the engine runs."""
