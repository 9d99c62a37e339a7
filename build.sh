#!/usr/bin/env bash
# The one entry point: ./build.sh [serve [--port N] | test [pytest options] | slow | lint | browsers | bench [names]]
set -euo pipefail
cd "$(dirname "$0")"
export PYTHONPATH="$PWD/py:$PWD/tests" PATH="$PWD/.venv/bin:$PWD/node_modules/.bin:$PATH"

fail() { echo "build.sh: $1" >&2; exit 1; }

# Runs a command unless it has already succeeded for this version of a file.
once() {
  local source=$1 stamp=$2
  shift 2
  cmp -s "$source" "$stamp" || { echo "Installing from $source"; "$@"; cp "$source" "$stamp"; }
}

python_packages() { once "$1" ".venv/$1" python -m pip install -q -r "$1"; }

set_up() {
  python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null ||
    fail "Python 3.11 or later is needed, as python3."
  node -e 'process.exit(+(parseInt(process.versions.node) < 20))' 2>/dev/null ||
    fail "Node 20 or later is needed."
  command -v npm >/dev/null || fail "npm is needed; it comes with Node."
  [ -x .venv/bin/pip ] || python3 -m venv .venv >/dev/null ||
    fail "Python's venv module is needed (on Debian, the package python3-venv)."
  hash -r
  python_packages requirements-build.txt
  once package-lock.json node_modules/installed.json npm ci --ignore-scripts --loglevel=error
}

lint() {
  ruff check .
  ruff format --check .
  mypy
  lint-imports --no-logo --no-cache
  biome ci .
  tsc -p .
}

run_tests() {
  python -m support.browser
  # The workers fill the cores already, so further threads of BLAS or OpenMP would only spin.
  OMP_NUM_THREADS=1 pytest -n 2 --dist worksteal "$@"
}

task=${1:-build}
shift || true
case $task in
  build | serve | test | slow | lint | browsers | bench) set_up ;;
  *) fail "unknown command '$task'. Use serve, test, slow, lint, browsers or bench, or nothing to build dist/." ;;
esac
case $task in test | slow | lint | browsers | bench) python_packages requirements-dev.txt ;; esac
if [ "$task" = lint ]; then python -m sitebuild.generate; else python -m sitebuild; fi
case $task in
  serve) exec python -m treelab.cli serve "$@" ;;
  lint) lint ;;
  test)
    lint
    node --test tests/node/*.test.js
    run_tests -m "not slow" "$@"
    ;;
  slow) run_tests -m slow "$@" ;;
  browsers) pytest tests/other_browsers/check_*.py "$@" ;;
  bench) python -m support.browser; python -m benchmarks "$@" ;;
esac
