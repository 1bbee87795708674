# Sourced by the other scripts: enter the checkout, and put its own Python environment on PATH.
cd "$(dirname "$0")/.."
python=
# Windows has no `python3`, or only one that opens its app store.
for candidate in "${PYTHON:-python3}" "${PYTHON:-python}"; do
  if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    python=$candidate
    break
  fi
done
if [ -z "$python" ]; then
  echo "dmi-lean needs Python 3.11 or later. Set PYTHON to one." >&2
  exit 2
fi
[ -x .venv/bin/pip ] || [ -x .venv/Scripts/pip.exe ] || "$python" -m venv .venv
if [ -d .venv/Scripts ]; then PATH="$PWD/.venv/Scripts:$PATH"; else PATH="$PWD/.venv/bin:$PATH"; fi

# `need PROGRAM PACKAGE...` installs Debian's packages unless the program is there. It fails where it cannot.
need() {
  command -v "$1" >/dev/null && return
  shift
  as_root=$([ "$(id -u)" -eq 0 ] || echo sudo)
  command -v apt-get >/dev/null && $as_root apt-get update -qq &&
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null && return
  echo "Could not install $*. Install it with this system's package manager." >&2
  return 1
}
