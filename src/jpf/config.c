// JPF's configuration: assignments with expansion, appending and includes.
#include "jpf/config.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "jpf/properties.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

static uint64_t key_hash(const char *key) { return hash_text(key) | 1; }

static Entry *find(const Config *config, const char *key) {
    uint64_t position = map_get(&config->by_key, key_hash(key));
    return position ? &config->entries.items[position - 1] : NULL;
}

Entry *config_entry(Config *config, const char *key) {
    Entry *entry = find(config, key);
    if (entry) entry->is_used = true;
    return entry;
}

const char *config_get(Config *config, const char *key) {
    const Entry *entry = config_entry(config, key);
    return entry ? entry->value : NULL;
}

// Takes over `value`.
static void store(Config *config, const char *key, char *value, const char *origin) {
    uint64_t *position = map_slot(&config->by_key, key_hash(key));
    if (!*position) {
        VECTOR_PUSH(config->entries, (Entry){.key = format_text("%s", key)});
        *position = config->entries.count;
    }
    Entry *entry = &config->entries.items[*position - 1];
    free(entry->value);
    free(entry->origin);
    entry->value = value;
    entry->origin = format_text("%s", origin);
    entry->is_ambient = config->loading_ambient;
}

static char *system_property(const Config *config, const char *key) {
    size_t length = strlen(key);
    for (size_t i = config->system_properties ? config->system_properties->count : 0; i-- > 0;) {
        const char *property = config->system_properties->items[i];
        if (text_starts_with(property, key) && property[length] == '=') return format_text("%s", property + length + 1);
    }
    if (strcmp(key, "user.dir") == 0) return path_absolute(".");
    const char *const known[][2] = {
        {"user.home", getenv("HOME")}, {"user.name", getenv("USER")}, {"java.home", getenv("JAVA_HOME")},
        {"java.io.tmpdir", "/tmp"},    {"file.separator", "/"},       {"path.separator", ":"},
        {"os.name", "Linux"}};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (strcmp(key, known[i][0]) == 0 && known[i][1]) return format_text("%s", known[i][1]);
    return format_text("%s", "");
}

// Values that double on each line would exhaust memory, so all text is counted.
static bool within_limit(const Config *config, const char *origin, Error *error) {
    return config->text_size <= CONFIG_TEXT_LIMIT ||
           error_set(error, "%s: the configuration expands to more than %d MB", origin, CONFIG_TEXT_LIMIT >> 20);
}

// Stops early at the limit.
static char *expand(Config *config, const char *text) {
    Bytes expanded = {0};
    const char *start = NULL;
    while ((start = strstr(text, "${")) && strchr(start, '}') && config->text_size <= CONFIG_TEXT_LIMIT) {
        const char *end = strchr(start, '}');
        char *name = text_trimmed(start + 2, (size_t)(end - start - 2));
        char *value =
            config_get(config, name) ? format_text("%s", config_get(config, name)) : system_property(config, name);
        bytes_append(&expanded, text, (size_t)(start - text));
        bytes_append(&expanded, value, strlen(value));
        config->text_size += strlen(value);
        free(value);
        free(name);
        text = end + 1;
    }
    bytes_append(&expanded, text, strlen(text));
    char *trimmed = text_trimmed((const char *)expanded.items, expanded.count);
    VECTOR_FREE(expanded);
    return trimmed;
}

// Takes over `value`.
static char *normalise(char *value) {
    static const char *const spellings[][2] = {{"true", "true"}, {"yes", "true"},  {"on", "true"}, {"false", "false"},
                                               {"no", "false"},  {"off", "false"}, {"null", NULL}, {"nil", NULL}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (strcasecmp(value, spellings[i][0]) != 0) continue;
        free(value);
        return spellings[i][1] ? format_text("%s", spellings[i][1]) : NULL;
    }
    return value;
}

static bool include(Config *config, const char *file, const char *origin, Error *error) {
    const char *folder = config_get(config, "config_path");
    char *name = format_text("%s", file);
    text_replace(name, '\\', '/');
    char *path = path_join(folder ? folder : ".", name);
    bool loaded = is_file(path) ? config_load(config, path, error)
                                : error_set(error, "%s: the included file %s does not exist", origin, path);
    free(path);
    free(name);
    return loaded;
}

static bool include_when(Config *config, bool present, const char *value, const char *origin, Error *error) {
    const char *second_mark = value[0] == '?' ? strchr(value + 1, '?') : NULL;
    if (!second_mark || !second_mark[1]) return error_set(error, "%s: expected ?key?file, not '%s'", origin, value);
    char *key = text_trimmed(value + 1, (size_t)(second_mark - value - 1));
    bool applies = (config_get(config, key) != NULL) == present;
    free(key);
    return !applies || include(config, second_mark + 1, origin, error);
}

static bool use_project(Config *config, const char *project, const char *origin, Error *error) {
    if (strcmp(project, "jpf-core") == 0) return true; // cupper stands in for it
    const char *folder = config_get(config, project);
    if (!folder) return error_set(error, "%s: site.properties does not name the project %s", origin, project);
    char *file = path_join(folder, "jpf.properties");
    char *path = path_absolute(file);
    bool loaded = strings_contain(&config->files, path) || include(config, path, origin, error);
    free(path);
    free(file);
    return loaded;
}

