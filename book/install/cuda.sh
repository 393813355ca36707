# shellcheck shell=sh
# Fetches NVIDIA's toolkit into build/cuda, a part at a time.

COMPILER_WHEELS='nvidia-cuda-nvcc==13.0.88 nvidia-nvvm==13.0.88 nvidia-cuda-crt==13.0.88
nvidia-cuda-runtime==13.0.96 nvidia-cuda-cccl==13.0.85 nvidia-cuda-culibos==13.0.85'

# The wheels hold an ordinary toolkit, less the links that nvcc and the linker look for.
add_to_toolkit() {
    stage_wheels "$@"
    toolkit=${staging:?}/nvidia/cu13
    ln -s lib "$toolkit/lib64"
    for library in "$toolkit"/lib/*.so.*; do
        ln -sf "${library##*/}" "${library%%.so.*}.so"
    done
    merge "$toolkit" build/cuda
}

install_nvcc() {
    echo "nvcc is missing. Fetching NVIDIA's CUDA 13.0 compiler into build/cuda."
    # shellcheck disable=SC2086  # one word for each wheel
    add_to_toolkit $COMPILER_WHEELS
}

# A toolkit that the book did not fetch is its owner's to add to.
install_cuda_library() {
    have nvcc || install_nvcc
    [ -x build/cuda/bin/nvcc ] && [ ! -e "build/cuda/lib/lib$1.so" ] || return 0
    echo "Fetching NVIDIA's library $1 into build/cuda."
    case $1 in
    cublas) add_to_toolkit nvidia-cublas==13.1.0.3 ;;
    curand) add_to_toolkit nvidia-curand==10.4.0.35 ;;
    esac
}
