# shellcheck shell=sh
# Finds out which of the things in book/needs.txt this machine lacks.

probe_command() { have "$1"; }
probe_katex() { [ -f "${KATEX:-/usr/share/javascript/katex}/$1" ]; }
probe_editor() { [ -f "${CODEMIRROR:-/usr/share/javascript/codemirror}/$1" ]; }
probe_jar() { [ -f "${EPUBCHECK:-/usr/share/java/$1}" ]; }
probe_tex() { kpsewhich "$1" >/dev/null 2>&1; }
probe_pip() { python3 -m pip --version >/dev/null 2>&1; }
probe_wheel() { [ -e "build/tools/modules/$1" ]; }
probe_module() { PYTHONPATH=build/tools/modules python3 -c 'import sys; __import__(sys.argv[1])' "$1" 2>/dev/null; }

probe_library() { [ "$(gcc -print-file-name="$1" 2>/dev/null || echo "$1")" != "$1" ]; }

# Open MPI's compiler is installed apart from its headers.
probe_mpi() { [ -f "$(mpicc --showme:incdirs 2>/dev/null | cut -d' ' -f1)/$1" ]; }

probe_include() {
    printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" | gcc -E - >/dev/null 2>&1
}

# A command, or a question to Clang about a library for WebAssembly. Zig holds them all.
probe_wasm() {
    probe_wheel ziglang || case $1 in
    -*) [ -f "$(clang --target=wasm32-wasi ${WASI_SYSROOT:+"--sysroot=$WASI_SYSROOT"} "$1" 2>/dev/null)" ] ;;
    *) have "$1" ;;
    esac
}

# probe_version COMMAND:LEAST
probe_version() {
    "${1%:*}" --version 2>/dev/null | awk -v least="${1#*:}" '
        NR == 1 { split($NF, is, "."); split(least, want, "."); ok = is[1] * 1000 + is[2] >= want[1] * 1000 + want[2] }
        END { exit !ok }'
}

# A snap cannot read the pages that the tests write, and Ubuntu's stand-in for one only says so.
probe_browser() {
    have "$1" || return
    ! readlink -f "$(command -v "$1")" | grep -qE '^/snap/|/snap$' && ! grep -qsI /snap/ "$(command -v "$1")"
}

# The Python that the book's virtual environment is made from.
base_python() {
    fetched=$ROOT/build/tools/conda/python/bin/python3
    if [ -x "$fetched" ]; then echo "$fetched"; else echo python3; fi
}

# NumPy needs 3.11, and PyCUDA is compiled against Python's headers. Colab's
# python3 is not the system's, so no package can give it what it lacks.
probe_python() {
    [ -f build/tools/python/versions ] || "$(base_python)" -c '
import ensurepip, os, sys, sysconfig
sys.exit(sys.version_info < (3, 11) or not os.path.exists(sysconfig.get_path("include") + "/Python.h"))' 2>/dev/null
}

probe_font() {
    find /usr/share/fonts /usr/share/texmf/fonts/opentype -name "$1" 2>/dev/null |
        grep -q . || probe_tex "$1"
}

# missing_needs JOB...: prints "package source" for each, with - for none.
missing_needs() {
    while read -r job probe argument package source; do
        case " $* " in
        *" $job "*) "probe_$probe" "$argument" </dev/null || echo "$package ${source:--}" ;;
        esac
    done <book/needs.txt
}
