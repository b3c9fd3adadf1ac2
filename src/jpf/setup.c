// Reads JPF's command line and files: the target, its arguments and its paths.
#include "jpf/setup.h"

#include "base/files.h"
#include "base/text.h"
#include "jpf/annotation.h"
#include "jpf/keys.h"

#include <stdio.h>

// Relative entries start at `project` when there is one. Otherwise they start at the working directory, as in JPF,
// and failing that beside the .jpf file.
static void add_paths(Strings *paths, const Entry *entry, const char *project, const char *home) {
    Strings pieces = {0};
    if (entry && entry->value) text_split(entry->value, ",;:", &pieces);
    VECTOR_EACH (piece, pieces) {
        text_replace((char *)*piece, '\\', '/');
        char *path = path_join(project ? project : ".", *piece);
        char *beside = path_join(home, *piece);
        char *stem = format_text("%.*s", (int)strcspn(path, "*"), path);
        bool exists = !*stem || is_folder(stem) || is_file(stem);
        if (!exists && (is_folder(beside) || is_file(beside))) {
            free(path);
            path = format_text("%s", beside);
        } else if (!exists && !project) {
            jpf_warn(entry, "names %s, which does not exist", path);
        }
        if (text_ends_with(path, "*.jar")) path[strlen(path) - strlen(".jar")] = 0;
        VECTOR_PUSH(*paths, path);
        free(stem);
        free(beside);
    }
    strings_free(&pieces);
}

// The key's own entries, then those of each PROJECT.key, the latest project first.
static char *collect_paths(Config *config, const char *key, const char *home) {
    Strings paths = {0};
    add_paths(&paths, config_entry(config, key), NULL, home);
    for (size_t i = config->entries.count; i-- > 0;) {
        Entry *entry = &config->entries.items[i];
        const char *dot = strrchr(entry->key, '.');
        if (!dot || strcmp(dot + 1, key) != 0) continue;
        char *project = text_trimmed(entry->key, (size_t)(dot - entry->key));
        const char *folder = config_get(config, project);
        entry->is_used = true;
        add_paths(&paths, entry, folder ? folder : ".", home);
        free(project);
    }
    char *joined = paths.count ? text_join(&paths, ":") : NULL;
    strings_free(&paths);
    return joined;
}

// A configured target beats a class on the command line, and its arguments beat the free ones.
static bool choose_target(const char *application, const char *named, Launch *launch, JpfSetup *setup, Error *error) {
    Config *config = &setup->config;
    setup->target = config_get(config, "target");
    if (setup->target && *setup->target && named) {
        VECTOR_PUSH(launch->arguments, named);
        memmove(launch->arguments.items + 1, launch->arguments.items, (launch->arguments.count - 1) * sizeof named);
        launch->arguments.items[0] = named;
    }
    if (!setup->target || !*setup->target) setup->target = named;
    if (!setup->target && application) return error_set(error, "%s sets no target", application);
    if (!setup->target) return error_set(error, "a .jpf file or a main class is needed; see `cupper check --help`");
    const char *arguments = config_get(config, "target.args");
    if (!arguments) arguments = config_get(config, "target_args");
    if (arguments) {
        launch->arguments.count = 0;
        text_split(arguments, ",;", &launch->arguments);
    }
    const char *entry = config_get(config, "target.entry");
    if (entry && *entry) launch->entry = text_trimmed(entry, strcspn(entry, "("));
    return true;
}

static int compare_texts(const void *one, const void *other) {
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

// A deleted list of topics or publishers must not fall back on its default, so it stays, empty.
void jpf_pass_settings(const JpfSetup *setup, Launch *launch) {
    VECTOR_EACH (entry, setup->config.entries)
        if (entry->value || text_starts_with(entry->key, "report."))
            VECTOR_PUSH(launch->settings, format_text("%s=%s", entry->key, entry->value ? entry->value : ""));
    if (launch->settings.count)
        qsort((void *)launch->settings.items, launch->settings.count, sizeof(char *), compare_texts);
    if (setup->shows_settings)
        VECTOR_EACH (setting, launch->settings) printf("%s\n", *setting);
}

// In a TestJPF test, test.KEY beats KEY, unless the test itself sets that.
static bool apply_test_keys(Config *config, Error *error) {
    static const char prefix[] = "test.";
    bool valid = true;
    for (size_t i = 0; valid && i < config->entries.count && config_get(config, "target.test_method"); i++) {
        Entry entry = config->entries.items[i];
        if (!text_starts_with(entry.key, prefix)) continue;
        const Entry *plain = config_entry(config, entry.key + strlen(prefix));
        if (!plain || strcmp(plain->origin, CONFIG_COMMAND_LINE) != 0)
            valid = config_assign(config, entry.key + strlen(prefix), entry.value, entry.origin, error);
    }
    return valid;
}

bool jpf_setup(const Strings *words, const char *operand, Launch *launch, JpfSetup *setup, Error *error) {
    Config *config = &setup->config;
    config->system_properties = &launch->properties;
    const char *application = operand && path_has_extension(operand, ".jpf") ? operand : NULL;
    if (!config_load_layers(config, application, words, error) || !apply_test_keys(config, error)) return false;
    if (strings_contain(words, "-log"))
        VECTOR_EACH (file, config->files) printf("loading property file: %s\n", *file);
    setup->shows_settings = strings_contain(words, "-show");
    if (!choose_target(application, application ? NULL : operand, launch, setup, error)) {
        jpf_pass_settings(setup, launch); // -show helps to see why
        return false;
    }

    char *home = path_parent(application ? application : ".");
    setup->home_folders = strcmp(home, ".") == 0 ? format_text(".") : format_text("%s:.", home);
    setup->names_class_path = config_get(config, "classpath") && *config_get(config, "classpath");
    setup->class_path = collect_paths(config, "classpath", home);
    setup->source_path = collect_paths(config, "sourcepath", home);
    free(home);
    return true;
}

bool jpf_finish(JpfSetup *setup, Launch *launch, CheckOptions *options, Error *error) {
    bool is_test = config_get(&setup->config, "target.test_method") && launch->arguments.count;
    const char *name = is_test ? launch->arguments.items[0] : launch->main_class;
    if (name && !config_load_annotation(&setup->config, launch->class_path, name, error)) return false;
    jpf_pass_settings(setup, launch);
    return jpf_apply_keys(&setup->config, launch, options, error);
}
