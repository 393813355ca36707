#include "report.h"
#include "../flow.h"
#include "../output/files.h"
#include "../output/vtk.h"
#include "../physics.h"
#include "../output/poses.h"
#include "bodies.h"
#include "clock.h"
#include "room.h"
#include <stdio.h>
#include <unistd.h>

// The density varies as the square of the Mach number: by 4% at this one.
#define HIGHEST_MACH 0.2

static const char *duration(double seconds) {
    static char text[40];
    if (seconds < 100)
        snprintf(text, sizeof text, "%.1f s", seconds);
    else if (seconds < 6000)
        snprintf(text, sizeof text, "%.0f min", seconds / 60);
    else
        snprintf(text, sizeof text, "%.1f h", seconds / 3600);
    return text;
}

static double outputs_in(double end, double every) {
    return every > 0 ? ceil(end / every - 1e-9) + 1 : 0;
}

static void describe_needs(const struct run *r) {
    const struct simulation *s = &r->c.simulation;
    const struct schedule *when = &r->c.schedule;
    double longest = longest_step_of(&s->settings);
    double files = outputs_in(when->end, when->particles_every);
    printf("At least %.0f steps, of at most %.3g s, to reach %g s.\n",
           ceil(when->end / longest), longest, when->end);
    printf("Memory: %.1f MB", host_bytes(s, r->on_gpu) / 1e6);
    if (r->on_gpu)
        printf(", and %.1f MB on the GPU", flow_bytes(s) / 1e6);
    printf(".\nResults: %.0f files of particles (%.1f MB), %.0f pictures, "
           "%.0f rows of probes.\n",
           files, files * s->n * VTK_BYTES / 1e6,
           outputs_in(when->end, when->pictures_every),
           outputs_in(when->end, when->probes_every));
    if (files * s->forcing.rigid_count > 0)
        printf("The bodies' surfaces take %.0f more files.\n",
               files * s->forcing.rigid_count);
    if (s->forcing.opening_count > 0)
        puts("Memory and files grow if more particles come in than go out.");
}

// Each of these will run, and is seldom what was meant.
static void warn_of_slips(const struct sph_case *c) {
    const struct settings *s = &c->simulation.settings;
    bool is_endless = c->simulation.domain.periodic[2];
    double speed = is_endless ? 0 : sqrt(s->gravity * c->height);
    if (c->gives_wall_diffusion)
        note(
            "method.wall_diffusion is ignored, as the walls no longer need it");
    if (s->sound_speed < 5 * speed)
        note("fluid %.3g m high will be squashed by its own weight.\n"
             "Raise fluid.sound_speed to 10 sqrt(g H) = %.3g m/s, or more.",
             c->height, 10 * speed);
}

void describe_case(const struct run *r) {
    const struct simulation *s = &r->c.simulation;
    unsigned walls = 0;
    for (unsigned i = 0; i < s->n; i++)
        walls += s->particles[i].kind == WALL;
    printf("%u fluid and %u wall particles in %d-D, on the %s.\n", s->n - walls,
           walls, s->settings.dimensions, flow_name());
    describe_bodies(&r->c);
    describe_openings(&r->c);
    warn_of_slips(&r->c);
    if (r->options.check)
        describe_needs(r);
    else if (r->options.resume)
        printf("Resuming from step %llu, at %.6g s.\n", s->now.steps,
               s->now.time);
    fflush(stdout);
}

static double peak_mach(const struct simulation *s) {
    return s->now.fastest / s->settings.sound_speed;
}

// Ten times the peak speed, rounded up to two digits.
static double sound_speed_for(double fastest) {
    double unit = pow(10, floor(log10(fastest)));
    return unit * ceil(10 * fastest / unit);
}

// One drop of spray can set the peak, so this is advice and no verdict.
static const char *mach_advice(const struct simulation *s) {
    static char text[200];
    snprintf(text, sizeof text,
             "Above Mach %g the fluid is too compressible. Unless only spray "
             "was so fast,\nrun again with fluid.sound_speed = %g.",
             HIGHEST_MACH, sound_speed_for(s->now.fastest));
    return text;
}

