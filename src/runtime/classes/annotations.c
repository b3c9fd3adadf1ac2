#include "runtime/classes/annotations.h"

#include "base/text.h"
#include "runtime/vm.h"

static bool has_setting(const char *key, const char *value) {
    return strings_contain(&vm.settings, symbol_format("%s=%s", key, value));
}

#define FILTER_FIELD SYMBOL("Lgov/nasa/jpf/annotation/FilterField;")

// Has no tag if the element was left at its default.
static Constant filter_element(const Field *field, Symbol element) {
    AnnotationQuery query = {SYMBOL("RuntimeVisibleAnnotations"), FILTER_FIELD, element};
    Constants values = {0};
    attributes_read_annotation(field->owner->file, field->member->attributes, query, &values);
    Constant value = values.count ? values.items[0] : (Constant){0};
    VECTOR_FREE(values);
    return value;
}

bool field_is_filtered(const Field *field) {
    const Class *class = field->owner;
    if (class->in_jdk || !field->member ||
        !attributes_have_annotation(class->file, field->member->attributes, FILTER_FIELD))
        return false;
    Constant condition = filter_element(field, SYMBOL("condition"));
    if (condition.tag != CONSTANT_UTF8 || !*condition.text) return true;
    return has_setting(condition.text, "true") != (filter_element(field, SYMBOL("invert")).bits != 0);
}

bool class_file_settings(const ClassFile *file, Constants *settings) {
    AnnotationQuery query = {SYMBOL("RuntimeInvisibleAnnotations"), SYMBOL(JPF_CONFIG), SYMBOL("value")};
    return attributes_read_annotation(file, file->attributes, query, settings);
}

void class_check_settings(const Class *class) {
    if (class->in_jdk || !phase_is_analysis() || !class_file_settings(class->file, NULL)) return;
    if (!has_setting(CONFIGURED_CLASS, class_java_name(class)))
        vm_note_incomplete("@JPFConfig on %s is not honoured: it counts only on the target of a JPF run",
                           class_java_name(class));
}
