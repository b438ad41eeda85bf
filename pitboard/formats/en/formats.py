"""English dates that read the same on both sides of the Atlantic."""

DATE_FORMAT = "j M Y"
DATETIME_FORMAT = "j M Y, H:i T"
DEADLINE_FORMAT = "l j F, H:i T"
