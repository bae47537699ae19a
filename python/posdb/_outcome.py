from enum import Enum


class Outcome(str, Enum):
    """An outcome class. It prints as its name, and equals it."""

    L = "L"
    N_PLUS = "N+"
    N = "N"
    P_PLUS = "P+"
    D = "D"
    N_MINUS = "N-"
    P = "P"
    P_MINUS = "P-"
    R = "R"
    ILLEGAL = "illegal"

    def __str__(self) -> str:
        return str.__str__(self)

    def __repr__(self) -> str:
        return str(self)


#: What the indices from Table.outcomes stand for.
CLASSES: tuple[Outcome, ...] = tuple(Outcome)
