// Finds the files of a JPF configuration, and loads them in JPF's order.
#include "base/files.h"
#include "base/text.h"
#include "jpf/config.h"

#include <string.h>

// The nearest file of this name in the folder or above it, or NULL.
static char *find_upwards(const char *start, const char *name) {
    char *folder = path_absolute(start);
    for (;;) {
        char *path = path_join(folder, name);
        char *parent = path_parent(folder);
        bool at_root = strcmp(parent, folder) == 0;
        free(folder);
        folder = parent;
        if (is_file(path)) {
            free(folder);
            return path;
        }
        free(path);
        if (at_root) break;
    }
    free(folder);
    return NULL;
}

static char *find_site(const Strings *words) {
    VECTOR_EACH (word, *words)
        if (text_starts_with(*word, "+site=")) return format_text("%s", *word + strlen("+site="));
    char *site = find_upwards(".", "site.properties");
    const char *home = getenv("HOME");
    if (site || !home) return site;
    char *folders[] = {format_text("%s/.jpf/site.properties", home), format_text("%s/jpf/site.properties", home)};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        if (!site && is_file(folders[i]))
            site = folders[i];
        else
            free(folders[i]);
    }
    return site;
}

static bool load_site(Config *config, const Strings *words, Error *error) {
    char *site = find_site(words);
    config->loading_ambient = true;
    bool valid = !site || !*site || config_load(config, site, error);
    config->loading_ambient = false;
    free(site);
    return valid;
}

// A project that is named again moves to the end, where it wins.
static void add_project(Strings *files, const char *folder) {
    char *file = find_upwards(folder, "jpf.properties");
    if (!file) return;
    size_t kept = 0;
    VECTOR_EACH (other, *files) {
        if (strcmp(*other, file) == 0)
            free((char *)*other);
        else
            files->items[kept++] = *other;
    }
    files->count = kept;
    VECTOR_PUSH(*files, file);
}

static bool load_projects(Config *config, Error *error) {
    Strings folders = {0};
    if (config_get(config, "jpf-core")) text_split(config_get(config, "jpf-core"), "", &folders);
    if (config_get(config, "extensions")) text_split(config_get(config, "extensions"), ",;", &folders);
    Strings files = {0};
    VECTOR_EACH (folder, folders)
        if (is_folder(*folder)) add_project(&files, *folder);
    add_project(&files, ".");
    bool valid = true;
    VECTOR_EACH (file, files) valid = valid && config_load(config, *file, error);
    strings_free(&files);
    strings_free(&folders);
    return valid;
}

bool config_load_layers(Config *config, const char *application, const Strings *words, Error *error) {
    if (!load_site(config, words, error) || !load_projects(config, error)) return false;
    if (application && !config_load(config, application, error)) return false;
    VECTOR_EACH (word, *words)
        if (**word == '+' && !config_assign_word(config, *word + 1, CONFIG_COMMAND_LINE, error)) return false;
    return true;
}
