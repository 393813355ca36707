// #include
#include "compiler/preprocessor/preprocessor.h"

#define MAX_INCLUDE_DEPTH 200
#define MAX_FILES_OPENED 5000
#define MAX_BYTES_OPENED (16 << 20)

// Headers that a computer with CUDA may well have. Where there is no built-in
// one, the program is not wrong, so it is refused.
static const char *const known_headers[] = {
    // C and C++
    "assert.h complex.h ctype.h errno.h fenv.h float.h inttypes.h iso646.h "
    "limits.h locale.h math.h setjmp.h signal.h stdalign.h stdarg.h "
    "stdatomic.h "
    "stdbool.h stddef.h stdint.h stdio.h stdlib.h stdnoreturn.h string.h "
    "tgmath.h threads.h time.h uchar.h wchar.h wctype.h",
    "cassert ccomplex cctype cerrno cfenv cfloat cinttypes ciso646 climits "
    "clocale cmath csetjmp csignal cstdalign cstdarg cstdbool cstddef cstdint "
    "cstdio cstdlib cstring ctgmath ctime cuchar cwchar cwctype",
    "algorithm any array atomic barrier bit bitset charconv chrono codecvt "
    "compare complex concepts condition_variable coroutine deque exception "
    "execution expected filesystem format forward_list fstream functional "
    "future initializer_list iomanip ios iosfwd iostream istream iterator "
    "latch "
    "limits list locale map mdspan memory memory_resource mutex new numbers "
    "numeric optional ostream print queue random ranges ratio regex "
    "scoped_allocator semaphore set shared_mutex source_location span sstream "
    "stack stdexcept stop_token streambuf string string_view syncstream "
    "system_error thread tuple type_traits typeindex typeinfo unordered_map "
    "unordered_set utility valarray variant vector version",
    // Linux and gcc
    "aio.h alloca.h argp.h byteswap.h cpuid.h cxxabi.h dirent.h dlfcn.h elf.h "
    "endian.h err.h error.h execinfo.h fcntl.h features.h fnmatch.h ftw.h "
    "getopt.h glob.h grp.h iconv.h langinfo.h libgen.h link.h malloc.h "
    "memory.h "
    "mpi.h netdb.h omp.h openacc.h poll.h pthread.h pwd.h quadmath.h regex.h "
    "sched.h search.h semaphore.h spawn.h strings.h sysexits.h syslog.h "
    "termios.h ucontext.h unistd.h unwind.h utime.h values.h arm_neon.h "
    "emmintrin.h immintrin.h mmintrin.h nmmintrin.h pmmintrin.h smmintrin.h "
    "tmmintrin.h x86intrin.h xmmintrin.h",
    // CUDA and its libraries
    "builtin_types.h channel_descriptor.h cooperative_groups.h cuComplex.h "
    "cublas.h cublasLt.h cublasXt.h cublas_api.h cublas_v2.h cuda.h cudaGL.h "
    "cudaProfiler.h cudaTypedefs.h cuda_awbarrier.h cuda_bf16.h "
    "cuda_device_runtime_api.h cuda_egl_interop.h cuda_fp16.h cuda_fp4.h "
    "cuda_fp6.h cuda_fp8.h cuda_gl_interop.h cuda_occupancy.h cuda_pipeline.h "
    "cuda_pipeline_primitives.h cuda_profiler_api.h cuda_runtime.h "
    "cuda_runtime_api.h cudnn.h cufft.h cufftXt.h cufftw.h cufile.h cupti.h "
    "curand.h curand_kernel.h cusolverDn.h cusolverSp.h cusparse.h "
    "cusparse_v2.h cutensor.h device_atomic_functions.h device_functions.h "
    "device_launch_parameters.h device_types.h driver_functions.h "
    "driver_types.h host_defines.h library_types.h math_constants.h "
    "math_functions.h mma.h nccl.h npp.h nvToolsExt.h nvfunctional nvjpeg.h "
    "nvml.h nvrtc.h nvshmem.h surface_types.h texture_types.h "
    "vector_functions.h vector_types.h",
    "cblas.h fftw3.h hdf5.h lapacke.h png.h zlib.h"};

static const char known_folders[] =
    "arpa bits boost cooperative_groups crt cub cuda cute cutlass EGL Eigen "
    "experimental GL GLFW linux net netinet nv nvtx3 opencv2 sys thrust";

static bool is_known(const char *name) {
    const char *slash = strchr(name, '/');
    if (slash)
        return word_index(known_folders, intern_bytes(name, slash - name)) >= 0;
    for (size_t i = 0; i < COUNT(known_headers); i++)
        if (word_index(known_headers[i], name) >= 0)
            return true;
    return false;
}

typedef struct {
    const char *name;
    bool is_quoted;
    Location at;
} HeaderName;

