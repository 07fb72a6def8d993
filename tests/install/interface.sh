#!/bin/sh
# Holds the shared library's binary interface against its record: interface.sh check|record FOLDER
#
# An addition, or a field taken out of a struct's room, needs only a new record. Any other change
# breaks programs that are already built, and so needs a new soname too, in src/CMakeLists.txt.
set -eu
source=$(cd "$(dirname "$0")/../.." && pwd)
record=$source/tests/install/interface.abi
cmake -S "$source" -B "$2" -G Ninja -DCMAKE_BUILD_TYPE=Debug -DLIFSCOPE_AVX2=OFF >/dev/null
cmake --build "$2" --target lifscope_shared >/dev/null
# What a struct holds is no part of the interface unless a public header shows it.
cat >"$2/private" <<'END'
[suppress_type]
type_kind = struct
source_location_not_regexp = /include/lifscope/
drop = yes
END
abidw --suppressions "$2/private" --exported-interfaces-only \
    --drop-undefined-syms --no-architecture --no-corpus-path --no-comp-dir-path --no-elf-needed \
    --no-parameter-names --no-show-locs --short-locs --type-id-style hash \
    --out-file "$2/interface.abi" "$2/liblifscope.so"
case $1 in
record) cp "$2/interface.abi" "$record" ;;
check) abidiff --harmless "$record" "$2/interface.abi" ;;
esac
