"""Tetris as a Gymnasium environment. An action is one key, or none."""

from typing import Any, NotRequired, TypedDict

import numpy as np
from gymnasium import spaces

from fruitfly.tasks.environment import Environment, Scene
from fruitfly.tasks.tetris.pictures import planes
from fruitfly.tetris.board import HEADROOM, HEIGHT, WIDTH, coordinates
from fruitfly.tetris.game import Game
from fruitfly.tetris.moves import Key
from fruitfly.tetris.pieces import KINDS, Dealer

ACTIONS = (None, *Key)
ACTION_OF = {key: action for action, key in enumerate(ACTIONS)}
STACK_PLANE, PIECE_PLANE, LANDING_PLANE = range(3)


class TetrisObservation(TypedDict):
    cells: np.ndarray  # (3 planes, rows + HEADROOM, 10), with row 0 at the bottom
    piece: int  # index into KINDS
    next_piece: int
    held_key: NotRequired[int]  # the last action on this piece, if the game was made with `show_held_key`


class TetrisScene(Scene):
    board: list[list[int]]  # top row first: 0 is empty, and 1 to 7 are the pieces I, O, T, S, Z, J, L
    falling: list[tuple[int, int]]  # x, and y from the bottom
    landing: list[tuple[int, int]]
    kind: str
    next_kind: str
    pieces: int
    lines: int
    score: int
    topped_out: bool


class Tetris(Environment[TetrisObservation, int]):
    """The reward is the rows cleared, and `max_steps` counts pieces. `gravity` is in steps a row; None is none."""

    def __init__(
        self,
        max_steps: int | None = None,
        pieces: Dealer = "bag",
        rows: int = HEIGHT,
        gravity: int | None = None,
        show_held_key: bool = False,
    ) -> None:
        self._max_pieces, self._dealer, self._rows, self._gravity = max_steps, pieces, rows, gravity
        self.action_space = spaces.Discrete(len(ACTIONS))  # type: ignore[assignment]
        parts: dict[str, spaces.Space[Any]] = {
            "cells": spaces.Box(0, 1, (3, rows + HEADROOM, WIDTH), np.uint8),
            "piece": spaces.Discrete(len(KINDS)),
            "next_piece": spaces.Discrete(len(KINDS)),
        }
        self._shows_held_key = show_held_key
        if show_held_key:
            parts["held_key"] = spaces.Discrete(len(ACTIONS))
        self.observation_space = spaces.Dict(parts)  # type: ignore[assignment]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[TetrisObservation, dict[str, Any]]:
        self.game = Game(self.seeded(seed), self._dealer, self._max_pieces, self._rows)
        self._steps = self._keys = self._held_key = 0
        return self._observe(), {}

    def step(self, action: int) -> tuple[TetrisObservation, float, bool, bool, dict[str, Any]]:
        game, cleared, piece = self.game, self.game.lines, self.game.pieces
        if key := ACTIONS[action]:
            game.press(key)
            self._keys += 1
        self._steps += 1
        if self._gravity and self._steps % self._gravity == 0:
            game.fall()
        self._held_key = int(action) if game.pieces == piece else ACTION_OF[None]
        return self._observe(), float(game.lines - cleared), game.topped_out, game.capped, {}

    def _observe(self) -> TetrisObservation:
        game = self.game
        cells = planes((game.board, game.falling, game.landing), self._rows + HEADROOM)
        seen = TetrisObservation(cells=cells, piece=KINDS.index(game.kind), next_piece=KINDS.index(game.next_kind))
        if self._shows_held_key:
            seen["held_key"] = self._held_key
        return seen

    def scene(self) -> TetrisScene:
        game = self.game
        return TetrisScene(
            seed=game.seed,
            board=game.colours(),
            falling=coordinates(game.falling),
            landing=coordinates(game.landing),
            kind=game.kind,
            next_kind=game.next_kind,
            pieces=game.pieces,
            lines=game.lines,
            score=game.score,
            topped_out=game.topped_out,
        )

    def measures(self) -> dict[str, int | float]:
        game = self.game
        outcome = {"pieces": game.pieces, "lines": game.lines, "score": game.score, "topped_out": int(game.topped_out)}
        return {**outcome, "keys": self._keys}

    def keys(self, action: int) -> list[str]:
        return [key] if (key := ACTIONS[action]) else []
