# x86-64 Linux, under qemu. Sourced by .ci/platforms.

root=$cache/x86-64/root

# Debian's x86-64 libraries and Wine, unpacked into a folder without being installed.
make_root() {
    local apt=$cache/x86-64/apt
    rm -rf "$root" "$apt"
    mkdir -p "$root" "$apt"/{state/lists,cache/archives}/partial
    touch "$apt/status"
    local options=(-qq -o APT::Architecture=amd64 -o APT::Architectures=amd64 -o APT::Sandbox::User=root
        -o Dir::State="$apt/state" -o Dir::State::status="$apt/status" -o Dir::Cache="$apt/cache")
    apt-get "${options[@]}" update
    apt-get "${options[@]}" install -y --download-only --no-install-recommends \
        wine64 libz-mingw-w64 libfreetype6 libfontconfig1 libgl1 libglx-mesa0 libgl1-mesa-dri \
        libglu1-mesa libx11-6 libxext6 libxi6 libxrandr2 libxrender1 libxinerama1 libxcursor1
    for package in "$apt"/cache/archives/*.deb; do dpkg -x "$package" "$root"; done
    find "$root" -type l -lname '/*' | while read -r link; do
        ln -sfnr "$root$(readlink "$link")" "$link"
    done
    rm -rf "$apt"
}
