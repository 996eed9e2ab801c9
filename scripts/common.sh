# shellcheck shell=bash
# Shared by the scripts: installing packages and building. Progress goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# The .deb depends on these too, since its libraries are static.
library_packages=(libvulkan-dev libvulkan1 libglm-dev libfmt-dev
    libexpat1-dev nlohmann-json3-dev libpng-dev libjpeg-dev libgif-dev libwebp-dev zlib1g-dev libgeographiclib-dev
    pkg-config libfreetype-dev libharfbuzz-dev libfontconfig-dev libfribidi-dev fonts-dejavu-core
    libshaderc-dev glslang-dev spirv-tools libtinygltf-dev)
build_packages=(g++ cmake ninja-build glslc libcli11-dev libglfw3-dev libimgui-dev libstb-dev mesa-vulkan-drivers
    "${library_packages[@]}")

# Installs those of the build's packages, and of the arguments, that are missing.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "No apt-get here, so these are assumed to be installed: ${build_packages[*]} $*" >&2
        return
    fi
    local wanted=("${build_packages[@]}" "$@") missing=() as_root=() installed package
    installed=$(dpkg-query -W -f='${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null || true)
    for package in "${wanted[@]}"; do
        [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq </dev/null >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# configure PRESET [CMAKE ARGUMENTS]
configure() {
    cmake -S "$root" --log-level=WARNING --preset "$@" </dev/null >/dev/null
}

# build [TARGET]. Says nothing when there is nothing to do.
build() {
    ninja -C "$root/build" -j "$(nproc)" "$@" </dev/null | sed -uE '/^ninja: (Entering|no work)|Re-checking globbed/d' >&2
}
