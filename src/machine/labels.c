#include "machine/labels.h"

#include "base/files.h"
#include "base/map.h"
#include "base/reals.h"
#include "runtime/classes/application.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/mirror.h"
#include "runtime/classes/mocking.h"
#include "runtime/classes/test_frameworks.h"
#include "runtime/memory/guest_string.h"

#include <inttypes.h>

// In characters.
enum { LONGEST_TEXT = 100 };

enum { INVOKEDYNAMIC_LENGTH = 5 };

typedef struct {
    Map numbers, serials; // each holds, by address, an object's class and its number
    Map last_numbers;     // by the label of a class
} Names;

static Names names;
static uint64_t last_serial;

static void follow_move(Map *map, Ref from, Ref to) {
    uint64_t entry = map_get(map, from);
    if (from == to || (!entry && !map_get(map, to))) return;
    *map_slot(map, from) = 0;
    *map_slot(map, to) = entry;
}

void labels_follow_move(Ref from, Ref to, uint32_t size) {
    (void)size;
    follow_move(&names.numbers, from, to);
    follow_move(&names.serials, from, to);
}

static Map entries_below(const Map *map, uint64_t end) {
    Map kept = {0};
    for (size_t i = 0; i < map->capacity; i++) {
        MapEntry entry = map->entries[i];
        if (entry.key && entry.key < end && entry.value) *map_slot(&kept, entry.key) = entry.value;
    }
    return kept;
}

static Names names_below(const Names *all, uint64_t end) {
    return (Names){entries_below(&all->numbers, end), entries_below(&all->serials, end),
                   entries_below(&all->last_numbers, UINT64_MAX)};
}

static void replace_names(Names others) {
    map_free(&names.numbers);
    map_free(&names.serials);
    map_free(&names.last_numbers);
    names = others;
}

void labels_forget_dead(Ref top) { replace_names(names_below(&names, top)); }

void labels_restart(void) {
    static Names at_origin;
    static bool has_origin;
    if (!has_origin) at_origin = names_below(&names, UINT64_MAX), has_origin = true;
    replace_names(names_below(&at_origin, UINT64_MAX));
}

static uint32_t number_in(Map *map, Ref object, uint64_t *last) {
    uint64_t *entry = map_slot(map, object), class = handle_of(class_of(object));
    if (*entry >> 32 != class) *entry = class << 32 | (uint32_t)++ * last;
    return (uint32_t)*entry;
}

uint32_t object_serial(Ref object) { return number_in(&names.serials, object, &last_serial); }

static bool is_lambda(const Class *class) { return class->host && strstr(class->name, "$$Lambda"); }

Symbol label_class(const Class *class) {
    if (class->element) return symbol_format("%s[]", label_class(class->element));
    if (is_lambda(class)) return SYMBOL("lambda");
    const char *slash = strrchr(class->name, '/'), *name = slash ? slash + 1 : class->name;
    const char *mock = strstr(name, "$MockitoMock$"); // a random number follows
    return mock ? symbol_format("%.*s$Mock", (int)(mock - name), name) : symbol_of(name);
}

char *label_object(Ref object) {
    if (!object) return format_text("null");
    Symbol class = label_class(class_of(object));
    if (header_of(object)->flags & OBJECT_STATICS) return format_text("%s", class);
    if (class_of(object) == CLASS("java/lang/Class"))
        return format_text("%s.class", label_class(class_of_mirror(object)));
    uint32_t number = number_in(&names.numbers, object, map_slot(&names.last_numbers, handle_of(class)));
    return format_text("%s@%" PRIu32, class, number);
}

char *label_location(Ref object, uint32_t offset) {
    const Class *class = class_of(object);
    const Field *field = field_at(object, offset);
    char *holder = label_object(object);
    char *text = class_is_array(class) ? format_text("%s[%u]", holder, (offset - ARRAY_DATA) >> class->element_shift)
                                       : format_text("%s.%s", holder, field ? field->name : "?");
    free(holder);
    return text;
}

static bool is_surrogate(uint32_t point) { return point >= 0xd800 && point < 0xe000; }

// As in Java source. What cannot be seen, or looks like a plain space, is spelt out.
static void append_character(Bytes *text, uint32_t point, char quote) {
    static const char escaped[] = "\b\t\n\f\r\\", letters[] = "btnfr\\";
    const char *known = point && point < 0x80 ? strchr(escaped, (int)point) : NULL;
    bool is_unseen = point < ' ' || (point >= 0x7f && point <= 0xa0) || (point >= 0x2000 && point <= 0x200b) ||
                     (point >= 0x2028 && point <= 0x202f) || point == 0xfeff || is_surrogate(point);
    if (known || point == (uint32_t)quote) {
        bytes_append(text, (char[]){'\\', known ? letters[known - escaped] : quote}, 2);
    } else if (is_unseen) {
        char code[sizeof "\\u0000"];
        bytes_append(text, code, (size_t)snprintf(code, sizeof code, "\\u%04x", point & 0xffff));
    } else {
        utf8_append(text, point);
    }
}

static char *label_character(uint16_t letter) {
    Bytes text = {0};
    append_character(&text, letter, '\'');
    char *label = format_text("'%.*s'", (int)text.count, text.items);
    VECTOR_FREE(text);
    return label;
}

static char *label_string(Ref string) {
    Bytes text = {0};
    int32_t index = 0, length = string_length(string);
    for (int count = 0; index < length && count < LONGEST_TEXT; count++)
        append_character(&text, string_next_point(string, &index), '"');
    char *label = format_text(index < length ? "\"%.*s\"... (%d chars)" : "\"%.*s\"", (int)text.count,
                              text.count ? (char *)text.items : "", length);
    VECTOR_FREE(text);
    return label;
}

