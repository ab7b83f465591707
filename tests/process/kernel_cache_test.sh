#!/usr/bin/env bash
# The disk cache and the search for NVRTC, from one process to the next. Takes the program built from explain.cpp.
set -euo pipefail
program=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CUIMG_CACHE_DIR="$work/a cache é"
kernels=$CUIMG_CACHE_DIR/cuimg-kernels

expect() {
    local said
    said=$("${@:3}" "$program")
    [[ $said == *"$2"* ]] || { echo "$1: expected '$2' in: $said" && exit 1; }
}
compiled="(fused, compiled in"
cached="(fused, read from the disk cache"

expect "an empty cache" "$compiled"
expect "the next process" "$cached"
[[ $(stat -c %a "$kernels") == 700 ]]
files=("$kernels"/*)
((${#files[@]} == 1))
file=${files[0]}

truncate -s -100 "$file"
expect "a short file" "$compiled"
printf 'damage' | dd of="$file" bs=1 seek=4000 conv=notrunc status=none
expect "damaged code" "$compiled"
LC_ALL=C sed -i '1s/NVRTC 1/NVRTC 0/' "$file"
expect "another compiler's file" "$compiled"
: >"$file"
expect "an empty file" "$compiled"
expect "the mended file" "$cached"

truncate -s 100M "$kernels"/{old,newer,newest}
touch -d '3 days ago' "$kernels/old"
touch -d '2 days ago' "$kernels/newer"
rm "$file"
expect "a full cache" "$compiled"
[[ -f $file && -f $kernels/newer && -f $kernels/newest && ! -e $kernels/old ]] || { echo "the wrong files were removed" && exit 1; }
touch -d '4 days ago' "$file"
expect "an old file" "$cached"
[[ $file -nt $kernels/newer ]] || { echo "using a file did not renew it" && exit 1; }
rm "$kernels"/new*

chmod 777 "$kernels"
expect "a folder that others can write" "$compiled"
chmod 700 "$kernels"
rm "$file" && mkdir "$file"
expect "a file that cannot be replaced" "$compiled"
files=("$kernels"/*)
((${#files[@]} == 1))

touch "$work/file"
expect "a folder that cannot be made" "$compiled" env "CUIMG_CACHE_DIR=$work/file/below"
expect "no cache" "$compiled" env CUIMG_CACHE_DIR=
expect "the usual place" "$compiled" env -u CUIMG_CACHE_DIR -u XDG_CACHE_HOME "HOME=$work/home"
expect "the usual place again" "$cached" env -u CUIMG_CACHE_DIR "XDG_CACHE_HOME=$work/home/.cache"

expect "no NVRTC" "Fusion is off: NVRTC ($work/missing.so) cannot be loaded" env "CUIMG_NVRTC=$work/missing.so"
expect "another library" "Fusion is off: the NVRTC library has no nvrtcVersion" env CUIMG_NVRTC=libm.so.6