static HeaderName name_written(Lexemes line, Location at) {
    const Lexeme *first = line.items;
    if (line.count && first->kind == LEXEME_STRING && first->text[0] == '"')
        return (HeaderName){
            intern_bytes(first->text + 1, strlen(first->text) - 2), true,
            first->at};
    if (line.count && first->kind == LEXEME_STRAY)
        reject_stray(first);
    if (line.count && is_punctuator(first, "<"))
        for (size_t i = 1; i < line.count; i++)
            if (is_punctuator(&line.items[i], ">"))
                return (HeaderName){spelling_of(first + 1, i - 1), false,
                                    first->at};
    error_at(line.count ? first->at : at,
             "expected a file's name, as <stdio.h> or \"mine.h\"");
}

static HeaderName header_name(Preprocessor *preprocessor, Location at,
                              Lexemes line) {
    if (!line.count || line.items[0].kind != LEXEME_NAME)
        return name_written(line, at);
    Lexemes expanded = expand_alone(preprocessor, line);
    HeaderName header = name_written(expanded, at);
    free(expanded.items);
    return header;
}

static const char *last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static Source *find_in_folders(const Preprocessor *preprocessor,
                               HeaderName header) {
    // -I often names the toolkit's folder, whose headers only nvcc can read.
    bool is_toolkit = starts_with(header.name, "cuda_runtime") ||
                      same(header.name, "cuda.h") ||
                      starts_with(header.name, "cublas");
    if (!is_toolkit)
        EACH (folder, preprocessor->options->include_folders) {
            Source *source = read_source(
                intern_format("%s/%s", *folder, header.name), header.at);
            if (source)
                return source;
        }
    return builtin_source(header.name, header.at);
}

static Source *find_header(const Preprocessor *preprocessor,
                           HeaderName header) {
    const Source *includer = current_file(preprocessor)->source;
    if (includer->is_builtin)
        return builtin_source(header.name, header.at);
    if (header.name[0] == '/')
        return read_source(header.name, header.at);
    Source *source = NULL;
    if (header.is_quoted) {
        int folder = (int)(last_part(includer->path) - includer->path);
        source = read_source(
            intern_format("%.*s%s", folder, includer->path, header.name),
            header.at);
    }
    return source ? source : find_in_folders(preprocessor, header);
}

static NO_RETURN void reject_missing(HeaderName header) {
    const char *name = header.name;
    if (is_known(name))
        refuse_at(header.at, "<%s>", name);
    if (word_index("windows.h Windows.h conio.h stdafx.h", name) >= 0)
        error_at(header.at,
                 "cannot find %s, which belongs to Windows; programs are "
                 "compiled here as they are on Linux",
                 name);
    if (starts_with(name, "helper_"))
        note_at(header.at, "a header of this name comes with NVIDIA's samples, "
                           "but is no part of CUDA");
    if (!header.is_quoted && read_source(name, header.at))
        error_at(header.at,
                 "cannot find <%s>; for a file of your own, write "
                 "#include \"%s\"",
                 name, name);
    error_at(header.at,
             "cannot find the file '%s' to include; check its "
             "spelling, and which folder it is in",
             name);
}

// One file may be reached by several paths, so this goes by name and contents.
static bool is_read_already(const Preprocessor *preprocessor,
                            const Source *source) {
    EACH (item, preprocessor->read_once) {
        const Source *once = *item;
        if (once->length == source->length &&
            same(last_part(once->path), last_part(source->path)) &&
            (once->text == source->text ||
             memcmp(once->text, source->text, source->length) == 0))
            return true;
    }
    return false;
}

static void count_reading(Preprocessor *preprocessor, const Source *source) {
    preprocessor->bytes_opened += source->is_builtin ? 0 : source->length;
    if (++preprocessor->files_opened > MAX_FILES_OPENED ||
        preprocessor->bytes_opened > MAX_BYTES_OPENED)
        refuse_at(source->included_at,
                  "including more than %d files, or %d MiB in all",
                  MAX_FILES_OPENED, MAX_BYTES_OPENED >> 20);
}

void open_file(Preprocessor *preprocessor, const Source *source) {
    count_reading(preprocessor, source);
    if (is_read_already(preprocessor, source))
        return;
    if (preprocessor->files.count == MAX_INCLUDE_DEPTH)
        error_at(source->included_at,
                 "files include each other %d deep; if one includes itself, "
                 "begin it with #pragma once",
                 MAX_INCLUDE_DEPTH);
    *PUSH(preprocessor->files) =
        (OpenFile){.lexer = start_lexer(source, preprocessor->language),
                   .source = source,
                   .outer_conditionals = preprocessor->conditionals.count};
}

void include_file(Preprocessor *preprocessor, Location at, Lexemes line) {
    HeaderName header = header_name(preprocessor, at, line);
    Source *source = find_header(preprocessor, header);
    if (!source)
        reject_missing(header);
    open_file(preprocessor, source);
}

bool can_include(Preprocessor *preprocessor, Location at, Lexemes operand) {
    Source *source =
        find_header(preprocessor, header_name(preprocessor, at, operand));
    if (source)
        count_reading(preprocessor, source);
    return source;
}

Source *forced_include(const Preprocessor *preprocessor, const char *name) {
    HeaderName header = {.name = name, .is_quoted = true};
    Source *source = read_source(name, header.at);
    if (!source)
        source = find_in_folders(preprocessor, header);
    if (!source)
        reject_missing(header);
    return source;
}
