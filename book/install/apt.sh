# shellcheck shell=sh
# Installs the system's packages, which needs root.

is_root() { [ "$(id -u)" -eq 0 ]; }

as_root() {
    if is_root; then "$@"; else sudo "$@"; fi
}

ask_for_sudo() {
    ! is_root || return 0
    have sudo || die "Ask an administrator to run: apt-get install $*"
    if [ -t 0 ]; then
        printf 'Install them with sudo apt-get? [Y/n] '
        read -r answer
        case $answer in '' | [Yy]*) ;; *) die "Nothing was installed." ;; esac
    else
        sudo -n true 2>/dev/null ||
            die "There is no terminal to ask at. Run: sudo apt-get install $*"
    fi
}

# Ubuntu's chromium, for one, is only a name for a snap.
is_offered() {
    LC_ALL=C apt-cache policy "$1" 2>/dev/null | grep -q 'Candidate: [0-9]'
}

# install_from_apt NEEDS, which are lines of "package source" from missing_needs.
# Nobody is asked for a password for the sake of what can be fetched without one.
# shellcheck disable=SC2086  # one word for each package
install_from_apt() {
    required=$(printf '%s\n' "$1" | awk '$2 == "-" && !seen[$1]++ { print $1 }' | xargs)
    optional=$(printf '%s\n' "$1" | awk '$1 != "-" && $2 != "-" { print $1 }')
    if [ -n "$required" ]; then
        echo "These packages are needed and missing: $required"
        have apt-get ||
            die "Those are their Debian names. Install your system's equivalents, then try again."
        ask_for_sudo $required
    elif [ -z "$optional" ] || ! have apt-get || ! is_root; then
        return 0
    fi
    as_root apt-get update
    for package in $optional; do
        ! is_offered "$package" || required="$required $package"
    done
    [ -z "$required" ] ||
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $required
}