// By the text in that field, if the object has one yet.
static char *label_by_name(Ref object, const char *format, const Class *class, uint32_t offset) {
    char *name = string_to_text(get_reference(object, offset));
    char *label = name && *name ? format_text(format, label_class(class), name) : label_object(object);
    free(name);
    return label;
}

bool class_is_box(const Class *class) {
    if (class->loader != LOADER_BOOT || !text_starts_with(class->name, "java/lang/")) return false;
    return class->super == CLASS("java/lang/Number") || class == CLASS("java/lang/Boolean") ||
           class == CLASS("java/lang/Character");
}

static char *label_reference(Ref object) {
    if (!object || header_of(object)->flags & OBJECT_STATICS) return label_object(object);
    Class *class = class_of(object), *enumeration = CLASS("java/lang/Enum"), *thread = CLASS("java/lang/Thread");
    if (class == CLASS("java/lang/String") && get_reference(object, OFFSET("java/lang/String", "value")))
        return label_string(object);
    if (class != enumeration && class_is_subtype(class, enumeration))
        return label_by_name(object, "%s.%s", class->ancestors[enumeration->depth + 1],
                             OFFSET("java/lang/Enum", "name"));
    if (class_is_subtype(class, thread))
        return label_by_name(object, "%s[%s]", thread, OFFSET("java/lang/Thread", "name"));
    const Field *value = class_is_box(class) ? class_declared_field(class, SYMBOL("value"), NULL) : NULL;
    if (!value) return label_object(object);
    return label_value(heap_read(object + value->offset, type_size(value->descriptor[0])), value->descriptor[0]);
}

char *label_value(Slot value, char type) {
    float single = 0;
    double wide = 0;
    memcpy(&single, &value, sizeof single);
    memcpy(&wide, &value, sizeof wide);
    switch (type) {
    case 'Z': return format_text(value & 1 ? "true" : "false");
    case 'B': return format_text("%d", (int8_t)value);
    case 'S': return format_text("%d", (int16_t)value);
    case 'C': return label_character((uint16_t)value);
    case 'I': return format_text("%d", (int32_t)value);
    case 'J': return format_text("%" PRId64, (int64_t)value);
    case 'F': return real_to_text(single, true);
    case 'D': return real_to_text(wide, false);
    default: return label_reference((Ref)value);
    }
}

static bool has_platform_name(const Class *class) {
    return class->in_jdk || class_is_of_test_framework(class) || text_starts_with(class->name, "org/opentest4j/") ||
           text_starts_with(class->name, "cupper/junit/") || text_starts_with(class->name, "cupper/jcstress/") ||
           class_is_of_mocking(class);
}

// The tracer asks before each instruction.
bool is_platform(const Class *class) {
    static struct {
        const Class *class;
        bool answer;
    } memo[256];
    __typeof__(&memo[0]) entry = &memo[class->id % COUNT_OF(memo)];
    if (entry->class != class) entry->class = class, entry->answer = has_platform_name(class);
    return entry->answer;
}

static Layer layer_of_class(const Class *class) {
    return is_platform(class) ? LAYER_PLATFORM : class_is_of_library(class) ? LAYER_LIBRARY : LAYER_PROGRAM;
}

Layer layer_of(const Method *method) { return method->is_hidden ? LAYER_PLATFORM : layer_of_class(method->owner); }

Layer layer_of_caller(const Method *method) {
    return method->owner->is_hidden && is_lambda(method->owner) ? layer_of_class(method->owner->host)
                                                                : layer_of(method);
}

const Frame *frame_of_program(const Thread *thread) {
    const Frame *best = thread_top(thread);
    for (uint32_t i = thread->state.depth; i-- > 0;) {
        if (layer_of(thread->frames[i].method) < layer_of(best->method)) best = &thread->frames[i];
    }
    return best;
}

// The class of a lambda is named after the method and the position that make it; see runtime/classes/link.c.
static const Member *maker_of(const Class *class, uint32_t *position) {
    const char *site = class->is_hidden && is_lambda(class) ? strstr(class->name, "$$Lambda$") : NULL;
    if (!site) return NULL;
    char *end = NULL;
    unsigned long index = strtoul(site + strlen("$$Lambda$"), &end, 10);
    if (*end != '$' || index >= class->host->file->method_count) return NULL;
    // In a chain of calls on several lines, javac begins a line only at the call that takes the lambda.
    *position = (uint32_t)strtoul(end + 1, NULL, 10) + INVOKEDYNAMIC_LENGTH;
    return &class->host->file->methods[index];
}

Place place_of_frame(const Frame *frame) {
    const Method *method = frame->method;
    uint32_t position = frame_position(frame);
    const Member *maker = maker_of(method->owner, &position);
    const Class *class = maker ? method->owner->host : method->owner;
    const Bytecode *code = maker ? maker->code : method->is_stub ? NULL : method->member->code;
    Layer layer = layer_of_class(class);
    return (Place){.class_name = class_java_name(class),
                   .method = maker ? maker->name : method->name,
                   .descriptor = maker ? maker->descriptor : method->descriptor,
                   .file = class->file->source_file,
                   .line = code ? bytecode_line(code, position) : -1,
                   .position = (int)position,
                   .in_jdk = layer == LAYER_PLATFORM,
                   .in_library = layer == LAYER_LIBRARY};
}
