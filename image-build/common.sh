# shellcheck shell=bash
# What the scripts here share.

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

say() { echo "== $*" >&2; }
fail() { echo "$*" >&2; exit 1; }

need() {
    local missing=() pair
    for pair in "$@"; do
        command -v "${pair%%:*}" >/dev/null || missing+=("${pair#*:}")
    done
    ((${#missing[@]} == 0)) || fail "Install these first: sudo apt-get install ${missing[*]}"
}

# The names in packages/NAME, for each NAME.
packages() {
    local list
    for list in "$@"; do
        sed 's/#.*//' "$project/image-build/packages/$list"
    done | xargs
}

# Runs the script again with mounts of its own, which then vanish with it however it ends.
in_private_mounts() {
    ((EUID == 0)) || fail "Run this as root."
    [[ ${DAYSTONE_PRIVATE_MOUNTS:-} ]] || DAYSTONE_PRIVATE_MOUNTS=1 exec unshare --mount "$0" "$@"
}

allow_arm64_programs() {
    [[ $(uname -m) == aarch64 ]] && return
    need qemu-aarch64-static:qemu-user-static
    # A Pi 4's processor. It is also far quicker to emulate than the default, which checks pointers.
    export QEMU_CPU=cortex-a72
    local table=/proc/sys/fs/binfmt_misc
    [[ -e $table/register ]] || mount -t binfmt_misc none $table
    [[ -e $table/qemu-aarch64 ]] || cat /usr/lib/binfmt.d/qemu-aarch64.conf >$table/register
}

# inside ROOT COMMAND...: nothing of the builder's environment goes with it.
inside() {
    # shellcheck disable=SC2016
    unshare --mount --pid --fork sh -ec '
        mount -t proc none "$0/proc"; mount --rbind /dev "$0/dev"; mount -t tmpfs none "$0/run"
        exec chroot "$0" env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 \
            ${QEMU_CPU:+QEMU_CPU=$QEMU_CPU} "$@"' "$@"
}

# with_project ROOT WHEELS COMMAND...: as `inside`, with the project and the wheels read-only under /mnt.
with_project() {
    local root=$1 wheels=$2 status=0
    shift 2
    mkdir -p "$root"/mnt/{project,wheels}
    mount --bind -o ro "$project" "$root/mnt/project"
    mount --bind -o ro "$wheels" "$root/mnt/wheels"
    inside "$root" "$@" || status=$?
    umount "$root"/mnt/{project,wheels}
    rmdir "$root"/mnt/{project,wheels}
    return $status
}
