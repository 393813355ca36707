// When objects are made, copied and destroyed. A capital letter is a
// construction, a small one a destruction, + a copy and = an assignment.
#include "check.h"

static char events[200];
static void record(char event) {
    events[strlen(events)] = event;
}
static bool saw(const char *expected) {
    bool is_same = !strcmp(events, expected);
    if (!is_same)
        printf("%s, not %s\n", events, expected);
    memset(events, 0, sizeof events);
    return is_same;
}

struct Noisy {
    char name;
    Noisy(char name = 'N') : name(name) {
        record(name);
    }
    Noisy(const Noisy &other) : name(other.name) {
        record('+');
    }
    Noisy &operator=(const Noisy &other) {
        name = other.name;
        record('=');
        return *this;
    }
    ~Noisy() {
        record(name - 'A' + 'a');
    }
    int one() const {
        return 1;
    }
};
struct Pair {
    Noisy first, second;
    Pair() : second('B'), first('A') {
        record('P');
    }
    ~Pair() {
        record('p');
    }
};
struct Row {
    Noisy cells[2];
};

Noisy make(char name) {
    return Noisy(name);
}
Noisy named() {
    Noisy result('R');
    Noisy other('O');
    return result;
}
Noisy either(bool first) {
    return first ? make('A') : Noisy('B');
}
int take(Noisy copy) {
    return copy.one();
}
int early(int n) {
    Noisy a('A');
    for (int i = 0;; i++) {
        Noisy b('B');
        if (i == 0)
            continue;
        if (n == 0)
            break;
        if (n == 1)
            return (int)strlen(events);
        Noisy c('C');
        goto out;
    }
    record('.');
out:
    return 0;
}

static void scopes() {
    early(0);
    CHECK(saw("ABbBb.a"));
    CHECK(early(1) == 4 && saw("ABbBba"));
    early(2);
    CHECK(saw("ABbBCcba"));
    {
        Pair pair;
        Noisy many[3] = {'X', 'Y'};
    }
    CHECK(saw("ABPXYNnyxpba"));
    {
        Noisy sized[strlen(events) + 2];
    }
    CHECK(saw("NNnn"));
    {
        Row row, copy = row;
        row = copy;
    }
    CHECK(saw("NN++==nnnn"));
}

static void temporaries() {
    {
        Noisy a = make('A'), b = a;
        take(a);
        take('C');
    }
    CHECK(saw("A++aCcaa"));
    {
        Noisy kept = named();
        record('.');
    }
    CHECK(saw("ROo.r"));
    int sum = Noisy('A').one() && (Noisy('B').one() || Noisy('C').one());
    CHECK(sum == 1 && saw("ABba"));
    {
        const Noisy &kept = either(false);
        record('.');
        kept.one();
    }
    CHECK(saw("B.b"));
    {
        const char &name = make('M').name;
        record(name);
    }
    CHECK(saw("MMm"));
    {
        struct {
            const Noisy &held;
        } holder{static_cast<const Noisy &>(make('H'))};
        for (const Noisy &cell : Row().cells)
            record(cell.name == holder.held.name ? '!' : '.');
    }
    CHECK(saw("HNN..nnh"));
    make('L') = make('R');
    CHECK(saw("RL=rr"));
    for (int i = 0; i < Noisy('T').one(); i++)
        record('.');
    CHECK(saw("Tt.Tt"));
}

static void heap() {
    Noisy *one = new Noisy('A'), *several = new Noisy[3]{'X', 'Y'},
          *none = nullptr;
    delete one;
    delete[] several;
    delete none;
    CHECK(saw("AXYNanyx"));
    int n = 4, *zeros = new int[n](), *seven = new int(7),
        **rows = new int *[2];
    float (*grid)[3] = new float[n][3]{{1}, {2, 3}};
    rows[1] = seven;
    CHECK(zeros[3] == 0 && *rows[1] == 7 && grid[1][1] == 3 && grid[3][2] == 0);
    delete[] zeros;
    delete seven;
    delete[] rows;
    delete[] grid;
}

struct Buffer {
    int *data;
    __device__ Buffer(int size) : data(new int[size]) {
    }
    __device__ ~Buffer() {
        delete[] data;
    }
};
struct Adder {
    int *total;
    __device__ ~Adder() {
        atomicAdd(total, 1);
    }
};
__managed__ int total;

__global__ void count() {
    Adder adder{&total};
    if (threadIdx.x % 2)
        return;
    Buffer buffer(2);
    buffer.data[1] = 10;
    atomicAdd(&total, buffer.data[1]);
}

// It is destroyed last, after the static local, and prints the verdict.
struct Verdict {
    Verdict() {
        record('V');
    }
    ~Verdict() {
        CHECK(saw("Ss"));
        finish();
    }
} verdict;

int main() {
    CHECK(saw("V"));
    scopes();
    temporaries();
    heap();
    count<<<1, 4>>>();
    cudaDeviceSynchronize();
    CHECK(total == 24);
    for (int i = 0; i < 2; i++)
        static Noisy once('S');
}
