#!/usr/bin/env bash
# Sets up .venv when it is missing, half-made or out of date. Then: no arguments serves,
# `test` runs the tests, and anything else goes to `fruitfly`.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
venv="$root/.venv"
python="$venv/bin/python"
candidates=(python3 python3.13 python3.12 python3.11 python3.14 python3.15 python)
[ -z "${PYTHON:-}" ] || candidates=("$PYTHON")

fail() {
  echo "start.sh: $*" >&2
  exit 1
}

suitable() {
  "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

# The Pythons to try, one for each version. PYTHON names one instead.
pythons() {
  local candidate version seen=""
  for candidate in "${candidates[@]}"; do
    suitable "$candidate" || continue
    version=$("$candidate" --version)
    [[ "$seen" == *"[$version]"* ]] || echo "$candidate"
    seen+="[$version]"
  done
}

pip_install() {
  echo "Installing FruitFly's dependencies into .venv, once ..." >&2
  (cd "$root" && "$python" -m pip install --quiet --disable-pip-version-check \
    --only-binary :all: --constraint requirements.txt --editable "$1" >&2)
}

# A .venv that has never worked is made afresh, with each Python in turn until one has all the wheels.
create() {
  local base found="" tried="" candidate
  while read -r base; do
    tried+=" $base"
    "$base" -m venv --clear "$venv" >&2 </dev/null || {
      echo "start.sh: $base could not make $venv. On Debian or Ubuntu, install python3-venv." >&2
      continue
    }
    if pip_install "$1" </dev/null; then return; fi
  done < <(pythons)
  [ -z "$tried" ] || fail "The install failed with$tried, for the reason above. Mend that, or name another Python: PYTHON=python3.13 $0"
  for candidate in "${candidates[@]}"; do
    [ -n "$found" ] || found=$("$candidate" --version 2>/dev/null) || found=""
  done
  fail "FruitFly needs Python 3.11 or newer (found: ${found:-none}). Get it from https://www.python.org/downloads/"
}

# A stamp is written last, so an install that was interrupted is simply run again.
install() {
  local stamp="$venv/installed-$1" wanted
  wanted="$root $(cat "$root/requirements.txt" "$root/pyproject.toml" | cksum)"
  if ! suitable "$python" || ! compgen -G "$venv/installed-*" >/dev/null ||
    [ "$("${PYTHON:-$python}" --version)" != "$("$python" --version)" ]; then
    create "$2"
  elif [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
    return
  else
    pip_install "$2" || fail "pip failed, for the reason above. Mend that, or name another Python: PYTHON=python3.13 $0"
  fi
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
