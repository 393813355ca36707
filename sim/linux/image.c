// The running program's ELF file: its sections, variables and code.
#include "linux/linux.h"
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static int take_bias(struct dl_phdr_info *info, size_t size, void *bias) {
    (void)size;
    *(uint64_t *)bias = info->dlpi_addr;
    return 1; // the program comes first
}

uint64_t image_bias(void) {
    uint64_t bias = 0;
    dl_iterate_phdr(take_bias, &bias);
    return bias;
}

static Bytes whole_file(void) {
    static Bytes file;
    static bool is_tried;
    if (is_tried)
        return file;
    is_tried = true;
    struct stat about;
    int number = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
    if (number < 0)
        return file;
    const uint8_t *bytes =
        fstat(number, &about) == 0
            ? mmap(NULL, about.st_size, PROT_READ, MAP_PRIVATE, number, 0)
            : MAP_FAILED;
    close(number);
    if (bytes != MAP_FAILED)
        file = (Bytes){bytes, bytes + about.st_size};
    return file;
}

static const Elf64_Shdr *section_named(const char *name) {
    Bytes file = whole_file();
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)file.at;
    if (!header || header->e_shstrndx >= header->e_shnum ||
        header->e_shoff + header->e_shnum * sizeof(Elf64_Shdr) >
            (size_t)(file.end - file.at))
        return NULL;
    const Elf64_Shdr *all = (const Elf64_Shdr *)(file.at + header->e_shoff);
    const char *names =
        (const char *)file.at + all[header->e_shstrndx].sh_offset;
    for (const Elf64_Shdr *one = all; one < all + header->e_shnum; one++)
        if (same(names + one->sh_name, name) && one->sh_type != SHT_NOBITS &&
            !(one->sh_flags & SHF_COMPRESSED))
            return one;
    return NULL;
}

Bytes image_section(const char *name) {
    const Elf64_Shdr *section = section_named(name);
    if (!section)
        return (Bytes){0};
    const uint8_t *start = whole_file().at + section->sh_offset;
    return (Bytes){start, start + section->sh_size};
}

static LIST(HostObject) variables; // by address

static int by_base(const void *a, const void *b) {
    uint64_t x = ((const HostObject *)a)->base,
             y = ((const HostObject *)b)->base;
    return (x > y) - (x < y);
}

static void list_variables(void) {
    Bytes table = image_section(".symtab"), names = image_section(".strtab");
    uint64_t bias = image_bias();
    for (const Elf64_Sym *symbol = (const Elf64_Sym *)table.at;
         names.at && symbol < (const Elf64_Sym *)table.end; symbol++)
        if (ELF64_ST_TYPE(symbol->st_info) == STT_OBJECT && symbol->st_size)
            *PUSH(variables) =
                (HostObject){.kind = GLOBAL_VARIABLE,
                             .base = symbol->st_value + bias,
                             .size = symbol->st_size,
                             .name = (const char *)names.at + symbol->st_name};
    if (variables.count)
        qsort(variables.items, variables.count, sizeof(HostObject), by_base);
}

static int against_address(const void *address, const void *variable) {
    const HostObject *object = variable;
    uint64_t at = *(const uint64_t *)address;
    return at < object->base ? -1 : at - object->base >= object->size;
}

HostObject image_variable_at(uint64_t address) {
    static bool is_listed;
    if (!is_listed)
        list_variables();
    is_listed = true;
    const HostObject *found =
        variables.count ? bsearch(&address, variables.items, variables.count,
                                  sizeof(HostObject), against_address)
                        : NULL;
    return found ? *found : (HostObject){0};
}

#ifdef __x86_64__
// The address that an instruction names, if these bytes are its opcode, a ModRM
// byte that says "from the next instruction", and a displacement; otherwise 0.
static uint64_t named_address(const uint8_t *opcode) {
    int32_t displacement;
    memcpy(&displacement, opcode + 2, sizeof displacement);
    unsigned immediate = *opcode == 0xC7 || *opcode == 0x81   ? 4
                         : *opcode == 0xC6 || *opcode == 0x83 ? 1
                                                              : 0;
    return (opcode[1] & 0xC7) == 0x05
               ? (uintptr_t)opcode + 6 + immediate + displacement
               : 0;
}
#else
#define named_address(opcode) 0
#endif

void *image_reference(uint64_t base, uint64_t size, unsigned n) {
    const Elf64_Shdr *text = section_named(".text");
    if (!text)
        return NULL;
    uint8_t *code = (uint8_t *)(text->sh_addr + image_bias());
    for (size_t at = 0; at + 6 <= text->sh_size; at++)
        if (named_address(code + at) - base < size && n-- == 0)
            return code + at;
    return NULL;
}
