// JPF's configuration: layers of assignments with expansion, appending and includes.
#pragma once

#include "base/error.h"
#include "base/map.h"
#include "base/vector.h"

enum { CONFIG_FILE_LIMIT = 4 << 20, CONFIG_TEXT_LIMIT = 64 << 20, CONFIG_DEPTH_LIMIT = 32, CONFIG_FILES_LIMIT = 1000 };

#define CONFIG_COMMAND_LINE "the command line"

typedef struct {
    char *key;
    char *value;     // NULL once deleted
    char *origin;    // "Racer.jpf:3"
    bool is_ambient; // last set by jpf-core's own jpf.properties or by site.properties, which users do not write for us
    bool is_used;    // something has read it
} Entry;

// A zeroed configuration is empty.
typedef struct {
    VECTOR(Entry) entries; // in the order of first mention
    Map by_key;
    Strings files;                    // those loaded, absolute
    const Strings *system_properties; // "key=value", or NULL
    bool loading_ambient;
    int depth;
    size_t text_size; // of all expansions so far
} Config;

// NULL when the key was never mentioned. Marks it as used. Valid until the next assignment.
Entry *config_entry(Config *config, const char *key);

// NULL when the key is absent or deleted.
const char *config_get(Config *config, const char *key);

// One assignment of a file or the command line. `key` may be `key+`, `+key` or `@directive`; a NULL value deletes.
bool config_assign(Config *config, const char *key, const char *value, const char *origin, Error *error);

// "key=value" or "key", as on the command line but without the first '+'.
bool config_assign_word(Config *config, const char *word, const char *origin, Error *error);

bool config_load(Config *config, const char *path, Error *error);

// As config_load, with the file's content given.
bool config_load_text(Config *config, const char *path, const uint8_t *data, size_t size, Error *error);

// Loads site.properties, the projects' jpf.properties, `application` (or NULL), and then the +key=value words.
bool config_load_layers(Config *config, const char *application, const Strings *words, Error *error);

void config_free(Config *config);
