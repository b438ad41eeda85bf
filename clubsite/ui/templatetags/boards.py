from collections.abc import Sequence

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from engine.boards.board import Board
from engine.drawing.svg import Marker, draw_board

register = template.Library()


@register.simple_tag
def board_picture(board: Board, cars: Sequence[Marker] = ()) -> SafeString:
    # The renderer escapes all text itself.
    return SafeString(draw_board(board, cars=cars, translate=gettext))