// Each is said once. A run that is soon over leaves its speed to the summary.
static void warn_of_flow(const struct run *r, double spent) {
    static bool told_of_loss, told_of_speed;
    const struct simulation *s = &r->c.simulation;
    if (!told_of_loss && s->now.lost > 0 && r->first.lost == 0) {
        note("by %.3g s fluid had begun to leave the domain, and is lost",
             s->now.time);
        told_of_loss = true;
    }
    warn_of_strays(&r->c);
    if (!told_of_speed && peak_mach(s) > HIGHEST_MACH && spent > 5 &&
        s->now.time < r->c.schedule.end) {
        note("by %.3g s the flow had reached %.3g m/s, which is Mach %.2f.\n%s",
             s->now.time, s->now.fastest, peak_mach(s), mach_advice(s));
        told_of_speed = true;
    }
}

// A terminal has one line, rewritten. A log has a line now and then.
void show_progress(const struct run *r) {
    static double next; // seconds into the run
    const struct progress *now = &r->c.simulation.now;
    double spent = wall_clock() - r->began, end = r->c.schedule.end;
    warn_of_flow(r, spent);
    bool live = isatty(STDERR_FILENO);
    if (r->options.quiet || now->time >= end ||
        spent < fmax(next, live ? 0.25 : 5))
        return;
    next = spent + (live ? 0.25 : fmin(spent, 300));
    double left = spent * (end - now->time) / (now->time - r->first.time);
    show_line("%3.0f%%  %.4g of %g s, step %llu, %u lost, %s left",
              floor(100 * now->time / end), now->time, end, now->steps,
              now->lost, duration(left));
}

// Which of the tests in is_valid() a particle has failed.
static const char *failed_test(const struct settings *s, double speed,
                               real rho) {
    struct fluid f = make_fluid(s);
    if (isnan(speed) || isnan(rho))
        return "The speed or the density is not a number.";
    if (2 * REAL(fabs)(rho - f.rho0) < f.rho0)
        return "The speed has reached that of sound.";
    return speed < f.c ? "The density is out by half."
                       : "The speed has reached that of sound, and the density "
                         "is out by half.";
}

static const struct particle *blown_particle(const struct simulation *s) {
    for (const struct particle *p = s->particles; p < s->particles + s->n; p++)
        if (p->id + 1 == s->now.blown)
            return p;
    quit(BLOWN_UP, "the flow blew up in step %llu", s->now.steps);
}

void report_blow_up(const struct run *r) {
    const struct simulation *s = &r->c.simulation;
    const struct particle *p = blown_particle(s);
    if (rigid_of(s, p) != NONE) {
        blame_body(&r->c, p);
        return;
    }
    char y[32] = "";
    if (s->settings.dimensions == 3)
        snprintf(y, sizeof y, " y = %.4g,", p->x[1]);
    double speed = hypot(hypot(p->v[0], p->v[1]), p->v[2]);
    note("the flow blew up in step %llu, at %.4g s.\n"
         "Particle %u, at x = %.4g,%s z = %.4g, has a speed of %.4g m/s\n"
         "and a density of %.4g kg/m^3. Sound travels at %.4g m/s.\n%s\n"
         "Make fluid.sound_speed ten times the fastest flow, or more. If it "
         "is,\ntry a smaller method.cfl or more fluid.artificial_viscosity.",
         s->now.steps, s->now.time, p->id, p->x[0], y, p->x[2], speed, p->rho,
         s->settings.sound_speed, failed_test(&s->settings, speed, p->rho));
}

void summarise(const struct run *r, enum status status) {
    const struct simulation *s = &r->c.simulation;
    const struct progress *now = &s->now;
    unsigned long long steps = now->steps - r->first.steps;
    clear_line();
    printf("Reached %.4g s: %llu step%s in %s, %.4g ms a step, "
           "%u particle%s lost.\n",
           now->time, steps, plural((long long)steps),
           duration(wall_clock() - r->began),
           steps > 0 ? 1000 * r->stepping / (double)steps : 0, now->lost,
           plural(now->lost));
    printf("The peak speed was %.3g m/s, which is Mach %.2f.\n", now->fastest,
           peak_mach(s));
    if (peak_mach(s) > HIGHEST_MACH && status != BLOWN_UP)
        puts(mach_advice(s));
    if (status == INTERRUPTED)
        printf("Interrupted, and saved in %s. Go on with --resume.\n",
               results_folder);
    else if (status == FAILED)
        printf("Stopped early, and saved in %s.\n", results_folder);
    else if (status == BLOWN_UP)
        printf("See blow-up.vtp and blow-up.bmp in %s.\nThe last good "
               "checkpoint is kept, but a run with changed settings\nmust "
               "start again, with --overwrite.\n",
               results_folder);
    else
        printf("The results are in %s.\n", results_folder);
}
