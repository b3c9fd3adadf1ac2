// Finds the folder where cupper keeps what it can rebuild: boot images and compiled sources.
#pragma once

#include "base/error.h"

// $XDG_CACHE_HOME/cupper, else ~/.cache/cupper, created on demand. The caller frees it. NULL gives the reason.
char *cache_folder(Error *error);

// The same, but where that cannot be written, as for a container's user, a folder of the user's own in $TMPDIR.
char *cache_folder_or_temporary(Error *error);
