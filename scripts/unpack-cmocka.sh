#!/bin/sh
# Unpacks Debian's cmocka for another architecture into a folder: unpack-cmocka.sh arm64 FOLDER
#
# apt gets lists of its own there, so this needs no root and leaves the system's packages alone.
set -eu
architecture=$1
mkdir -p "$2/apt/partial"
cd "$2"

foreign_apt() {
    apt-get -qq -o APT::Architecture="$architecture" -o APT::Architectures="$architecture" \
        -o Dir::State::Lists="$PWD/apt" -o Dir::State::Status=/dev/null -o Dir::Cache="$PWD/apt" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

if [ ! -e usr/include/cmocka.h ]; then
    echo "Downloading Debian's cmocka for $architecture into $2"
    # One source that is out of reach need not stop us: the next line fails if it matters.
    foreign_apt update || true
    foreign_apt download libcmocka0 libcmocka-dev
    dpkg-deb --extract libcmocka0_*.deb .
    dpkg-deb --extract libcmocka-dev_*.deb .
fi
rm -rf apt ./*.deb
