#include "infer/trials/portrait.h"

#include "base/hash.h"
#include "base/reals.h"
#include "runtime/native.h"

#include <inttypes.h>

enum { LONGEST_TEXT = 80, MOST_ITEMS = 32, MOST_WRAPPERS = 4 };

typedef struct {
    char *name, type;
    Slot value;
    size_t holder; // its index, plus one
} Spot;

typedef struct {
    VECTOR(Spot) spots;
    size_t current; // the index of the one that is being shown, plus one
    bool is_partial;
} Sitting;

static void add_spot(Sitting *sitting, char *name, char type, Slot value) {
    VECTOR_PUSH(sitting->spots, (Spot){name, type, value, sitting->current});
}

static Slot field_value(Ref object, const Field *field) {
    return heap_read(object + field->offset, type_size(field->descriptor[0]));
}

static Slot member(Ref object, const char *name) {
    const Field *field = object ? class_find_field(class_of(object), symbol_of(name), NULL) : NULL;
    return field ? field_value(object, field) : 0;
}

static bool is_a(Ref object, const char *name) {
    for (const Class *class = class_of(object); class; class = class->super)
        if (!strcmp(class->name, name)) return true;
    return false;
}

static char *quoted(const uint8_t *letters, size_t count, bool is_wide, char quote) {
    Bytes text = {0};
    uint64_t hash = 0;
    VECTOR_PUSH(text, (uint8_t)quote);
    for (size_t i = 0; i < count; i++) {
        uint16_t letter = letters[i];
        if (is_wide) memcpy(&letter, letters + 2 * i, sizeof letter);
        hash = hash_pair(hash, letter);
        if (i >= LONGEST_TEXT) continue;
        char piece[sizeof "\\u0000"];
        const char *form = letter == '\n'                      ? "\\n"
                           : letter == quote || letter == '\\' ? "\\%c"
                           : letter < ' ' || letter > '~'      ? "\\u%04x"
                                                               : "%c";
        bytes_append(&text, piece, (size_t)snprintf(piece, sizeof piece, form, letter));
    }
    VECTOR_PUSH(text, (uint8_t)quote);
    VECTOR_PUSH(text, 0);
    if (count <= LONGEST_TEXT) return (char *)text.items;
    char *cut = format_text("%s... (%zu letters, digest %08" PRIx32 ")", (char *)text.items, count, (uint32_t)hash);
    VECTOR_FREE(text);
    return cut;
}

static char *number_text(char type, Slot value) {
    union {
        Slot bits;
        double wide;
        float narrow;
        uint16_t letter;
    } number = {value};
    switch (type) {
    case 'Z': return format_text("%s", (uint8_t)value ? "true" : "false");
    case 'C': return quoted((const uint8_t *)&number.letter, 1, true, '\'');
    case 'F': return real_to_text(number.narrow, true);
    case 'D': return real_to_text(number.wide, false);
    case 'B': return format_text("%d", (int8_t)value);
    case 'S': return format_text("%d", (int16_t)value);
    case 'I': return format_text("%" PRId32, (int32_t)value);
    default: return format_text("%" PRId64, (int64_t)value);
    }
}

// NULL unless it is null, a text, a number or a constant.
static char *plain_text(Ref object) {
    if (!object) return format_text("null");
    const Class *class = class_of(object);
    if (class == CLASS("java/lang/Class")) {
        const Class *shown = class_of_mirror(object);
        return shown->in_jdk && !shown->is_hidden ? format_text("%s.class", class_java_name(shown)) : NULL;
    }
    if (is_a(object, "java/lang/Enum")) {
        Ref name = get_reference(object, OFFSET("java/lang/Enum", "name"));
        const Class *owner = class->super == CLASS("java/lang/Enum") ? class : class->super;
        return name ? format_text(CONSTANT_OPENING "%s.%s", class_java_name(owner), string_to_symbol(name)) : NULL;
    }
    if (!class->in_jdk || class_is_array(class)) return NULL;
    if (class == CLASS("java/lang/String") || is_a(object, "java/lang/AbstractStringBuilder")) {
        Ref letters = (Ref)member(object, "value");
        Slot count = class == CLASS("java/lang/String") ? (Slot)string_length(object) : member(object, "count");
        return letters ? quoted(array_data(letters), count, member(object, "coder"), '"') : NULL;
    }
    if (class->name == SYMBOL("java/math/BigDecimal") && (int64_t)member(object, "intCompact") != INT64_MIN)
        return format_text("%" PRId64 "E%" PRId64, (int64_t)member(object, "intCompact"),
                           -(int64_t)(int32_t)member(object, "scale"));
    const Field *value = class_declared_field(class, SYMBOL("value"), NULL);
    bool is_box = value && !type_is_reference(value->descriptor[0]) &&
                  (!strncmp(class->name, "java/lang/", strlen("java/lang/")) || is_a(object, "java/lang/Number"));
    return is_box && !is_a(object, "java/util/concurrent/atomic/Striped64")
               ? number_text(value->descriptor[0], field_value(object, value))
               : NULL;
}

static void add_item(Sitting *sitting, const char *name, size_t index, char type, Slot value) {
    sitting->is_partial |= index >= MOST_ITEMS;
    if (index < MOST_ITEMS) add_spot(sitting, format_text("%s[%zu]", name, index), type, value);
}

