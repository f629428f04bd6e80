"""The fingerprint by which a cache notices that the code behind it has changed."""

import ast
import hashlib
import sys
import threading
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

_parsing = threading.Lock()  # in Python 3.11, two threads that parse at once can fail


def code_digest(module: str) -> str:
    """Changes with the source of a loaded module, or of any that it imports from FruitFly or from its own package."""
    packages = {"fruitfly", module.partition(".")[0]}
    reached: set[str] = set()
    pending = {module}
    while pending:
        reached |= pending
        imported = {name for importer in pending for name in _imports(importer)}
        pending = {name for name in imported if name.partition(".")[0] in packages} - reached
    return hashlib.sha256(b"".join(_source(name) for name in sorted(reached))).hexdigest()[:12]


@cache
def _source(module: str) -> bytes:
    file = getattr(sys.modules[module], "__file__", None)
    return Path(file).read_bytes() if file else b""


@cache
def _imports(module: str) -> set[str]:
    """The modules named at the top level of its source. `from package import module` names the module alone."""
    names: set[str] = set()
    with _parsing:
        statements = ast.parse(_source(module)).body
    for statement in statements:
        if isinstance(statement, ast.Import):
            names.update(alias.name for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            origin = "." * statement.level + (statement.module or "")
            origin = resolve_name(origin, sys.modules[module].__package__)
            members = (f"{origin}.{alias.name}" for alias in statement.names)
            names.update(member if member in sys.modules else origin for member in members)
    return names
