#!/usr/bin/env bash
# The disk cache and the search for NVRTC, from one process to the next. Takes the program built from explain.cpp.
set -euo pipefail
program=$1
umask 022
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
[[ $(stat -c %a "$kernels") == 755 ]]
files=("$kernels"/*)
((${#files[@]} == 1))
file=${files[0]}

truncate -s -100 "$file"
expect "a short file" "$compiled"
printf 'damage' | dd of="$file" bs=1 seek=4000 conv=notrunc status=none
expect "damaged code" "$compiled"
LC_ALL=C sed -i '1s/CUDA 1/CUDA 0/' "$file"
expect "another toolkit's file" "passed over: $file is damaged"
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
expect "a folder that others can write" "passed over: $kernels can be written by others"
chmod 755 "$kernels"
chmod 666 "$file"
expect "a file that others can write" "passed over: $file can be written by others"

# As in a container: root has filled the cache, and another user runs the program without NVRTC.
expect "a filled cache without NVRTC" "$cached" env "CUIMG_NVRTC=$work/missing.so"
if ((EUID == 0)) && command -v setpriv >/dev/null; then
    chmod 755 "$work"
    cp "$program" "$work/explain"
    as_nobody=(setpriv --reuid=65534 --regid=65534 --clear-groups env "CUIMG_NVRTC=$work/missing.so")
    program=$work/explain expect "root's cache" "$cached" "${as_nobody[@]}"
    chmod 700 "$kernels"
    program=$work/explain expect "root's closed cache" "$file cannot be read" "${as_nobody[@]}"
    chown 65534 "$kernels"
    expect "another user's cache" "belongs to neither this user nor root"
    chown 0 "$kernels"
fi

rm "$file" && mkdir "$file"
expect "a file that cannot be replaced" "$compiled"
files=("$kernels"/*)
((${#files[@]} == 1))

touch "$work/file"
expect "a folder that cannot be made" "neither opened nor made" env "CUIMG_CACHE_DIR=$work/file/below"
expect "no cache" "$compiled" env CUIMG_CACHE_DIR=
expect "the usual place" "$compiled" env -u CUIMG_CACHE_DIR -u XDG_CACHE_HOME "HOME=$work/home"
expect "the usual place again" "$cached" env -u CUIMG_CACHE_DIR "XDG_CACHE_HOME=$work/home/.cache"

export CUIMG_CACHE_DIR=$work/empty
expect "an empty cache without NVRTC" "it has no kernel for this pipeline" env "CUIMG_NVRTC=$work/missing.so"
expect "no NVRTC" "Fusion is off: NVRTC ($work/missing.so) cannot be loaded" env "CUIMG_NVRTC=$work/missing.so"
expect "another library" "Fusion is off: the NVRTC library has no nvrtcVersion" env CUIMG_NVRTC=libm.so.6