static char *list_text(size_t count) { return format_text("[%zu item%s]", count, count == 1 ? "" : "s"); }

static char *show_array(Sitting *sitting, const char *name, Ref array, size_t count) {
    if (!array || count > (size_t)array_length(array)) return NULL;
    char type = class_of(array)->element_type;
    for (size_t i = 0; i < count && i <= MOST_ITEMS; i++)
        add_item(sitting, name, i, type,
                 heap_read(array + ARRAY_DATA + (uint32_t)i * type_size(type), type_size(type)));
    return list_text(count);
}

static char *show_table(Sitting *sitting, const char *name, Ref map, bool is_set) {
    Ref table = (Ref)member(map, "table");
    size_t count = member(map, "size");
    sitting->is_partial |= count > MOST_ITEMS;
    for (int32_t i = 0; table && count <= MOST_ITEMS && i < array_length(table); i++) {
        for (Ref node = array_reference(table, i); node; node = (Ref)member(node, "next")) {
            char *key = plain_text((Ref)member(node, "key"));
            if (key && is_set) add_spot(sitting, format_text("%s.contains(%s)", name, key), 'Z', true);
            if (key && !is_set) add_spot(sitting, format_text("%s[%s]", name, key), 'L', member(node, "value"));
            free(key);
        }
    }
    return format_text("{%zu entr%s}", count, count == 1 ? "y" : "ies");
}

static char *show_library_object(Sitting *sitting, const char *name, Ref object) {
    for (int i = 0; i < MOST_WRAPPERS && is_a(object, "java/util/Collections$UnmodifiableCollection"); i++)
        if (member(object, "c")) object = (Ref)member(object, "c");
    Symbol class = class_of(object)->name;
    if (class == SYMBOL("java/util/ArrayList"))
        return show_array(sitting, name, (Ref)member(object, "elementData"), member(object, "size"));
    if (class == SYMBOL("java/util/Arrays$ArrayList") && member(object, "a"))
        return show_array(sitting, name, (Ref)member(object, "a"), (size_t)array_length((Ref)member(object, "a")));
    if (class == SYMBOL("java/util/Collections$EmptyList")) return list_text(0);
    if (class == SYMBOL("java/util/LinkedList")) {
        Ref node = (Ref)member(object, "first");
        for (size_t i = 0; node && i <= MOST_ITEMS; i++, node = (Ref)member(node, "next"))
            add_item(sitting, name, i, 'L', member(node, "item"));
        return list_text(member(object, "size"));
    }
    if (class == SYMBOL("java/util/HashMap") || class == SYMBOL("java/util/LinkedHashMap"))
        return show_table(sitting, name, object, false);
    if (class == SYMBOL("java/util/HashSet") || class == SYMBOL("java/util/LinkedHashSet"))
        return show_table(sitting, name, (Ref)member(object, "map"), true);
    if (class != SYMBOL("java/util/Optional")) return NULL;
    add_spot(sitting, format_text("%s.orElse(null)", name), 'L', member(object, "value"));
    return format_text("Optional");
}

// A transient field is a cache as a rule, and a hidden one has no name here.
static char *show_object(Sitting *sitting, const char *name, Ref object) {
    Class *own = class_of(object);
    const char *mark = strrchr(own->name, '$');
    if (own->is_hidden || (mark && mark[1] >= '0' && mark[1] <= '9')) return NULL;
    for (const Class *class = own; !class->in_jdk; class = class->super) {
        for (const Field *field = class->fields; field < class->fields + class->field_count; field++) {
            if (field->access & (ACC_STATIC | ACC_SYNTHETIC | ACC_TRANSIENT) ||
                class_find_field(own, field->name, NULL) != field)
                continue;
            add_spot(sitting, format_text("%s.%s", name, field->name), field->descriptor[0],
                     field_value(object, field));
        }
    }
    return format_text(OBJECT_OPENING "%s", class_java_name(own));
}

static char *show(Sitting *sitting, Spot spot) {
    if (!type_is_reference(spot.type)) return number_text(spot.type, spot.value);
    Ref object = (Ref)spot.value;
    char *text = plain_text(object);
    if (text) return text;
    for (size_t at = spot.holder; at; at = sitting->spots.items[at - 1].holder)
        if ((Ref)sitting->spots.items[at - 1].value == object) return NULL;
    if (class_is_array(class_of(object))) return show_array(sitting, spot.name, object, (size_t)array_length(object));
    return (class_of(object)->in_jdk ? show_library_object : show_object)(sitting, spot.name, object);
}

bool portrait_add(json_t *portrait, const Symbol *names, const char *types, const Slot *values, size_t most) {
    Sitting sitting = {0};
    for (size_t i = 0; types[i]; i++) add_spot(&sitting, format_text("%s", names[i]), types[i], values[i]);
    while (sitting.current < sitting.spots.count && json_object_size(portrait) < most) {
        Spot spot = sitting.spots.items[sitting.current++];
        char *text = show(&sitting, spot);
        // A name that is no UTF-8 is refused.
        sitting.is_partial |= json_object_set_new(portrait, spot.name, json_string(text ? text : UNSEEN)) != 0;
        free(text);
    }
    bool is_whole = !sitting.is_partial && sitting.current == sitting.spots.count;
    VECTOR_EACH (spot, sitting.spots) free(spot->name);
    VECTOR_FREE(sitting.spots);
    return is_whole;
}
