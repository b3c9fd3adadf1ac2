// The only caller of MPI. The library is loaded on demand, so cupper runs without it.
#include "cluster/transport.h"

MpiJob mpi_job;

#ifdef CUPPER_HAVE_MPI

#include "check/common/board.h"

#include <dlfcn.h>
#include <limits.h>
#include <mpi.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define LIBRARY "libmpi.so.40"
enum { REST_NANOSECONDS = 100000, EXIT_INCOMPLETE_RUN = 3 };

// clang-format off
#define MPI_FUNCTIONS(X) \
    X(Init) X(Finalize) X(Comm_rank) X(Comm_size) X(Comm_set_errhandler) X(Error_string) \
    X(Issend) X(Iprobe) X(Get_count) X(Recv) X(Test) X(Testsome) X(Ibarrier)
// clang-format on

#define MPI_MEMBER(name) __typeof__ (&MPI_##name)(name);
static struct {
    MPI_FUNCTIONS(MPI_MEMBER)
    // Open MPI's constants are the addresses of its variables.
    MPI_Comm world;
    MPI_Datatype byte;
    MPI_Errhandler errors_return;
} mpi;

// MPI owns the bytes until every send of them is complete.
typedef struct {
    unsigned users;
    int size;
    uint8_t bytes[];
} Parcel;

typedef struct {
    Parcel *parcel; // NULL once it has been received
    unsigned to;
} Send;

static VECTOR(Send) sends;
static VECTOR(MPI_Request) requests; // one for each send
static uint64_t *backlogs;

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

// Open MPI does not free all that it allocates, and unloads the code that a suppression would have to name.
int __lsan_is_turned_off(void) { return backlogs != NULL; }
#endif

bool transport_open(Error *error) {
    // Global, as its components are libraries that expect its symbols.
    void *library = dlopen(LIBRARY, RTLD_LAZY | RTLD_GLOBAL);
    if (!library) return error_set(error, "cannot load Open MPI (Debian's package openmpi-bin): %s", dlerror());
    mpi.world = dlsym(library, "ompi_mpi_comm_world");
    mpi.byte = dlsym(library, "ompi_mpi_byte");
    mpi.errors_return = dlsym(library, "ompi_mpi_errors_return");
    bool is_complete = mpi.world && mpi.byte && mpi.errors_return;
#define MPI_LOAD(name) is_complete &= (*(void **)&mpi.name = dlsym(library, "MPI_" #name)) != NULL;
    MPI_FUNCTIONS(MPI_LOAD)
    return is_complete || error_set(error, LIBRARY " is not Open MPI's library");
}

static _Noreturn void give_up(const char *cause) {
    if (board)
        board_note_incomplete("MPI failed on rank %u: %s", mpi_job.own, cause);
    else
        (void)fprintf(stderr, "cupper: incomplete: MPI failed on rank %u: %s\n", mpi_job.own, cause);
    (void)fflush(NULL);
    _exit(EXIT_INCOMPLETE_RUN);
}

static void require(int code) {
    if (code == MPI_SUCCESS) return;
    char text[MPI_MAX_ERROR_STRING] = "";
    mpi.Error_string(code, text, &(int){0});
    give_up(text);
}

void transport_join(void) {
    int rank = 0, size = 0;
    require(mpi.Init(NULL, NULL));
    require(mpi.Comm_set_errhandler(mpi.world, mpi.errors_return));
    require(mpi.Comm_rank(mpi.world, &rank));
    require(mpi.Comm_size(mpi.world, &size));
    if ((unsigned)rank != mpi_job.own || (unsigned)size != mpi_job.count)
        give_up("it is not in the job that started it");
    backlogs = allocate(mpi_job.count * sizeof *backlogs);
}

static Parcel *wrap(Packed content) {
    if (content.size > INT_MAX) give_up("a message is larger than 2 GiB");
    Parcel *parcel = allocate(sizeof *parcel + content.size);
    *parcel = (Parcel){1, (int)content.size};
    unpack(&content, parcel->bytes, content.size);
    return parcel;
}

static void release(Parcel *parcel) {
    if (!--parcel->users) free(parcel);
}

