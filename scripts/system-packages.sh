#!/bin/sh
# Install the Debian packages given, or else those that the tests need, to compile C and to draw with no screen or GPU.
# Where that is not possible, name them and carry on: the tests that need them are skipped, and say so.
wanted=${*:-libegl1 libgl1 libgl1-mesa-dri xvfb xauth xdotool glslang-tools chromium gcc libc6-dev}

if ! command -v dpkg-query >/dev/null 2>&1; then
    echo "note: this needs your system's equivalents of these Debian packages: $wanted" >&2
    exit 0
fi

missing=
for package in $wanted; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

as_root=
[ "$(id -u)" -eq 0 ] || as_root="sudo -n"
if $as_root true 2>/dev/null; then
    echo "Installing:$missing"
    $as_root apt-get update -qq
    # shellcheck disable=SC2086
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null && exit 0
fi
echo "note: some packages are missing. Install them with: sudo apt-get install$missing" >&2
