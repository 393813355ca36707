#!/bin/sh
# make dist. Gathers every edition into build/dist, whose files are replaced only when
# all of them are sound.
set -eu
. book/common.sh

book/commands/build.sh fingerprints
stale=$(book/weave/check-records.sh 2>&1)
[ -z "$stale" ] || die "$stale
A release must show what its own code does, so nothing was made."
book/commands/build.sh html pdf slides epub

dist=$(mktemp -d)
trap 'rm -rf "$dist"' EXIT
cp build/literate-cuda.pdf build/literate-cuda.epub "$dist"

# pack PRODUCT: archives the files of build/PRODUCT that are named on the input.
pack() {
    LC_ALL=C sort -u | tar -czf "$dist/literate-cuda-$1.tar.gz" -C "build/$1" --owner=0 --group=0 \
        --transform "s|^\\.|literate-cuda-$1|" --verbatim-files-from --files-from -
}

# Whatever else a reader keeps in these folders is theirs, and is not published.
for edition in html slides; do
    sed -n "s|^build/$edition/|./|p" build/made/* | pack $edition
done
awk '{ print $2 }' build/tangled/published | pack code

(cd "$dist" && sha256sum literate-cuda* >SHA256SUMS)
mkdir -p build/dist
cp "$dist"/* build/dist
for file in "$dist"/*; do echo "build/dist/${file##*/}"; done | made dist
cat build/made/dist
