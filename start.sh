#!/usr/bin/env bash
# Sets up .venv when it is missing, half-made or out of date. Then: no arguments serves,
# `test` runs the tests, and anything else goes to `fruitfly`.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
venv="$root/.venv"
python="$venv/bin/python"

fail() {
  echo "start.sh: $*" >&2
  exit 1
}

suitable() {
  "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

find_python() {
  local candidate found="none"
  for candidate in python3 python3.13 python3.12 python3.11 python3.14 python; do
    if suitable "$candidate"; then
      echo "$candidate"
      return
    fi
    [ "$found" != none ] || found=$("$candidate" --version 2>/dev/null) || found="none"
  done
  fail "FruitFly needs Python 3.11 or newer (found: $found). Get it from https://www.python.org/downloads/"
}

# A stamp is written last, so an install that was interrupted is simply run again.
install() {
  local stamp="$venv/installed-$1" wanted base
  wanted="$root $(cat "$root/requirements.txt" "$root/pyproject.toml" | cksum)"
  if [ -x "$python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && suitable "$python"; then
    return
  fi
  if ! suitable "$python" || ! "$python" -m pip --version >/dev/null 2>&1; then
    base=$(find_python)
    "$base" -m venv --clear "$venv" >&2 || fail "Could not make $venv. On Debian or Ubuntu, install python3-venv."
  fi
  echo "Installing FruitFly's dependencies into .venv, once ..." >&2
  (cd "$root" && "$python" -m pip install --quiet --disable-pip-version-check --editable "$2" >&2) ||
    fail "pip failed, for the reason above. Run this again once that is mended."
  echo "$wanted" >"$stamp"
}

if [ "${1:-}" = test ]; then
  shift
  install test ".[test]"
  cd "$root"
  exec "$python" -m pytest "$@"
fi
install app .
exec "$python" "$venv/bin/fruitfly" "$@"
