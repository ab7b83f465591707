# shellcheck shell=bash
# Installs those of the named apt packages that are missing, and says which. If it cannot, the build goes on,
# and CMake says what it leaves out.
install_packages() {
    local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here, so this relies on the equivalents of: $*"
        return
    fi
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing with apt: ${missing[*]}"
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    # One broken source makes the update fail, though the packages may well be in another.
    "${apt[@]}" update || true
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >/dev/null ||
        echo "Could not install: ${missing[*]}. Going on without." >&2
}
