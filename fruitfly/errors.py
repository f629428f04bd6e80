"""The failures that users are told about in plain words."""


class FruitFlyError(Exception):
    """Bad input or a bad environment. The message names the cause."""


class Cancelled(Exception):
    """Raised inside long work once its `Progress` has been cancelled."""
