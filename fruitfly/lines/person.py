"""What the lines that a person plays share: the keyboard."""

from collections import deque

from fruitfly.lines.line import Action, Line, Observation


class PersonLine(Line[Observation, Action]):
    """`act` takes what it uses out of `tapped`."""

    def start(self, seed: int, observation: Observation) -> None:
        self.tapped: deque[str] = deque()  # each key as it went down
        self.held: set[str] = set()

    def press(self, key: str, down: bool | None) -> None:
        if down is False:
            self.held.discard(key)
            return
        self.tapped.append(key)
        if down:
            self.held.add(key)
