// Finds the source lines that traces show.
#include "report/sources.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>

// Gradle's build/classes/java/main lies this far below the project; Maven's target/classes less far.
enum { PROJECT_DEPTH = 4 };

static const char *const SOURCE_FOLDERS[] = {"src/main/java", "src/test/java", "src"};

char *find_on_path(const char *folders, const char *name) {
    while (folders && *folders) {
        size_t length = strcspn(folders, ":");
        char *path = format_text("%.*s/%s", (int)length, folders, name);
        if (length && is_file(path)) return path;
        free(path);
        folders += length + (folders[length] != 0);
    }
    return NULL;
}

static void add_project(Strings *folders, const char *project) {
    for (size_t i = 0; i < COUNT_OF(SOURCE_FOLDERS); i++) {
        char *folder = path_join(project, SOURCE_FOLDERS[i]);
        if (is_folder(folder) && !strings_contain(folders, folder))
            VECTOR_PUSH(*folders, folder);
        else
            free(folder);
    }
}

static char *all_folders(const Sources *sources) {
    Strings folders = {0};
    Strings entries = {0};
    if (sources->path) text_split(sources->path, ":", &folders);
    if (sources->class_path) text_split(sources->class_path, ":", &entries);
    VECTOR_EACH (entry, entries) {
        char *folder = path_absolute(*entry);
        if (is_folder(folder)) VECTOR_PUSH(folders, format_text("%s", folder));
        for (int depth = 0; depth < PROJECT_DEPTH; depth++) {
            char *parent = path_parent(folder);
            free(folder);
            folder = parent;
            add_project(&folders, folder);
        }
        free(folder);
    }
    VECTOR_PUSH(folders, format_text("."));
    add_project(&folders, ".");
    char *joined = text_join(&folders, ":");
    strings_free(&entries);
    strings_free(&folders);
    return joined;
}

static void split_lines(SourceFile *file) {
    char *line = (char *)file->text.items;
    if (text_starts_with(line, "\xEF\xBB\xBF")) line += 3;
    while (*line) {
        char *end = line + strcspn(line, "\r\n");
        char *next = end + (text_starts_with(end, "\r\n") ? 2 : *end != 0);
        while (end > line && isspace((unsigned char)end[-1])) end--;
        *end = 0;
        VECTOR_PUSH(file->lines, line);
        line = next;
    }
}

static SourceFile *load(Sources *sources, char *name) {
    if (!sources->all_folders) sources->all_folders = all_folders(sources);
    SourceFile *file = allocate(sizeof *file);
    file->name = name;
    char *path = find_on_path(sources->all_folders, name);
    Error unreadable;
    if (path && file_read(path, SOURCE_LIMIT, &file->text, &unreadable)) split_lines(file);
    file->path = path;
    return file;
}

const SourceFile *source_of(Sources *sources, const Place *place) {
    // A class file may claim any name, and must not get a report to quote a file outside the source folders.
    if (place->in_jdk || !place->file || !place->class_name || strchr(place->file, '/')) return NULL;
    const char *last_dot = strrchr(place->class_name, '.');
    char *package = format_text("%.*s", last_dot ? (int)(last_dot - place->class_name + 1) : 0, place->class_name);
    text_replace(package, '.', '/');
    char *name = format_text("%s%s", package, place->file);
    free(package);
    uint64_t *position = map_slot(&sources->by_name, hash_text(name) | 1);
    if (*position) {
        free(name);
    } else {
        VECTOR_PUSH(sources->files, load(sources, name));
        *position = sources->files.count;
    }
    const SourceFile *file = sources->files.items[*position - 1];
    return file->lines.count ? file : NULL;
}

const char *source_line(Sources *sources, const Place *place) {
    const SourceFile *file = source_of(sources, place);
    if (!file || place->line < 1 || (size_t)place->line > file->lines.count) return NULL;
    const char *line = file->lines.items[place->line - 1];
    return line + strspn(line, " \t\f");
}

void sources_free(Sources *sources) {
    VECTOR_EACH (file, sources->files) {
        free((*file)->name);
        free((*file)->path);
        VECTOR_FREE((*file)->text);
        VECTOR_FREE((*file)->lines);
        free(*file);
    }
    VECTOR_FREE(sources->files);
    map_free(&sources->by_name);
    free(sources->all_folders);
    *sources = (Sources){0};
}
