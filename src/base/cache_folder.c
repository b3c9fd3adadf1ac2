// Finds the folder where cupper keeps what it can rebuild.
#include "base/cache_folder.h"

#include "base/fatal.h"
#include "base/files.h"

#include <stdlib.h>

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
