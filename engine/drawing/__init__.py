"""Boards as pictures: `layout` finds where each cell lies, and `svg` draws it.

Lengths are in cells and angles in radians. A point is a complex number with y pointing down, as
in SVG, so a positive turn and a positive offset are both to the driver's right.
"""
