// What a program's start-up code tells the runtime: which device code it holds,
// and which host address stands for each kernel and variable in that.
#include "api/ends.h"

// How much of a variable is compared at each launch.
#define TWIN_BYTES 1024

struct Fatbin {
    FatbinParser *parse;
    const void *source;
    Module *module;
    Program *programs[MAX_DEVICES];
    const Program *first;
};

static LIST(Fatbin *) fatbins;
static LIST(Symbol *) symbols, variables; // the second are among the first

Program *program_of(const Symbol *symbol, int device) {
    Fatbin *fatbin = symbol->fatbin;
    Text error = {0};
    if (!fatbin->module)
        fatbin->module = fatbin->parse(fatbin->source, &error);
    if (fatbin->module && !fatbin->programs[device])
        fatbin->programs[device] =
            program_load(fatbin->module, device, fatbin->first, &error);
    if (!fatbin->programs[device])
        cannot_simulate(host_spot(call_trace()),
                        "cannot load the code for %s: %s",
                        plain_name(symbol->name), error.chars);
    if (!fatbin->first)
        fatbin->first = fatbin->programs[device];
    return fatbin->programs[device];
}

void reset_modules(int device) {
    EACH (fatbin, fatbins)
        if ((*fatbin)->programs[device])
            program_reset((*fatbin)->programs[device]);
}

// A managed variable is known by its one address, and the rest by their twins
// on the host.
static Symbol *symbol_at(ConstPointer host) {
    EACH (entry, symbols) {
        Symbol *symbol = *entry;
        if (symbol->host == host || (host && symbol->managed == host))
            return symbol;
    }
    return NULL;
}

// A program that holds only PTX meets ptxas in the driver, as it is loaded.
static cudaError_t check_static_shared(const Symbol *symbol,
                                       const Kernel *kernel) {
    if (kernel->shared_bytes <= properties()->sharedMemPerBlock)
        return cudaSuccess;
    return fail(cudaErrorInvalidPtx,
                "%s uses too much shared data: it declares %ju bytes, and may "
                "declare 48 KB; use smaller tiles, or an extern __shared__ "
                "array",
                plain_name(symbol->name), kernel->shared_bytes);
}

cudaError_t find_kernel(ConstPointer host, Symbol **symbol,
                        const Kernel **kernel) {
    Symbol *found = *symbol = symbol_at(host);
    Program *program = found ? program_of(found, current_device) : NULL;
    if (program && !found->function)
        EACH (function, program->module->functions)
            if ((*function)->is_kernel && (*function)->is_defined &&
                same((*function)->name, found->name))
                found->function = *function;
    if (!program || !found->function) {
        fail(cudaErrorInvalidDeviceFunction,
             "that is not a __global__ function");
        return cudaErrorInvalidDeviceFunction;
    }
    *kernel = program_kernel(program, found->function);
    return check_static_shared(found, *kernel);
}

Allocation *home_of(const Symbol *symbol) {
    const Program *program = program_of(symbol, current_device);
    EACH (variable, program->module->variables)
        if ((*variable)->space != SHARED &&
            same((*variable)->name, symbol->name))
            return memory_at(program->addresses[(*variable)->index]);
    return NULL;
}

const Symbol *variable_around(uint64_t address) {
    EACH (variable, variables)
        if (address - (uint64_t)(*variable)->host < (*variable)->size)
            return *variable;
    return NULL;
}

static bool is_name_of_variable(ConstPointer host) {
    EACH (variable, variables) {
        const char *name = plain_name((*variable)->name);
        char text[400];
        uint64_t size = strlen(name) + 1;
        if (size <= sizeof text && peek_host((uint64_t)host, text, size) &&
            memcmp(text, name, size) == 0)
            return true;
    }
    return false;
}

static const char *advice_on_symbol(ConstPointer host) {
    uint64_t pointer;
    if (memory_at((uint64_t)host))
        return "; it is memory that CUDA allocated, which cudaMemcpy can copy";
    if (variable_around((uint64_t)host))
        return "; it is part of one, so pass the whole, and an offset in bytes";
    if (is_name_of_variable(host))
        return "; pass the variable itself, with no quotes";
    if (peek_host((uint64_t)host, &pointer, sizeof pointer) &&
        variable_around(pointer))
        return "; it is a pointer to one, so pass the variable itself, with no "
               "&";
    if (pointed_to_from((uint64_t)host))
        return "; it is a pointer to memory that CUDA allocated, which "
               "cudaMemcpy can copy";
    return "";
}

