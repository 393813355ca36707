// cc -O3 -o voids voids.c -lm
// Usage: voids SPACING LEFT BOTTOM RIGHT TOP FILE.vtp...
// Finds the largest circle that holds no particle, of fluid or of wall, and has
// its centre in a box. For each of sph's 2-D particle files, it prints the
// time, the radius in spacings, and the centre. On the lattice the radius is
// 0.71, and where one particle is missing it is 1.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FINE = 8 };    // centres that are tried in one spacing
enum { LARGEST = 3 }; // radius that can be measured, in spacings

// For each centre, the square of the distance to the nearest particle so far.
// Lengths are counted in centres.
struct raster {
    double left, bottom, pitch;
    int width, height;
    float *nearest;
};

static void refuse(const char *name, const char *why) {
    fprintf(stderr, "%s: %s\n", name, why);
    exit(2);
}

static void add_particle(struct raster *r, const double position[3]) {
    double x = (position[0] - r->left) / r->pitch;
    double z = (position[2] - r->bottom) / r->pitch;
    int reach = LARGEST * FINE;
    int left = (int)fmax(x - reach, 0), bottom = (int)fmax(z - reach, 0);
    int right = (int)fmin(x + reach, r->width - 1);
    int top = (int)fmin(z + reach, r->height - 1);
    for (int j = bottom; j <= top; j++) {
        float *row = &r->nearest[(size_t)j * r->width];
        for (int i = left; i <= right; i++) {
            float across = (float)i - (float)x, up = (float)(j - z);
            float square = across * across + up * up;
            row[i] = square < row[i] ? square : row[i];
        }
    }
}

// The positions are the first of the binary arrays. Returns the file's time.
static double add_file(struct raster *r, const char *name) {
    FILE *file = fopen(name, "rb");
    if (file == NULL)
        refuse(name, "cannot be read");
    char line[256];
    double time = NAN, position[3];
    while (fgets(line, sizeof line, file) && !strstr(line, "<AppendedData"))
        if (strstr(line, "TimeValue") && strchr(line, '>'))
            time = strtod(strchr(line, '>') + 1, NULL);
    uint64_t bytes = 0;
    if (feof(file) || ferror(file) || getc(file) != '_' ||
        fread(&bytes, sizeof bytes, 1, file) != 1)
        refuse(name, "is not one of sph's particle files");
    uint64_t count = bytes / sizeof position;
    for (uint64_t i = 0; i < count; i++) {
        if (fread(position, sizeof position, 1, file) != 1)
            refuse(name, "is cut short");
        add_particle(r, position);
    }
    fclose(file);
    return time;
}

static void measure(struct raster *r, const char *name) {
    size_t count = (size_t)r->width * r->height, best = 0;
    for (size_t i = 0; i < count; i++)
        r->nearest[i] = LARGEST * FINE * LARGEST * FINE;
    double time = add_file(r, name);
    for (size_t i = 0; i < count; i++)
        if (r->nearest[i] > r->nearest[best])
            best = i;
    size_t row = best / r->width, column = best % r->width;
    printf("%.6g,%.3f,%.6g,%.6g\n", time, sqrtf(r->nearest[best]) / FINE,
           r->left + (double)column * r->pitch,
           r->bottom + (double)row * r->pitch);
}

int main(int argc, char **argv) {
    if (argc < 7)
        refuse("Usage", "voids SPACING LEFT BOTTOM RIGHT TOP FILE.vtp...");
    struct raster r = {.pitch = strtod(argv[1], NULL) / FINE,
                       .left = strtod(argv[2], NULL),
                       .bottom = strtod(argv[3], NULL)};
    double width = (strtod(argv[4], NULL) - r.left) / r.pitch + 1;
    double height = (strtod(argv[5], NULL) - r.bottom) / r.pitch + 1;
    if (!(width >= 1 && height >= 1 && width * height < 1e9))
        refuse("voids", "the box is inside out, or too large for the spacing");
    r.width = (int)width;
    r.height = (int)height;
    r.nearest = calloc((size_t)r.width * r.height, sizeof *r.nearest);
    if (r.nearest == NULL)
        refuse("voids", "out of memory");
    puts("time,radius,x,z");
    for (int i = 6; i < argc; i++)
        measure(&r, argv[i]);
    free(r.nearest);
    return 0;
}
