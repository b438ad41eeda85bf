"""The race desk, which walks through a round, and the cars that race."""
