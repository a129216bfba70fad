#!/bin/sh
# Debian 12 has no ruff, so unless it is on PATH it comes from conda-forge, into build/ruff.
set -eu
cd "$(dirname "$0")/.."
if [ -x build/ruff/bin/ruff ] || command -v ruff >/dev/null; then
    exit 0
fi
if ! command -v micromamba >/dev/null; then
    echo "The lint of Python needs ruff. Put it on PATH, or install micromamba, which can fetch it." >&2
    exit 1
fi
echo "Installing: ruff" >&2
micromamba create --yes --quiet --prefix "$PWD/build/ruff" --channel conda-forge ruff >/dev/null
