#include "debug/child.h"

#include "base/process.h"
#include "base/vector.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/wait.h>

typedef struct {
    int descriptor;
    off_t offset;
} ReadPosition;

static VECTOR(ReadPosition) positions;

// A child shares them, and reads on: in the replay file, for one.
static void note_read_positions(void) {
    DIR *open_files = opendir("/proc/self/fd");
    if (!open_files) fatal("cannot list the open files: %m");
    positions.count = 0;
    for (const struct dirent *entry; (entry = readdir(open_files));) {
        int descriptor = (int)strtol(entry->d_name, NULL, 10);
        if (descriptor == dirfd(open_files) || (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY) continue;
        off_t offset = lseek(descriptor, 0, SEEK_CUR);
        if (offset >= 0) VECTOR_PUSH(positions, (ReadPosition){descriptor, offset});
    }
    closedir(open_files);
}

bool child_run(int *status) {
    (void)fflush(NULL);
    note_read_positions();
    pid_t child = fork_dependent();
    if (child < 0) fatal_out_of_memory("a process for the debugger");
    if (!child) return true;
    while (waitpid(child, status, 0) < 0 && errno == EINTR) continue;
    VECTOR_EACH (position, positions) lseek(position->descriptor, position->offset, SEEK_SET);
    return false;
}
