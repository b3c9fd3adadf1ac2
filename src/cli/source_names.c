#include "cli/source_names.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"

#include <fts.h>
#include <sys/stat.h>

static bool can_be_package(const char *name) {
    while (letter_is_name_part(*name)) name++;
    return !*name;
}

static bool is_in_reach(const FTSENT *folder, const char *texts, const ClassPath *libraries) {
    if (folder->fts_level == 0) return true;
    return can_be_package(folder->fts_name) && (folder->fts_level > 1 || text_has_word(texts, folder->fts_name) ||
                                                (libraries && class_path_has_package(libraries, folder->fts_name)));
}

SourceNames source_names(const char *source_path, const char *texts, const ClassPath *libraries) {
    Strings roots = {0};
    text_split(source_path, ":", &roots);
    VECTOR_PUSH(roots, NULL);
    SourceNames names = {0};
    FTS *walk = fts_open((char *const *)roots.items, FTS_LOGICAL, NULL);
    if (!walk) fatal_out_of_memory("room to list the sources");
    for (FTSENT *item; (item = fts_read(walk));) {
        if (item->fts_info == FTS_D && !is_in_reach(item, texts, libraries)) fts_set(walk, item, FTS_SKIP);
        if (item->fts_info != FTS_F || !text_ends_with(item->fts_name, ".java")) continue;
        names.digest += hash_bytes(item->fts_path, item->fts_pathlen);
        int64_t change = nanoseconds_of_time(item->fts_statp->st_ctim);
        if (change > names.latest_change) names.latest_change = change;
    }
    fts_close(walk);
    strings_free(&roots);
    return names;
}
