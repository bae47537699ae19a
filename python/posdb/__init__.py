"""Position databases for two-player games: Hex, Connect Four, games on graphs, and your own.

>>> table = posdb.generate("tictactoe", "ttt.posdb")
>>> print(table.outcome("b2 b1"))
N+
"""
from ._core import DamagedFile
from ._jobs import forecast, generate, solve
from ._outcome import CLASSES, Outcome
from ._table import Picture, Table, game, open
from ._value import Value, value

__all__ = ["CLASSES", "DamagedFile", "Outcome", "Picture", "Table", "Value", "forecast",
           "game", "generate", "open", "solve", "value"]
