# What scripts/setup, scripts/test and .ci/run share. Each step does nothing where it has been done already.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
unset PYTHONDONTWRITEBYTECODE # or every worker would compile its imports afresh

DEBIAN_FOR_SCANS="tesseract-ocr tesseract-ocr-eng tesseract-ocr-hin tesseract-ocr-kor"
DEBIAN_FOR_SYNTH="fonts-liberation fonts-dejavu fonts-crosextra-caladea fonts-crosextra-carlito fonts-dkg-handwriting
  fonts-kristi fonts-lohit-deva fonts-noto-core fonts-nanum libfribidi0"
# With every font that synth knows, a seed gives the tests the same page on every machine.
DEBIAN_FOR_TESTS="ghostscript libreoffice-writer qpdf strace fonts-urw-base35 fonts-open-sans fonts-roboto-unhinted
  fonts-freefont-ttf fonts-inconsolata fonts-sil-andika fonts-noto-mono fonts-breip fonts-dancingscript fonts-comic-neue
  fonts-gargi fonts-sahadeva fonts-nakula"
# Ubuntu has Chromium as a snap only; the browser tests are skipped without it.
if grep -qs '^ID=debian' /etc/os-release; then DEBIAN_FOR_TESTS="$DEBIAN_FOR_TESTS chromium"; fi

# install_programs "DEBIAN PACKAGES" "HOMEBREW FORMULAE"
install_programs() {
  local name missing=""
  if command -v apt-get >/dev/null; then
    for name in $1; do
      [ "$(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null)" = installed ] || missing="$missing $name"
    done
    [ -n "$missing" ] || return 0
    echo "Installing$missing" >&2
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing >/dev/null
  elif command -v brew >/dev/null; then
    for name in $2; do brew list "$name" >/dev/null 2>&1 || brew install "$name"; done
  else
    echo "Found neither apt-get nor Homebrew (https://brew.sh). Install these yourself if they are missing: $2" >&2
  fi
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

find_python() {
  local name
  for name in python3 python3.13 python3.12 python3.11; do
    if "$name" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$name"
      return
    fi
  done
  return 1
}

# install_project PIP-ARGUMENTS
install_project() {
  local python
  if [ ! -x .venv/bin/pip ]; then
    find_python >/dev/null || install_programs python3-venv python@3.12
    python=$(find_python) || { echo "ForgeGuard needs Python 3.11 or later, with venv. Install it and run this again." >&2; exit 2; }
    "$python" -m venv .venv
  fi
  echo "Installing into .venv: $*" >&2
  .venv/bin/pip install --quiet --disable-pip-version-check "$@"
}
