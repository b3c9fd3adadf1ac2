#include "machine/launch_json.h"

#include "base/files.h"
#include "base/text.h"
#include "runtime/classes/class_bytes.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/mirror.h"
#include "runtime/vm.h"

json_t *bytes_to_json(const char *text) {
    if (!text) return json_null();
    Bytes wide = {0};
    for (const uint8_t *at = (const uint8_t *)text; *at; at++) {
        if (*at >= 0x80) VECTOR_PUSH(wide, (uint8_t)(0xc0 | *at >> 6));
        VECTOR_PUSH(wide, (uint8_t)(*at >= 0x80 ? *at & 0xbf : *at));
    }
    VECTOR_PUSH(wide, 0);
    json_t *json = json_string((const char *)wide.items);
    VECTOR_FREE(wide);
    return json;
}

const char *bytes_from_json(const json_t *json) {
    static Strings kept;
    if (!json_is_string(json)) return NULL;
    char *text = allocate(json_string_length(json) + 1), *to = text;
    for (const uint8_t *at = (const uint8_t *)json_string_value(json); *at; at += *at >= 0x80 && at[1] ? 2 : 1) {
        *to++ = (char)(*at >= 0x80 ? *at << 6 | (at[1] & 0x3f) : *at);
    }
    VECTOR_PUSH(kept, text);
    return text;
}

json_t *json_from_file_content(const uint8_t *bytes, size_t size) {
    size_t mark = size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    return size ? json_loadb((const char *)bytes + mark, size - mark, 0, NULL) : NULL;
}

json_t *strings_to_json(const Strings *strings) {
    json_t *array = json_array();
    VECTOR_EACH (text, *strings) json_array_append_new(array, bytes_to_json(*text));
    return array;
}

static bool strings_from_json(const json_t *array, Strings *strings) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (!json_is_string(json_array_get(array, i))) return false;
        VECTOR_PUSH(*strings, bytes_from_json(json_array_get(array, i)));
    }
    return json_is_array(array);
}

static json_t *absolute_agents(const Strings *agents) {
    json_t *array = json_array();
    VECTOR_EACH (agent, *agents) {
        char *jar = format_text("%.*s", (int)strcspn(*agent, "="), *agent), *absolute = path_absolute(jar);
        char *text = format_text("%s%s", absolute, *agent + strlen(jar));
        json_array_append_new(array, bytes_to_json(text));
        free(text);
        free(absolute);
        free(jar);
    }
    return array;
}

// Earlier releases wrote no such list.
static bool optional_strings(const json_t *json, const char *key, Strings *strings) {
    return !json_object_get(json, key) || strings_from_json(json_object_get(json, key), strings);
}

static json_t *common_json(const Launch *launch) {
    json_t *json = json_pack(
        "{so so so so so so so so sb si sb sb sI sI so si sI}", "java_home", bytes_to_json(vm.jdk.home), "class_path",
        bytes_to_json(launch->class_path), "main_class", bytes_to_json(launch->main_class), "entry",
        bytes_to_json(launch->entry), "test", bytes_to_json(launch->test), "arguments",
        strings_to_json(&launch->arguments), "properties", strings_to_json(&launch->properties), "settings",
        strings_to_json(&launch->settings), "timeouts_last", launch->timeouts == TIMEOUTS_LAST, "processors",
        launch->processors, "spurious_wakeups", launch->spurious_wakeups, "enumerate_random", launch->enumerate_random,
        "heap_size", (json_int_t)launch->heap_size, "stack_size", (json_int_t)launch->stack_size, "allow",
        strings_to_json(&launch->allowed), "revision", vm.revision, "stall", (json_int_t)launch->stall);
    json_object_set_new(json, "agents", strings_to_json(&launch->agents));
    json_object_set_new(json, "jvm_flags", strings_to_json(&launch->jvm_flags));
    json_object_set_new(json, "assertions", strings_to_json(&launch->assertions));
    json_object_set_new(json, "modules", strings_to_json(&launch->modules));
    json_object_set_new(json, "preview", json_boolean(launch->enables_preview));
    json_object_set_new(json, "java_memory", json_boolean(launch->memory_model == MEMORY_JAVA));
    json_object_set_new(json, "runs_jar", json_boolean(launch->runs_jar));
    return json;
}

json_t *launch_to_json(const Launch *launch) {
    json_t *json = common_json(launch);
    json_object_set_new(json, "class_path", bytes_to_json(class_path_text(vm.class_path)));
    json_object_set_new(json, "agents", absolute_agents(&launch->agents));
    return json;
}

json_t *launch_to_json_as_given(const Launch *launch) {
    json_t *json = common_json(launch);
    json_object_update_new(json, json_pack("{so so so so}", "source_file", bytes_to_json(launch->source_file),
                                           "source_libraries", bytes_to_json(launch->source_libraries), "source_path",
                                           bytes_to_json(launch->source_path), "source_release",
                                           bytes_to_json(launch->source_release)));
    return json;
}

