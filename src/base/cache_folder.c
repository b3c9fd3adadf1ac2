// Finds the folder where cupper keeps what it can rebuild.
#include "base/cache_folder.h"

#include "base/fatal.h"
#include "base/files.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

char *cache_folder(Error *error) {
    const char *root = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    char *folder = NULL;
    if (root && root[0] == '/') { // the XDG specification has relative paths ignored
        folder = format_text("%s/cupper", root);
    } else if (home && home[0]) {
        folder = format_text("%s/.cache/cupper", home);
    } else {
        error_set(error, "no cache folder: neither XDG_CACHE_HOME nor HOME is set");
        return NULL;
    }
    if (folder_create(folder, error)) return folder;
    free(folder);
    return NULL;
}

// Anybody can make a folder of that name first, and would then choose the classes that cupper runs.
static bool is_own_alone(const char *folder) {
    struct stat status;
    return lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           !(status.st_mode & (S_IRWXG | S_IRWXO));
}

char *cache_folder_or_temporary(Error *error) {
    char *folder = cache_folder(error);
    if (folder && access(folder, W_OK) == 0) return folder;
    free(folder);
    const char *root = getenv("TMPDIR");
    folder = format_text("%s/cupper-%u", root && root[0] == '/' ? root : "/tmp", (unsigned)geteuid());
    (void)mkdir(folder, S_IRWXU);
    if (is_own_alone(folder)) return folder;
    error_set(error, "no cache folder can be written, and %s is not a folder of yours alone; set XDG_CACHE_HOME",
              folder);
    free(folder);
    return NULL;
}