static void forget_complete_sends(void) {
    static VECTOR(int) complete;
    if (!sends.count) return;
    int count = 0;
    VECTOR_RESERVE(complete, sends.count);
    require(mpi.Testsome((int)requests.count, requests.items, &count, complete.items, MPI_STATUSES_IGNORE));
    for (int i = 0; i < count; i++) {
        Send *send = &sends.items[complete.items[i]];
        backlogs[send->to] -= (uint64_t)send->parcel->size;
        release(send->parcel);
        send->parcel = NULL;
    }
    size_t kept = 0;
    for (size_t i = 0; i < sends.count; i++) {
        if (!sends.items[i].parcel) continue;
        sends.items[kept] = sends.items[i];
        requests.items[kept++] = requests.items[i];
    }
    sends.count = requests.count = kept;
}

// Synchronous, so that a complete send has been taken up, and nothing piles up unseen at a slow rank.
static void post(unsigned to, int kind, Parcel *parcel) {
    MPI_Request request = NULL;
    require(mpi.Issend(parcel->bytes, parcel->size, mpi.byte, (int)to, kind, mpi.world, &request));
    VECTOR_PUSH(requests, request);
    VECTOR_PUSH(sends, (Send){parcel, to});
    parcel->users++;
    backlogs[to] += (uint64_t)parcel->size;
}

void transport_send(unsigned to, int kind, Packed content) {
    forget_complete_sends();
    Parcel *parcel = wrap(content);
    post(to, kind, parcel);
    release(parcel);
}

void transport_send_to_all(int kind, Packed content, uint64_t backlog) {
    forget_complete_sends();
    Parcel *parcel = wrap(content);
    for (unsigned to = 0; to < mpi_job.count; to++) {
        if (to != mpi_job.own && backlogs[to] <= backlog) post(to, kind, parcel);
    }
    release(parcel);
}

bool transport_receive(Message *message) {
    static Bytes buffer;
    MPI_Status status;
    int has_arrived = 0, size = 0;
    require(mpi.Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, mpi.world, &has_arrived, &status));
    if (!has_arrived) return false;
    require(mpi.Get_count(&status, mpi.byte, &size));
    VECTOR_RESERVE(buffer, (size_t)size);
    require(mpi.Recv(buffer.items, size, mpi.byte, status.MPI_SOURCE, status.MPI_TAG, mpi.world, MPI_STATUS_IGNORE));
    *message = (Message){(unsigned)status.MPI_SOURCE, status.MPI_TAG, {buffer.items, (size_t)size}};
    return true;
}

void transport_rest(void) { nanosleep(&(struct timespec){0, REST_NANOSECONDS}, NULL); }

void transport_await_backlog(uint64_t backlog) {
    for (unsigned to = 0; to < mpi_job.count; to++) {
        for (; backlogs[to] > backlog; forget_complete_sends()) transport_rest();
    }
}

static void discard_messages(void) {
    if (!transport_receive(&(Message){0})) transport_rest();
}

// MPI_Finalize needs every message received. A rank enters the barrier once its own are, and receives until all have.
void transport_leave(void) {
    MPI_Request barrier = NULL;
    for (; sends.count; forget_complete_sends()) discard_messages();
    require(mpi.Ibarrier(mpi.world, &barrier));
    for (int is_passed = 0; !is_passed; require(mpi.Test(&barrier, &is_passed, MPI_STATUS_IGNORE))) discard_messages();
    require(mpi.Finalize());
}

#else

bool transport_open(Error *error) {
    return error_set(error, "this cupper was built without MPI; install libopenmpi-dev and build it again");
}

// Nothing calls these once opening has failed.
#pragma GCC diagnostic ignored "-Wunused-parameter"
void transport_join(void) { abort(); }
void transport_leave(void) { abort(); }
void transport_send(unsigned to, int kind, Packed content) { abort(); }
void transport_send_to_all(int kind, Packed content, uint64_t backlog) { abort(); }
bool transport_receive(Message *message) { abort(); }
void transport_await_backlog(uint64_t backlog) { abort(); }
void transport_rest(void) { abort(); }

#endif
