#include "search/replay_paths.h"

#include "base/files.h"
#include "base/text.h"
#include "machine/launch_json.h"
#include "machine/module_flags.h"

#include <unistd.h>

static Strings kept;
static VECTOR(Strings) kept_lists;

static const char *keep(char *text) {
    VECTOR_PUSH(kept, text);
    return text;
}

const char *path_below(const char *folder, const char *path) {
    if (!text_starts_with(path, folder)) return NULL;
    const char *rest = path + strlen(folder);
    return *rest == '/' ? rest + 1 : !*rest || text_ends_with(folder, "/") ? rest : NULL;
}

static const char *changed_list(const char *list, PathChange *change) {
    if (!list || !*list) return list;
    Strings paths = {0}, changed = {0};
    path_list_split(list, &paths);
    VECTOR_EACH (path, paths) VECTOR_PUSH(changed, change(*path));
    char *text = text_join(&changed, ":");
    strings_free(&paths);
    strings_free(&changed);
    return keep(text);
}

static const char *changed_agent(const char *agent, PathChange *change) {
    const char *jar = keep(format_text("%.*s", (int)strcspn(agent, "="), agent));
    return keep(format_text("%s%s", keep(change(jar)), agent + strlen(jar)));
}

// Where the paths of a module flag begin, or NULL if it has none.
static const char *paths_in(const char *flag) {
    const char *equals = strchr(flag, '=');
    if (text_starts_with(flag, "--patch-module="))
        equals = strchr(equals + 1, '=');
    else if (!text_starts_with(flag, "--module-path="))
        return NULL;
    return equals ? equals + 1 : NULL;
}

static const char *changed_flag(const char *flag, PathChange *change) {
    const char *paths = paths_in(flag);
    return paths ? keep(format_text("%.*s%s", (int)(paths - flag), flag, changed_list(paths, change))) : flag;
}

static Strings changed_each(Strings texts, const char *(*changed)(const char *, PathChange *), PathChange *change) {
    Strings list = {0};
    VECTOR_EACH (text, texts) VECTOR_PUSH(list, changed(*text, change));
    VECTOR_PUSH(kept_lists, list);
    return list;
}

void launch_change_paths(Launch *launch, PathChange *change) {
    launch->class_path = changed_list(launch->class_path, change);
    launch->source_path = changed_list(launch->source_path, change);
    launch->source_libraries = changed_list(launch->source_libraries, change);
    if (launch->source_file) launch->source_file = keep(change(launch->source_file));
    launch->agents = changed_each(launch->agents, changed_agent, change);
    launch->modules = changed_each(launch->modules, changed_flag, change);
}

static Places here;

static bool holds(const char *folder, const char *name) {
    char *path = path_join(folder, name);
    bool exists = access(path, F_OK) == 0;
    free(path);
    return exists;
}

// The nearest folder under version control; else the top of a build with several modules; else the directory itself.
static const char *checkout_of(const char *directory) {
    const char *top = directory;
    for (const char *folder = directory; strcmp(folder, "/") != 0; folder = keep(path_parent(folder))) {
        if (here.home && strcmp(folder, here.home) == 0) break;
        if (holds(folder, ".git") || holds(folder, ".hg")) return folder;
        if (holds(folder, "pom.xml") || holds(folder, "settings.gradle") || holds(folder, "settings.gradle.kts"))
            top = folder;
    }
    return top;
}

static char *relative_to_directory(const char *path) {
    const char *folder = here.directory, *ups = "";
    for (; !path_below(folder, path); folder = keep(path_parent(folder))) ups = keep(format_text("../%s", ups));
    const char *rest = path_below(folder, path);
    return format_text("%s%s", !*ups && (!*rest || *rest == '~') ? "./" : ups, rest);
}

// A run in "/" or in the home folder has the machine's own jars below it, and they do not move with the program.
static bool is_in_checkout(const char *path) {
    const char *in_home = here.home ? path_below(here.home, path) : NULL;
    if (in_home && *in_home == '.' && path_below(here.checkout, here.home)) return false;
    return strcmp(here.checkout, "/") != 0 && path_below(here.checkout, path);
}

