# Sourced by the other scripts: goes to the checkout, and installs the Debian packages that are missing.
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

TO_LINK=(gcc libc6-dev)
TO_BUILD_THE_WINDOW=("${TO_LINK[@]}" pkg-config libasound2-dev libudev-dev libwayland-dev libxkbcommon-dev)
TO_OPEN_THE_WINDOW=(libxkbcommon-x11-0 libvulkan1 mesa-vulkan-drivers libxcursor1 libxi6 libxrandr2 libx11-xcb1)

if ! command -v cargo >/dev/null; then
    echo "Enfilade needs Rust 1.95 or later, and there is no cargo on the PATH. Install it with rustup." >&2
    exit 2
fi

install_missing() {
    [ "$(uname)" = Linux ] || return 0
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu, so nothing is installed for you. If the build fails, install what your system calls: $*" >&2
        return 0
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing the system packages that are missing: ${missing[*]}" >&2
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    if ! { "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}"; } >&2; then
        echo "That failed. Have an administrator run: apt-get install ${missing[*]}" >&2
        exit 2
    fi
}
