#include "machine/labels.h"

#include "base/files.h"
#include "base/map.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/mirror.h"
#include "runtime/classes/mocking.h"
#include "runtime/classes/test_frameworks.h"
#include "runtime/memory/guest_string.h"

#include <inttypes.h>

enum { LONGEST_TEXT = 40 };

static Map numbers;
static uint64_t last_number;

void labels_follow_move(Ref from, Ref to, uint32_t size) {
    (void)size;
    uint64_t number = map_get(&numbers, from);
    if (from == to || (!number && !map_get(&numbers, to))) return;
    *map_slot(&numbers, from) = 0;
    *map_slot(&numbers, to) = number;
}

Symbol label_class(const Class *class) {
    if (class->element) return symbol_format("%s[]", label_class(class->element));
    const char *slash = strrchr(class->name, '/');
    return slash ? symbol_of(slash + 1) : class->name;
}

char *label_object(Ref object) {
    if (!object) return format_text("null");
    if (header_of(object)->flags & OBJECT_STATICS) return format_text("%s", label_class(class_of(object)));
    if (class_of(object) == CLASS("java/lang/Class"))
        return format_text("%s.class", label_class(class_of_mirror(object)));
    uint64_t *number = map_slot(&numbers, object);
    if (!*number) *number = ++last_number;
    return format_text("%s@%" PRIu64, label_class(class_of(object)), *number);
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

static char *label_reference(Ref object) {
    const Class *class = object ? class_of(object) : NULL;
    if (class == CLASS("java/lang/String") && string_length(object) <= LONGEST_TEXT) {
        char *text = string_to_text(object), *quoted = format_text("\"%s\"", text);
        free(text);
        return quoted;
    }
    bool is_box = class && class->loader == LOADER_BOOT &&
                  (class->super == CLASS("java/lang/Number") || class == CLASS("java/lang/Boolean"));
    const Field *value = is_box ? class_declared_field(class, SYMBOL("value"), NULL) : NULL;
    if (!value || !(value->access & ACC_FINAL) || type_is_reference(value->descriptor[0])) return label_object(object);
    return label_value(heap_read(object + value->offset, type_size(value->descriptor[0])), value->descriptor[0]);
}

char *label_value(Slot value, char type) {
    float single = 0;
    double wide = 0;
    memcpy(&single, &value, sizeof single);
    memcpy(&wide, &value, sizeof wide);
    uint16_t letter = (uint16_t)value;
    switch (type) {
    case 'Z': return format_text(value & 1 ? "true" : "false");
    case 'B': return format_text("%d", (int8_t)value);
    case 'S': return format_text("%d", (int16_t)value);
    case 'C': return letter >= ' ' && letter <= '~' ? format_text("'%c'", letter) : format_text("'\\u%04x'", letter);
    case 'I': return format_text("%d", (int32_t)value);
    case 'J': return format_text("%" PRId64, (int64_t)value);
    case 'F': return format_text("%.7g", single);
    case 'D': return format_text("%.15g", wide);
    default: return label_reference((Ref)value);
    }
}

bool is_platform(const Class *class) {
    return class->in_jdk || class_is_of_test_framework(class) || text_starts_with(class->name, "org/opentest4j/") ||
           text_starts_with(class->name, "cupper/junit/") || text_starts_with(class->name, "cupper/jcstress/") ||
           class_is_of_mocking(class);
}

Place place_of_frame(const Frame *frame) {
    const Method *method = frame->method;
    uint32_t position = frame_position(frame);
    return (Place){.class_name = class_java_name(method->owner),
                   .method = method->name,
                   .descriptor = method->descriptor,
                   .file = method->owner->file->source_file,
                   .line =
                       method->is_stub || !method->member->code ? -1 : bytecode_line(method->member->code, position),
                   .position = (int)position,
                   .in_jdk = is_platform(method->owner)};
}
