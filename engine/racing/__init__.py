"""A race. `race.Race` judges and adds events, and `state.State` is what the events add up to."""
