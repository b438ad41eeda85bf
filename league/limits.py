"""The largest input that Pitboard accepts. docs/file-formats.md states the same figures."""

FILE_BYTES = 10_000_000
UNPACKED_BYTES = 100_000_000
FILE_ROWS = 100_000
FILE_COLUMNS = 1_000
FILE_CELLS = 5_000_000
DRIVERS = 500
ROUNDS = 200
LAPS = 20
NAME_LENGTH = 100
REASON_LENGTH = 1_000
PAGE_ITEMS = 500
# Positions, grid slots, laps completed and other counts.
WHOLE_NUMBER = 9_999
POINTS = 1_000_000