cudaError_t find_variable(ConstPointer host, Allocation **home) {
    const Symbol *symbol = symbol_at(host);
    *home = symbol ? home_of(symbol) : NULL;
    if (*home)
        return cudaSuccess;
    fail(cudaErrorInvalidSymbol,
         "that is not a __device__ or __constant__ variable%s",
         advice_on_symbol(host));
    return cudaErrorInvalidSymbol;
}

// The host may use a twin as its own copy, if it also sends that to the device.
void trust_host_twin(ConstPointer host) {
    Symbol *symbol = (Symbol *)variable_around((uint64_t)host);
    if (symbol) {
        free(symbol->as_seen);
        symbol->as_seen = NULL;
    }
}

static void report_assignment(const Symbol *symbol, const Allocation *home) {
    Spot launch = host_spot(call_trace()),
         assignment =
             host_reference((uint64_t)symbol->host, symbol->size, "Symbol");
    report(ERROR, assignment.file ? assignment : launch,
           "device variable on the host: the CPU has assigned to %s, which "
           "changes only a copy that kernels never see",
           region_words(&home->region));
    if (assignment.file)
        note(launch, "it has not reached the GPU by this launch");
    advise("send the new value with cudaMemcpyToSymbol");
}

void check_host_twins(void) {
    EACH (entry, variables) {
        const Symbol *symbol = *entry;
        uint64_t size = smaller(symbol->size, TWIN_BYTES);
        if (!symbol->as_seen)
            continue;
        const void *twin = host_source((uint64_t)symbol->host, size);
        if (memcmp(twin, symbol->as_seen, size) == 0)
            continue;
        const Allocation *home = home_of(symbol);
        if (home && memcmp(twin, home->region.data, size) != 0)
            report_assignment(symbol, home);
        trust_host_twin(symbol->host);
    }
}

Fatbin *fatbin_of(Module *module) {
    Fatbin *fatbin = allocate(sizeof *fatbin);
    fatbin->module = module;
    return fatbin;
}

void free_variables(const Fatbin *fatbin) {
    for (int device = 0; device < device_count; device++)
        if (fatbin->programs[device])
            program_free_variables(fatbin->programs[device]);
}

Symbol *add_symbol(Fatbin *fatbin, ConstPointer host, const char *name) {
    Symbol *symbol = *PUSH(symbols) = allocate(sizeof(Symbol));
    *symbol = (Symbol){.fatbin = fatbin, .host = host, .name = name};
    return symbol;
}

Fatbin *add_fatbin(FatbinParser *parse, const void *source) {
    Fatbin *fatbin = *PUSH(fatbins) = allocate(sizeof(Fatbin));
    *fatbin = (Fatbin){.parse = parse, .source = source};
    return fatbin;
}

void add_variable(Fatbin *fatbin, ConstPointer host, const char *name,
                  uint64_t size) {
    Symbol *symbol = *PUSH(variables) = add_symbol(fatbin, host, name);
    symbol->size = size;
    size = smaller(size, TWIN_BYTES);
    if (mode == MODE_CHECK)
        symbol->as_seen =
            memcpy(allocate(size), host_source((uint64_t)host, size), size);
}

ConstPointer managed_address(Symbol *symbol) {
    const Allocation *home = home_of(symbol);
    return symbol->managed = (ConstPointer)(home ? home->region.base : 0);
}

cudaError_t cudaGetSymbolAddress(Pointer *address, ConstPointer symbol) {
    ENTER_DEVICE();
    NEED(address);
    Allocation *home;
    TRY(find_variable(symbol, &home));
    *address = (Pointer)home->region.base;
    return cudaSuccess;
}

cudaError_t cudaGetSymbolSize(uint64_t *size, ConstPointer symbol) {
    ENTER_DEVICE();
    NEED(size);
    Allocation *home;
    TRY(find_variable(symbol, &home));
    *size = home->region.size;
    return cudaSuccess;
}
