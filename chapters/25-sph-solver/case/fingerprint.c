// Field by field, since the padding in a struct may hold anything.
#include "fingerprint.h"
#include "../prescribed.h"
#include "mix.h"

#define MIX(hash, ...)                                                         \
    mix(hash, (const double[]){__VA_ARGS__},                                   \
        sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

// A table's rows are left to fingerprint_until.
static uint64_t mix_formulas(uint64_t hash, const struct forcing *g,
                             const struct formula *formulas, int count) {
    for (const struct formula *f = formulas; f < formulas + count; f++) {
        hash = MIX(hash, f->count);
        for (unsigned k = 0; k < f->count; k++) {
            struct instruction i = g->code[f->first + k];
            hash = MIX(hash, i.operation, i.number,
                       i.operation == OP_VARIABLE ? i.first : 0);
        }
    }
    return hash;
}

static uint64_t mix_rigids(uint64_t hash, const struct forcing *g) {
    for (unsigned i = 0; i < g->rigid_count; i++) {
        const struct rigid_body *b = &g->rigids[i];
        hash =
            MIX(mix(hash, b->origin, 3), b->is_floating, b->mass, b->friction);
        hash = mix_formulas(hash, g, b->motion, 6);
        hash = mix(mix(hash, g->poses[i].velocity, 3), g->poses[i].spin, 3);
        for (int k = 0; k < 3; k++)
            hash = MIX(mix(hash, b->inertia[k], 3), b->is_free[k],
                       b->is_free[3 + k]);
    }
    return hash;
}

static uint64_t mix_forcing(uint64_t hash, const struct forcing *g) {
    for (unsigned i = 0; i < g->zone_count; i++) {
        const struct damping_zone *z = &g->zones[i];
        hash = mix(mix(mix(hash, z->low, 3), z->high, 3), z->velocity, 3);
        hash = MIX(hash, z->axis, z->start, z->end, z->strength);
    }
    for (unsigned i = 0; i < g->opening_count; i++) {
        const struct opening *o = &g->openings[i];
        hash = mix(mix(hash, o->low, 3), o->high, 3);
        hash =
            MIX(hash, o->axis, o->inward, o->depth, o->body, o->gives_velocity);
        hash = mix_formulas(mix_formulas(hash, g, o->velocity, 3), g,
                            &o->pressure, 1);
    }
    if (g->accelerates)
        hash = mix_formulas(hash, g, g->acceleration, 3);
    return mix_rigids(hash, g);
}

static bool moves_by_table(const struct forcing *g) {
    for (unsigned i = 0; i < g->rigid_count; i++)
        for (int k = 0; k < 6; k++) {
            struct formula f = g->rigids[i].motion[k];
            for (unsigned j = f.first; j < f.first + f.count; j++)
                if (g->code[j].operation == OP_TABLE)
                    return true;
        }
    return false;
}

// What a case does not use adds nothing, so old checkpoints still match.
uint64_t fingerprint_of(const struct ini *ini,
                        const struct simulation *simulation) {
    const struct settings *s = &simulation->settings;
    const struct domain *d = &simulation->domain;
    const struct section *limits = find_section(ini, "domain");
    uint64_t hash =
        MIX(0, s->dimensions, s->spacing, s->smoothing, s->density,
            s->sound_speed, s->gravity, s->viscosity, s->artificial_viscosity,
            s->diffusion, s->is_confined, s->cfl, s->euler_every,
            d->periodic[0], d->periodic[1], d->periodic[2], simulation->n);
    hash = mix(hash, s->drive, 3);
    // More rows in a table may widen the default domain.
    bool is_fixed = !moves_by_table(&simulation->forcing);
    hash = mix(hash, d->low, is_fixed || given(limits, "low") ? 3 : 0);
    hash = mix(hash, d->high, is_fixed || given(limits, "high") ? 3 : 0);
    for (unsigned i = 0; i < simulation->n; i++) {
        const struct particle *p = &simulation->particles[i];
        hash = MIX(mix(hash, p->x, 3), p->kind, p->body, p->rho, p->v[0],
                   p->v[1], p->v[2]);
    }
    for (unsigned i = 0; i < simulation->body_count; i++) {
        const struct body *b = &simulation->bodies[i];
        hash = MIX(hash, b->is_free_slip);
        if (b->rigid != NONE)
            hash = MIX(hash, b->rigid + 1);
    }
    if (s->is_two_stage || s->shifting > 0)
        hash = MIX(hash, s->is_two_stage, s->shifting);
    return mix_forcing(hash, &simulation->forcing);
}

// The last step may have ended a little after the last row.
uint64_t fingerprint_until(const struct sph_case *c,
                           const struct progress *now) {
    const struct forcing *g = &c->simulation.forcing;
    uint64_t hash = c->fingerprint;
    for (unsigned i = 0; i < g->code_count; i++) {
        struct instruction table = g->code[i];
        for (unsigned j = 0; table.operation == OP_TABLE && j < table.count;
             j++) {
            struct knot k = g->knots[table.first + j];
            hash = MIX(hash, k.time, k.value);
            if (k.time >= now->time - now->dt)
                break;
        }
    }
    return hash;
}

bool motions_continue(const struct sph_case *c) {
    const struct simulation *s = &c->simulation;
    const struct forcing *g = &s->forcing;
    for (unsigned i = 0; i < g->rigid_count && moves_by_table(g); i++) {
        const struct rigid_body *b = &g->rigids[i];
        struct pose p = placed_at(g, b, s->now.time);
        double jump[6];
        rates_between(&g->poses[i], &p, 1, jump);
        double most =
            sqrt(dot(jump, jump)) + b->radius * sqrt(dot(jump + 3, jump + 3));
        if (!b->is_floating && most > s->settings.spacing / 20)
            return false;
    }
    return true;
}
