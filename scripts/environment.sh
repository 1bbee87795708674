# Sourced by the other scripts: enter the checkout, and put its own Python environment on PATH.
cd "$(dirname "$0")/.."
python=${PYTHON:-python3}
if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
  echo "dmi-lean needs Python 3.11 or later. Set PYTHON to one." >&2
  exit 2
fi
[ -x .venv/bin/pip ] || "$python" -m venv .venv
PATH="$PWD/.venv/bin:$PATH"