bool launch_from_json(const json_t *json, Launch *launch) {
    json_int_t processors = json_integer_value(json_object_get(json, "processors"));
    const json_t *stated = json_object_get(json, "revision");
    json_int_t revision = stated ? json_integer_value(stated) : REVISION_FIRST;
    *launch = (Launch){
        .revision = (int)revision,
        .java_home = bytes_from_json(json_object_get(json, "java_home")),
        .class_path = bytes_from_json(json_object_get(json, "class_path")),
        .main_class = bytes_from_json(json_object_get(json, "main_class")),
        .entry = bytes_from_json(json_object_get(json, "entry")),
        .test = bytes_from_json(json_object_get(json, "test")),
        .source_file = bytes_from_json(json_object_get(json, "source_file")),
        .source_libraries = bytes_from_json(json_object_get(json, "source_libraries")),
        .source_path = bytes_from_json(json_object_get(json, "source_path")),
        .source_release = bytes_from_json(json_object_get(json, "source_release")),
        .timeouts = json_is_true(json_object_get(json, "timeouts_last")) ? TIMEOUTS_LAST : TIMEOUTS_ANY,
        .memory_model = json_is_true(json_object_get(json, "java_memory")) ? MEMORY_JAVA : MEMORY_SEQUENTIAL,
        .stall = json_integer_value(json_object_get(json, "stall")),
        .processors = (int)processors,
        .heap_size = (uint64_t)json_integer_value(json_object_get(json, "heap_size")),
        .stack_size = (uint64_t)json_integer_value(json_object_get(json, "stack_size")),
        .enables_preview = json_is_true(json_object_get(json, "preview")),
        .runs_jar = json_is_true(json_object_get(json, "runs_jar")),
        .spurious_wakeups = json_is_true(json_object_get(json, "spurious_wakeups")),
        .enumerate_random = json_is_true(json_object_get(json, "enumerate_random")),
    };
    return launch->class_path && launch->main_class && launch->stall >= 0 && launch->stall <= LONGEST_STALL &&
           processors >= 0 && processors <= INT16_MAX && revision >= REVISION_FIRST && revision <= INT16_MAX &&
           optional_strings(json, "allow", &launch->allowed) && optional_strings(json, "agents", &launch->agents) &&
           optional_strings(json, "assertions", &launch->assertions) &&
           optional_strings(json, "modules", &launch->modules) &&
           optional_strings(json, "jvm_flags", &launch->jvm_flags) &&
           strings_from_json(json_object_get(json, "arguments"), &launch->arguments) &&
           strings_from_json(json_object_get(json, "properties"), &launch->properties) &&
           strings_from_json(json_object_get(json, "settings"), &launch->settings);
}

static Symbol written(uint64_t hash) { return symbol_format("%016llx", (unsigned long long)hash); }

// Of the file itself, which an agent may change on loading; or NULL if the program has none. The class is not loaded.
static Symbol content_hash(Symbol name) {
    uint64_t hash = 0;
    return class_bytes_hash(name, &hash) ? written(hash) : NULL;
}

json_t *classes_to_json(void) {
    json_t *classes = json_array();
    for (size_t i = 0; i < loader_class_count(); i++) {
        const Class *class = loader_class_at(i);
        if (!class->source || class->is_hidden) continue;
        Symbol hash = class->is_from_agent ? content_hash(class->name) : written(class->file->content_hash);
        if (hash) json_array_append_new(classes, json_pack("[os]", bytes_to_json(class->name), hash));
    }
    return json_pack("{so so}", "jdk", bytes_to_json(vm.jdk.version), "classes", classes);
}

bool classes_match_json(const json_t *json, Error *error) {
    const char *version = bytes_from_json(json_object_get(json, "jdk"));
    if (!version) return error_set(error, "its list of classes is damaged");
    if (strcmp(version, vm.jdk.version) != 0) {
        return error_set(error, "the JDK has changed from %s to %s", version, vm.jdk.version);
    }
    return own_classes_match_json(json, error);
}

bool own_classes_match_json(const json_t *json, Error *error) {
    const json_t *classes = json_object_get(json, "classes");
    if (!json_is_array(classes)) return error_set(error, "its list of classes is damaged");
    for (size_t i = 0; i < json_array_size(classes); i++) {
        const char *name = bytes_from_json(json_array_get(json_array_get(classes, i), 0));
        const char *hash = json_string_value(json_array_get(json_array_get(classes, i), 1));
        if (!name || !hash) return error_set(error, "its list of classes is damaged");
        Symbol present = content_hash(symbol_of(name));
        if (present && strcmp(hash, present) == 0) continue;
        return error_set(error, "class %s %s", class_name_dotted(symbol_of(name)), present ? "has changed" : "is gone");
    }
    return true;
}
