// nvcc -O3 -arch=sm_75 -use_fast_math
//     -Xcompiler=-march=native,-fopenmp,-fno-math-errno,-fno-trapping-math -o
//     sph sph.c run.c flow.c slab.c step.c alone.c cpu.c gpu.cu
//     case/assemblies.c case/bodies.c case/buffers.c case/case.c
//     case/cavities.c case/compile.c case/crossings.c case/csv.c case/damping.c
//     case/domain.c case/draw.c case/driving.c case/fingerprint.c
//     case/floating.c case/format1.c case/headings.c case/hydrostatics.c
//     case/ini.c case/joints.c case/keys.c case/layout.c case/model.c
//     case/motion.c case/mouths.c case/outputs.c case/refuse.c case/repair.c
//     case/rigids.c case/samples.c case/shapes.c case/sheets.c case/shells.c
//     case/sites.c case/solid.c case/spans.c case/spills.c case/start.c
//     case/stl.c case/supply.c case/surface.c case/sweep.c case/table.c
//     case/thin.c case/wavemaker.c case/weld.c output/canvas.c
//     output/checkpoint.c output/checkpoint1.c output/depth.c
//     output/elevation.c output/fields.c output/files.c output/folder.c
//     output/gauge.c output/picture.c output/poses.c output/probes.c
//     output/results.c output/samples.c output/section.c output/slices.c
//     output/surfaces.c output/vtk.c run/bodies.c run/inflow.c run/launcher.c
//     run/messages.c run/options.c run/report.c run/room.c run/spinning.c
//     -lgomp -lm
#include "flow.h"
#include "output/results.h"
#include "run.h"
#include "run/inflow.h"
#include "run/report.h"
#include "run/room.h"
#include <stdio.h>

static struct run r;

static bool wants_gpu(const struct options *o) {
    if (o->cpu)
        return false;
    const char *lack = lack_of_gpu();
    if (lack != NULL && o->gpu)
        quit(REFUSED, "--gpu was asked for, but no GPU answers: %s", lack);
    return lack == NULL;
}

static const char *lack_of_room_to_run(const struct simulation *s) {
    return lack_of_room(s, r.on_gpu);
}

int main(int argc, char **argv) {
    join_ranks(&argc, &argv);
    r.options = read_options(argc, argv);
    const struct options *o = &r.options;
    r.on_gpu = wants_gpu(o);
    flow_choose(r.on_gpu); // first, since it decides whether the case will fit
    r.c = read_case(o->path, o->change_count, o->changes, lack_of_room_to_run);
    schedule_probes(&r.c);
    if (!o->resume)
        check_inflow(&r);

    enum status status = DONE;
    if (o->check)
        describe_case(&r);
    else
        status = run_case(&r);
    free_case(&r.c);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == DONE)
        quit(FAILED, "cannot write to the standard output");
    return status;
}
