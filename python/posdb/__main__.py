"""The posdb command, which is the program that came with this package."""
import os
import sys


def main() -> None:
    os.execv(os.path.join(os.path.dirname(__file__), "posdb"), ["posdb", *sys.argv[1:]])


if __name__ == "__main__":
    main()
