// The top level of a PTX file.
#include "ptx/parser.h"

// A declaration and the definition that follows it are one Function.
static Function *function_named(Parser *p, const char *name) {
    Operand known;
    if (look_up(p, name, 0, &known) && known.kind == FUNCTION)
        return known.function;
    Function *function = arena_take(&p->module->arena, sizeof *function);
    function->index = (unsigned)p->module->functions.count;
    *PUSH(p->module->functions) = function;
    unsigned scope = p->scope;
    p->scope = 0;
    declare(p, name, (Operand){.kind = FUNCTION, .function = function}, 0);
    p->scope = scope;
    return function;
}

static void parse_parameters(Parser *p, Function *function) {
    if (!skip_if(p, "(") || skip_if(p, ")"))
        return;
    do {
        Variable *parameter = parse_parameter(
            p, function->is_kernel ? KERNEL_PARAMETER : PARAMETER);
        *PUSH(function->parameters) = parameter;
    } while (skip_if(p, ","));
    expect(p, ")");
}

static void parse_tuning(Parser *p, Function *function) {
    while (p->kind == DIRECTIVE) {
        bool is_limit = looking_at(p, ".maxntid") || looking_at(p, ".reqntid");
        if (skip_if(p, ".pragma")) {
            skip_past(p, ";");
            continue;
        }
        advance(p);
        uint64_t product = 1;
        while (p->kind == NUMBER) {
            product *= expect_count(p, 1 << 20);
            skip_if(p, ",");
        }
        if (is_limit)
            function->max_threads = product;
    }
}

// The result comes before the name, so it is read into a stand-in.
static Function *parse_heading(Parser *p, bool is_kernel) {
    Function *heading = arena_take(&p->module->arena, sizeof *heading);
    p->function = heading;
    if (skip_if(p, "(")) {
        heading->result = parse_parameter(p, PARAMETER);
        expect(p, ")");
    }
    heading->name = expect_word(p);
    heading->is_kernel = is_kernel;
    Function *function = function_named(p, heading->name);
    if (function->is_defined) {
        refuse(p, "%.60s is declared after its definition", heading->name);
        return function;
    }
    heading->index = function->index;
    free((void *)function->parameters.items);
    *function = *heading;
    return p->function = function;
}

static void parse_function(Parser *p, bool is_kernel) {
    open_scope(p);
    p->parameter_top = 0;
    p->place = arena_take(&p->module->arena, sizeof(Place));
    Function *function = parse_heading(p, is_kernel);
    parse_parameters(p, function);
    parse_tuning(p, function);
    if (!skip_if(p, ";")) {
        expect(p, "{");
        parse_body(p, 0);
        function->is_defined = true;
        // Control may run off the end, and a label may stand there.
        *PUSH(function->statements) =
            (Statement){.name = "ret", .place = p->place};
    }
    close_scope(p);
    p->function = NULL;
}

static void parse_header(Parser *p) {
    expect(p, ".version");
    expect_number(p);
    expect(p, ".target");
    do {
        const char *word = expect_word(p);
        p->module->is_debug |= same(word, "debug");
        p->module->is_host |= same(word, "host");
        if (starts_with(word, "sm_"))
            p->module->target = (unsigned)strtoul(word + 3, NULL, 10);
    } while (skip_if(p, ","));
    expect(p, ".address_size");
    expect(p, "64");
}

// Debugging sections are most of a -G module, and hold no nested braces.
static void skip_section(Parser *p) {
    if (looking_at(p, ".debug_abbrev"))
        p->debug_abbrev = p->at;
    if (looking_at(p, ".debug_info"))
        p->debug_info = p->at;
    for (; *p->at && *p->at != '}'; p->at++)
        p->line += *p->at == '\n';
    skip_past(p, "}");
}

static void parse_item(Parser *p) {
    bool is_extern = skip_if(p, ".extern");
    while (skip_if(p, ".visible") || skip_if(p, ".weak") ||
           skip_if(p, ".common"))
        continue;
    if (skip_if(p, ".entry"))
        parse_function(p, true);
    else if (skip_if(p, ".func"))
        parse_function(p, false);
    else if (at_variable(p))
        parse_variables(p, is_extern);
    else if (skip_if(p, ".file"))
        parse_file(p);
    else if (skip_if(p, ".section"))
        skip_section(p);
    else if (skip_if(p, ".pragma"))
        skip_past(p, ";");
    else
        expect(p, "a declaration");
}

static bool parse_all(Parser *p) {
    advance(p);
    parse_header(p);
    declare_reserved_memory(p);
    while (p->kind != END)
        parse_item(p);
    if (p->is_refused)
        return false;
    resolve_pending(p);
    name_places(p);
    read_declarations(p);
    return true;
}

Module *module_parse(const char *ptx, Text *error) {
    Parser p = {.at = ptx, .line = 1, .error = error};
    p.module = allocate(sizeof(Module));
    bool is_sound = parse_all(&p);
    text_free(&p.token);
    free(p.names);
    free(p.parent_scopes.items);
    free(p.pending.items);
    free((void *)p.places.items);
    free(p.files.items);
    free(p.operands.items);
    free(p.initials.items);
    if (is_sound)
        return p.module;
    module_free(p.module);
    return NULL;
}

void module_free(Module *module) {
    EACH (function, module->functions) {
        free((void *)(*function)->parameters.items);
        free((*function)->statements.items);
        free((*function)->locals.items);
    }
    free((void *)module->functions.items);
    free((void *)module->variables.items);
    arena_free(&module->arena);
    free(module);
}