static bool obey(Config *config, const char *directive, const char *value, const char *origin, Error *error) {
    if (strcmp(directive, "@include") == 0) return include(config, value, origin, error);
    if (strcmp(directive, "@include_if") == 0) return include_when(config, true, value, origin, error);
    if (strcmp(directive, "@include_unless") == 0) return include_when(config, false, value, origin, error);
    if (strcmp(directive, "@using") == 0) return use_project(config, value, origin, error);
    return error_set(error, "%s: unknown directive %s", origin, directive);
}

// Takes over `value`.
static void combine(Config *config, char *key, char *value, const char *origin) {
    bool appends = text_ends_with(key, "+");
    if (!appends && key[0] != '+') {
        store(config, key, value, origin);
        return;
    }
    if (appends)
        key[strlen(key) - 1] = 0;
    else
        key++;
    const Entry *entry = find(config, key);
    const char *old = entry && entry->value ? entry->value : "";
    config->text_size += strlen(old);
    if (value) store(config, key, format_text("%s%s", appends ? old : value, appends ? value : old), origin);
    free(value);
}

bool config_assign(Config *config, const char *key, const char *value, const char *origin, Error *error) {
    char *name = expand(config, key);
    char *text = expand(config, value ? value : "null");
    bool valid = within_limit(config, origin, error);
    if (valid && !name[strspn(name, "+")]) valid = error_set(error, "%s: a value without a key", origin);
    if (valid && name[0] != '@') {
        combine(config, name, normalise(text), origin);
    } else {
        valid = valid && obey(config, name, text, origin, error);
        free(text);
    }
    free(name);
    return valid;
}

bool config_assign_word(Config *config, const char *word, const char *origin, Error *error) {
    size_t length = strcspn(word, "=");
    char *key = text_trimmed(word, length);
    const char *value = !word[length] ? "true" : word[length + 1] ? word + length + 1 : NULL;
    bool valid = config_assign(config, key, value, origin, error);
    free(key);
    return valid;
}

static bool has_all(Config *config, const char *keys) {
    Strings required = {0};
    text_split(keys, ",;", &required);
    bool present = true;
    VECTOR_EACH (key, required) present &= config_get(config, *key) != NULL;
    strings_free(&required);
    return present;
}

// Sets `config` and `config_path`; NULL deletes them.
static void name_current_file(Config *config, const char *absolute) {
    store(config, "config", absolute ? format_text("%s", absolute) : NULL, "cupper");
    store(config, "config_path", absolute ? path_parent(absolute) : NULL, "cupper");
    config_entry(config, "config");
    config_entry(config, "config_path");
}

static bool assign_all(Config *config, const char *path, const Properties *properties, Error *error) {
    bool valid = true;
    bool was_ambient = config->loading_ambient;
    for (size_t i = 0; valid && i < properties->count; i++) {
        const Property *property = &properties->items[i];
        if (strcmp(property->key, "@requires") == 0) {
            if (has_all(config, property->value)) continue;
            break;
        }
        if (i == 0 && strcmp(property->key, "jpf-core") == 0 && strcmp(path_name(path), "jpf.properties") == 0)
            config->loading_ambient = true;
        char *origin = format_text("%s:%d", path, property->line);
        valid = config_assign(config, property->key, property->value, origin, error);
        free(origin);
    }
    config->loading_ambient = was_ambient;
    return valid;
}

bool config_load_text(Config *config, const char *path, const uint8_t *data, size_t size, Error *error) {
    config->text_size += size;
    const char *current = config_get(config, "config");
    char *including = current && config->depth ? format_text("%s", current) : NULL;
    VECTOR_PUSH(config->files, path_absolute(path));
    name_current_file(config, VECTOR_LAST(config->files));
    Properties properties = {0};
    config->depth++;
    bool valid = within_limit(config, path, error) && properties_parse(path, data, size, &properties, error) &&
                 assign_all(config, path, &properties, error);
    if (--config->depth) name_current_file(config, including);
    properties_free(&properties);
    free(including);
    return valid;
}

bool config_load(Config *config, const char *path, Error *error) {
    if (config->depth == CONFIG_DEPTH_LIMIT)
        return error_set(error, "%s: includes nest more than %d deep; does a file include itself?", path,
                         CONFIG_DEPTH_LIMIT);
    if (config->files.count == CONFIG_FILES_LIMIT)
        return error_set(error, "%s: more than %d files are included", path, CONFIG_FILES_LIMIT);
    Bytes content = {0};
    bool valid = file_read(path, CONFIG_FILE_LIMIT, &content, error) &&
                 config_load_text(config, path, content.items, content.count, error);
    VECTOR_FREE(content);
    return valid;
}

void config_free(Config *config) {
    VECTOR_EACH (entry, config->entries) {
        free(entry->key);
        free(entry->value);
        free(entry->origin);
    }
    VECTOR_FREE(config->entries);
    map_free(&config->by_key);
    strings_free(&config->files);
    *config = (Config){0};
}