static char *portable(const char *path) {
    if (*path != '/') return format_text("%s%s", *path == '~' ? "./" : "", path);
    const char *real = keep(path_absolute(path));
    if (is_in_checkout(path) || is_in_checkout(real)) return relative_to_directory(is_in_checkout(path) ? path : real);
    const char *in_home = here.home ? path_below(here.home, path) : NULL;
    if (here.home && !in_home) in_home = path_below(here.home, real);
    return in_home ? format_text("~/%s", in_home) : format_text("%s", path);
}

// The launch has the module flags with absolute paths, and also as they were typed.
static const char *as_typed(const Launch *launch, const char *flag) {
    VECTOR_EACH (typed, launch->jvm_flags)
        if (paths_in(*typed) && strcmp(changed_flag(*typed, path_absolute), flag) == 0) return *typed;
    return flag;
}

static const char *landmark_of(const Launch *launch) {
    if (launch->source_file && !strchr("/~", *keep(portable(launch->source_file)))) return VECTOR_LAST(kept);
    char *name = format_text("%s", launch->main_class);
    text_replace(name, '.', '/');
    Strings entries = {0};
    const char *landmark = NULL, *search_path = launch_search_path(launch);
    if (*search_path) path_list_split(search_path, &entries);
    VECTOR_EACH (entry, entries) {
        const char *path = keep(portable(*entry));
        if (strchr("/~", *path)) continue;
        const char *class_file = keep(format_text("%s/%s.class", path, name));
        if (text_ends_with(path, "/*")) path = keep(path_parent(path));
        if (!landmark && strcmp(path, ".") != 0 && access(path, F_OK) == 0) landmark = path;
        if (!is_file(class_file)) continue;
        landmark = class_file;
        break;
    }
    strings_free(&entries);
    free(name);
    return landmark;
}

json_t *replay_paths_json(const Launch *given, const char *out) {
    size_t texts_before = kept.count, lists_before = kept_lists.count;
    const char *home = getenv("HOME");
    here = (Places){.directory = keep(path_absolute("."))};
    if (home && home[0] == '/' && home[1]) here.home = keep(path_absolute(home));
    here.checkout = checkout_of(here.directory);
    Launch launch = *given;
    if (!launch.class_path) launch.class_path = ".";
    // The first entry of a source's class path is in this machine's cache.
    if (launch.source_file)
        launch.class_path = strchr(launch.class_path, ':') ? strchr(launch.class_path, ':') + 1 : "";
    json_t *places = json_pack("{so so so so so}", "directory", bytes_to_json(here.directory), "checkout",
                               bytes_to_json(here.checkout), "home", bytes_to_json(here.home), "out",
                               bytes_to_json(keep(portable(out))), "landmark", bytes_to_json(landmark_of(&launch)));
    launch.modules = (Strings){0};
    VECTOR_EACH (flag, given->modules) VECTOR_PUSH(launch.modules, as_typed(given, *flag));
    VECTOR_PUSH(kept_lists, launch.modules);
    launch_change_paths(&launch, portable);
    json_t *members = json_pack("{so so}", "launch", launch_to_json_as_given(&launch), "places", places);
    while (kept.count > texts_before) free((void *)VECTOR_POP(kept));
    while (kept_lists.count > lists_before) free((void *)VECTOR_POP(kept_lists).items);
    return members;
}

bool places_from_json(const json_t *json, Places *places) {
    *places = (Places){.directory = bytes_from_json(json_object_get(json, "directory")),
                       .checkout = bytes_from_json(json_object_get(json, "checkout")),
                       .home = bytes_from_json(json_object_get(json, "home")),
                       .out = bytes_from_json(json_object_get(json, "out")),
                       .landmark = bytes_from_json(json_object_get(json, "landmark"))};
    return !json || (places->directory && places->checkout && places->out && *places->checkout == '/' &&
                     path_below(places->checkout, places->directory));
}
