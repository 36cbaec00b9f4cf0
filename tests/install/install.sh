#!/usr/bin/env bash
# An installation, moved elsewhere, as its users meet it: install.sh BUILD EXAMPLE.c
set -euo pipefail
build=$1 example=$2 client=$(dirname "$0")/client sources=$(dirname "$0")/../..
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

fail() {
    echo "FAILED: $*"
    exit 1
}

cmake --install "$build" --prefix "$folder/first" >/dev/null
mv first prefix
prefix=$folder/prefix
PATH=$prefix/libexec/zonal:$prefix/bin:$PATH
PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name zonal.pc)")
export PKG_CONFIG_PATH
libraries=$(pkg-config --variable=libdir zonal)

[[ $(verifyta -q "$prefix/share/zonal/models/lamp.xml") == *'Formula is satisfied'* ]] || fail 'verifyta'
grep -qF -e '\-\-trace\-out' "$prefix/share/man/man1/zonal.1" || fail 'the manual page'
for linked in models/README.md include/zonal/zonal.h LICENSE; do
    [[ -f $prefix/share/doc/zonal/$linked ]] || fail "the manual's link to $linked"
done

# shellcheck source=/dev/null
source "$prefix/share/bash-completion/completions/zonal"
for pair in rep:replay --trace-o:--trace-out; do
    COMP_CWORD=1 _zonal zonal "${pair%:*}"
    [[ ${COMPREPLY[*]} == "${pair#*:}" ]] || fail "completion of ${pair%:*}: ${COMPREPLY[*]}"
done

declared=$(grep -ohE '\bzonal_[a-z_]+\(' "$prefix"/include/zonal/*.h | tr -d '(' | sort -u)
for library in libzonal.a libzonal.so; do
    nm --defined-only --extern-only "$libraries/$library" | awk 'NF == 3 { print $3 }' | sort |
        diff - <(echo "$declared") || fail "the names in $library"
done

cmake -S "$client" -B client -DCMAKE_PREFIX_PATH="$prefix" -DEXAMPLE="$example" >/dev/null
cmake --build client >/dev/null
read -ra flags < <(pkg-config --cflags --libs zonal)
cc "$example" "${flags[@]}" -Wl,-rpath,"$libraries" -o client/client-pkg-config
for program in client/client-{zonal,static,pkg-config}; do
    [[ $("$program") == yes* ]] || fail "$program"
done

# As a subproject it is only configured, since a build would take as long as zonal's own.
cmake -S "$client" -B fetched -DEXAMPLE="$example" -DZONAL_URL=unused -DZONAL_COMMIT=main \
    -DFETCHCONTENT_SOURCE_DIR_ZONAL="$sources" -DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON >/dev/null
cmake --install fetched --prefix "$folder/theirs" >/dev/null
[[ ! -e theirs ]] || fail 'FetchContent installs zonal'
