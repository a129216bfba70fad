#!/bin/sh
# Installs what is missing to test in WebKit and Firefox. Debian has no geckodriver, so it comes with its Firefox from
# conda-forge, into web/build/firefox.
set -eu
cd "$(dirname "$0")/.."

../scripts/install-packages.sh other-browsers
if [ -x build/firefox/bin/geckodriver ] || { command -v geckodriver && command -v firefox; } >/dev/null; then
    exit 0
fi
if ! command -v micromamba >/dev/null; then
    echo "The tests in Firefox need firefox and geckodriver. Put both on PATH, or install micromamba, which can" \
        "fetch them, and run this again." >&2
    exit 1
fi
echo "Installing: firefox geckodriver" >&2
micromamba create --yes --quiet --prefix "$PWD/build/firefox" --channel conda-forge firefox geckodriver >/dev/null
