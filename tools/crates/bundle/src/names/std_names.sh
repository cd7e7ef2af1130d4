#!/bin/sh
# Rewrites std_names.txt from the docs of the current toolchain (`rustup component add rust-docs`).
set -eu
export LC_ALL=C
out="$(cd "$(dirname "$0")" && pwd)/std_names.txt"
cd "$(rustc --print sysroot)/share/doc/rust/html/std"

# These are nightly-only, or have no names that a program would choose.
pages() { find . -name "$1" | grep -vE '^./(intrinsics|simd|arch|mem/type_info)/|OccupiedError' | sort; }
anchors() { xargs grep -ohE "id=\"($1)\.\w+" | sed 's/.*\.//'; }
row() { sort -u | tr '\n' ' ' | fold -sw 90 | awk -v key="$1" '{ $1 = $1; print key, $0 }'; }

{
    pages '*.html' | anchors 'structfield|variant\.\w+\.field' | grep -v '^[0-9]' | row field
    pages '*.html' | anchors 'method|tymethod|associatedtype|associatedconstant' | row member
    {
        pages '*.*.html' | grep -vE '/(keyword|attr)\.|!' | cut -d. -f3
        pages index.html | tr / '\n' | grep -v '\.'
        pages 'enum.*.html' | anchors variant
    } | row item
    for page in $(pages 'trait.*.html'); do
        name=$(echo "$page" | cut -d. -f3)
        # The trait's own items stand before the lists of its implementors.
        awk '{ if (sub(/id="(foreign-impls|implementors)".*/, "")) { print; exit } print }' "$page" |
            grep -oE 'id="(method|tymethod|associatedconstant)\.\w+' | sed 's/.*\.//' | row "$name"
    done | sort -u
} >"$out"
