// Fills the gaps of the driver's forms with the items of its script.
#include "explore/method/source.h"

#include "explore/findings.h"
#include "explore/java_source.h"
#include "explore/method/script.h"

#include <inttypes.h>

// A repetition is GAP_REPEAT separator GAP_ITEM item GAP_END. GAP_PRIMITIVES has their descriptor letter after it.
enum { GAP_VALUE = 1, GAP_REPEAT, GAP_ITEM, GAP_END, GAP_PRIMITIVES };

// The driver defines these first: the call, and then the start of each argument's declaration.
enum { FORM_CALL, FORM_FIRST_DECLARATION };

// A Java method holds 64 KiB of code, of which an item takes 20 bytes at most. A longer array is one string.
enum { MOST_ITEMS = 3000, LONGEST_LISTED_ARRAY = 64 };

typedef struct {
    FILE *out;
    Dialect dialect;
    size_t next;       // of the script's items
    size_t packed;     // how many of those went into strings
    size_t last_whole; // where the form that was last completed begins, or SIZE_MAX
    bool is_cut;       // the script ended within a form
} Writer;

static Writer writer_for(FILE *out, Dialect dialect) { return (Writer){out, dialect, .last_whole = SIZE_MAX}; }

static const char *form_text(size_t number, Dialect dialect) {
    INVARIANT(number * DIALECT_COUNT < method_plan.forms.count);
    return method_plan.forms.items[number * DIALECT_COUNT + dialect];
}

static const Draw *take(Writer *writer) {
    writer->is_cut |= writer->next == script.items.count;
    return writer->is_cut ? NULL : &script.items.items[writer->next++];
}

static uint32_t take_count(Writer *writer) {
    const Draw *count = take(writer);
    return count ? (uint32_t)count->bits : 0;
}

static void write_value(Writer *writer);

static void write_packed(Writer *writer, Symbol type, uint32_t count) {
    JavaText numbers;
    FILE *list = java_open(&numbers);
    for (const Draw *item; count-- && (item = take(writer)); writer->packed++)
        (void)fprintf(list, "%" PRIx64 " ", item->bits & (UINT64_MAX >> (64 - 8 * type_size(item->type))));
    char *text = java_close(&numbers);
    (void)fprintf(writer->out, "(%s[]) unpack(%s.class, ", type, type);
    java_write_text(writer->out, text);
    (void)fputc(')', writer->out);
    free(text);
}

static void write_primitives(Writer *writer, const char *descriptor) {
    Symbol type = descriptor_source_name(descriptor);
    uint32_t count = take_count(writer);
    if (count > LONGEST_LISTED_ARRAY && writer->dialect != DIALECT_REPORT) {
        write_packed(writer, type, count);
        return;
    }
    (void)fprintf(writer->out, "new %s[] {", type);
    for (uint32_t i = 0; i < count && !writer->is_cut; i++) {
        if (i) (void)fputs(", ", writer->out);
        const Draw *item = *descriptor == 'B' || *descriptor == 'S' ? take(writer) : NULL;
        // An initialiser needs no cast.
        if (item)
            (void)fprintf(writer->out, "%" PRId32, (int32_t)item->bits);
        else
            write_value(writer);
    }
    (void)fputc('}', writer->out);
}

// Up to the end of the form, or of the part of a repetition that it is in.
static void write_form(Writer *writer, const char *form) {
    for (; *form && *form != GAP_ITEM && *form != GAP_END; form++) {
        if (*form == GAP_VALUE) {
            write_value(writer);
        } else if (*form == GAP_PRIMITIVES) {
            write_primitives(writer, ++form);
        } else if (*form == GAP_REPEAT) {
            for (uint32_t i = 0, count = take_count(writer); i < count && !writer->is_cut; i++) {
                if (i) write_form(writer, form + 1);
                write_form(writer, strchr(form, GAP_ITEM) + 1);
            }
            form = strchr(form, GAP_END);
        } else {
            (void)fputc(*form, writer->out);
        }
    }
}

static void write_value(Writer *writer) {
    size_t start = writer->next;
    const Draw *item = take(writer);
    if (!item) {
        (void)fputs("...", writer->out);
    } else if (item->type == ITEM_SAME) {
        (void)fprintf(writer->out, "parameter%" PRIu64, item->bits + 1);
    } else if (item->type == ITEM_FORM) {
        write_form(writer, form_text(item->bits, writer->dialect));
        if (!writer->is_cut) writer->last_whole = start;
    } else {
        java_write_literal(writer->out, item->type, item->bits, &item->chars);
    }
}

static unsigned argument_count(void) { return method_plan.parameter_count + method_plan.has_receiver; }

void method_describe_arguments(Finding *finding) {
    Writer writer = writer_for(NULL, DIALECT_REPORT);
    for (unsigned i = 0; i < argument_count() && writer.next < script.items.count; i++) {
        JavaText value;
        writer.out = java_open(&value);
        if (i == method_plan.parameter_count) (void)fputs("this = ", writer.out);
        write_value(&writer);
        VECTOR_PUSH(finding->values, java_close(&value));
    }
}

// Gives the writer as it is after the arguments.
static Writer pass_arguments(void) {
    JavaText ignored;
    Writer writer = writer_for(java_open(&ignored), DIALECT_UNNAMED_PACKAGE);
    for (unsigned i = 0; i < argument_count(); i++) write_value(&writer);
    free(java_close(&ignored));
    writer.out = NULL;
    return writer;
}

bool method_fits_a_test(void) { return script.items.count - pass_arguments().packed <= MOST_ITEMS; }

// The driver runs the program's code only on values that are whole, or to initialise the method's class.
static void write_failed_part(Writer *writer, const char *indent) {
    writer->next = pass_arguments().last_whole;
    (void)fprintf(writer->out, "%sClass.forName(", indent);
    java_write_text(writer->out, findings.method_class);
    (void)fputs(");\n", writer->out);
    if (writer->next == SIZE_MAX) return;
    (void)fprintf(writer->out, "%sObject part = ", indent);
    write_value(writer);
    (void)fputs(";\n", writer->out);
}

void method_write_arguments(FILE *out, Dialect dialect, const char *indent) {
    Writer writer = writer_for(out, dialect);
    if (!script.has_entered) write_failed_part(&writer, indent);
    for (unsigned i = 0; script.has_entered && i < argument_count(); i++) {
        (void)fprintf(out, "%s%s", indent, form_text(FORM_FIRST_DECLARATION + i, dialect));
        write_value(&writer);
        (void)fputs(";\n", out);
    }
}

const char *method_call_source(Dialect dialect) { return form_text(FORM_CALL, dialect); }

unsigned method_write_assertions(FILE *out, Dialect dialect, const char *indent) {
    Writer writer = writer_for(out, dialect);
    unsigned count = 0;
    for (writer.next = pass_arguments().next; writer.next < script.items.count; count++) {
        (void)fputs(indent, out);
        write_value(&writer);
        (void)fputc('\n', out);
    }
    INVARIANT(!writer.is_cut);
    return count;
}
