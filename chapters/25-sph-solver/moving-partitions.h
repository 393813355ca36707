// Thin walls that move. The sums of partitions.h are made in the axes of the
// nearest plate, and then turned back. This is part of moving-walls.h.
#pragma once

struct plate_frame {
    int rigid;
    real nearest; // the square of the distance
    struct plates plates;
};

STAGE void note_plate(const struct slab *s, struct point a, struct point b,
                      unsigned other, struct plate_frame *frame) {
    real r2 = square_of(offset_between(a, b));
    if (flags_of(particle_at(s, other)) >= PLATE && r2 < frame->nearest)
        frame->nearest = r2, frame->rigid = s->wall_states[other].rigid;
}

STAGE struct plate_frame find_plates(const struct slab *s,
                                     const struct centre *c) {
    struct plate_frame frame = {NONE, 1, {{0}}};
    FOR_NEIGHBOURS(s, c, WALL, note_plate(s, a, b, other, &frame));
    const struct axes *m = axes_of(s, frame.rigid);
    FOR_NEIGHBOURS(s, c, WALL,
                   if (s->wall_states[other].rigid == frame.rigid)
                       add_plate(&s->fluid, a, seen_in(m, a, b),
                                 particle_at(s, other), &frame.plates));
    return frame;
}

// `f` has its rise in the frame's axes.
STAGE void add_moving_mirror(const struct slab *s, const struct fluid *f,
                             struct point a, struct point b, unsigned other,
                             const struct plate_frame *frame, bool general,
                             struct wall_sums *w) {
    struct wall_state state = s->wall_states[other];
    add_moving_contact(s, a, b, state, w);
    if (!is_counted(w, state))
        return;
    const struct axes *m = axes_of(s, frame->rigid);
    b.p = 0; // a partition has no pressure of its own
    if (state.is_floating)
        a.p = pressure_on_hull(f, a, seen_in(m, a, b), &w->sum);
    struct particle wall = *particle_at(s, other);
    wall.v[0] -= state.u, wall.v[1] -= state.v, wall.v[2] -= state.w;
    array_to_body(m, wall.v);
    if (state.rigid != frame->rigid) // its plates face some other way
        set_flags(&wall, 0);
    add_mirror(f, seen_in(m, a, relative_to(state, a)), seen_in(m, a, b), &wall,
               s->bodies, &frame->plates, general, &w->sum);
}

STAGE void sums_to_world(const struct axes *m, struct sums *sum) {
    struct offset r = {sum->u, sum->v, sum->w};
    r = to_world(m, r);
    sum->u = r.x, sum->v = r.y, sum->w = r.z;
}

STAGE struct rates rates_by_moving_partition(const struct slab *s,
                                             const struct centre *c,
                                             unsigned slot, bool general) {
    struct plate_frame frame = find_plates(s, c);
    const struct axes *m = axes_of(s, frame.rigid);
    struct fluid f = fluid_now(s);
    array_to_body(m, f.rise);
    general |= m != NULL; // since the rise may now be sideways
    struct sums sum = {0, 0, 0, 0, 0};
    FOR_NEIGHBOURS(s, c, FLUID,
                   add_visible(&f, seen_in(m, a, a), seen_in(m, a, b),
                               &frame.plates, general, &sum));
    sums_to_world(m, &sum);
    for (int only = EVERY_WALL; only != NO_MORE;) {
        struct wall_sums w = begin_wall_sums(only);
        FOR_NEIGHBOURS(
            s, c, WALL,
            add_moving_mirror(s, &f, a, b, other, &frame, general, &w));
        sums_to_world(m, &w.sum);
        add_spring(&f, w.touch, &w.sum);
        if (only == EVERY_WALL)
            add_sums(&sum, w.sum);
        else
            add_reaction(s, slot, w);
        only = w.next;
    }
    return finish_rates(&f, c->point, sum);
}
