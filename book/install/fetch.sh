# shellcheck shell=sh
# Fetches tools into build/tools, which needs no root.

RATTLER_WHEEL='py-rattler==0.30.0'
# Selenium, and all that it imports.
SELENIUM_WHEELS='selenium==4.51.0 attrs==26.1.0 certifi h11==0.16.0 idna==3.22 outcome==1.3.0.post0
PySocks==1.7.1 sniffio==1.3.1 sortedcontainers==2.4.0 trio==0.35.0 trio-websocket==0.12.2
typing_extensions==4.16.0 urllib3==2.8.1 websocket-client==1.9.2 wsproto==1.3.2 exceptiongroup==1.3.0'

# Sets $staging to a new folder, so that a download that is cut short leaves nothing half there.
begin_download() {
    [ -z "${staging:-}" ] || rm -rf "$staging"
    mkdir -p build/tools/bin
    staging=$(mktemp -d "$ROOT/build/tools/fetching.XXXXXX")
    trap 'rm -rf "$staging"' EXIT
    trap 'exit 130' HUP INT TERM
}

# merge FROM TO: adds to a folder, and takes nothing out of it.
merge() {
    mkdir -p "$2"
    cp -al --remove-destination "$1/." "$2"
}

# stage_wheels WHEEL...: unpacks them into a new $staging.
stage_wheels() {
    lacking=$(missing_needs pip)
    [ -z "$lacking" ] || install_from_apt "$lacking"
    begin_download
    PIP_ROOT_USER_ACTION=ignore python3 -m pip install --quiet --no-deps --only-binary :all: \
        --disable-pip-version-check --no-warn-script-location --target "$staging" "$@"
}

fetch_wheels() {
    echo "Fetching $1 into build/tools."
    stage_wheels "$@"
    [ ! -f "$staging/bin/ruff" ] || mv "$staging/bin/ruff" build/tools/bin
    merge "$staging" build/tools/modules
}

# conda_into FOLDER PACKAGE...
conda_into() {
    stage_wheels "$RATTLER_WHEEL"
    folder=$1
    shift
    PYTHONPATH=$staging python3 -B book/install/conda.py "$folder" "$staging" "$@"
}

# fetch_conda NAME=VERSION[,NAME=VERSION]: each source gets a folder of its own, and
# the commands that book/needs.txt expects of it are linked from build/tools/bin.
fetch_conda() {
    prefix=$ROOT/build/tools/conda/${1%%=*}
    echo "Fetching ${1%%,*} from conda-forge into build/tools."
    # shellcheck disable=SC2046  # one word for each package
    conda_into "$prefix" $(echo "$1" | sed 's/,/ /g')
    awk -v source="conda:$1" '$5 == source && $2 ~ /^(command|version|browser)$/ { print $3 }' book/needs.txt |
        sed 's/:.*//' | while read -r command; do
        program=$prefix/bin/$command
        [ -e "$program" ] || program=${program%-*}
        ln -sf "$program" "build/tools/bin/$command"
    done
}

# Selenium's own manager finds a release of Chrome for Testing, and the driver that matches it.
fetch_chrome() {
    book/setup chrome
    echo "Fetching Chrome for Testing into build/tools."
    mkdir -p build/tools/bin
    PYTHONPATH=build/tools/modules python3 -B book/install/chrome.py "$ROOT/build/tools"
}

# fetch SOURCE, from the last column of book/needs.txt.
# shellcheck disable=SC2086  # one word for each wheel
fetch() {
    case $1 in
    conda:*) fetch_conda "${1#conda:}" ;;
    wheel:selenium) fetch_wheels $SELENIUM_WHEELS ;;
    wheel:*) fetch_wheels "${1#wheel:}" ;;
    chrome) fetch_chrome ;;
    esac
}
