"""Before the race: who is there, the pit choice, the running order, timed laps and the grid."""
