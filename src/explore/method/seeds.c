// Turns a seed's bytes into the values that the driver of --method will draw, in the driver's order.
#include "explore/method/method.h"

#include "explore/method/plan.h"
#include "explore/sources.h"

typedef struct {
    const char *at, *end;
    uint32_t draws;
    Assignment *input;
} Reader;

static void give(Reader *reader, char type, uint64_t bits) {
    Expr variable = drawn_variable(reader->draws++, type);
    *map_slot(reader->input, variable) = bits & sort_mask(expr_sort(variable));
}

static void read_primitive(Reader *reader, char type) {
    uint64_t bits = 0;
    for (unsigned i = 0; i < type_size(type); i++)
        bits = bits << 8 | (reader->at < reader->end ? (uint8_t)*reader->at++ : 0);
    give(reader, type, bits);
}

static const char *after_repetition(const char *layout) {
    for (unsigned open = 1; open; layout++) open += (*layout == '[') - (*layout == ']');
    return layout;
}

static void read_values(Reader *reader, const char *layout);

// Elements that take no bytes, as enums do, would never use the seed up.
static void read_repetition(Reader *reader, const char *element) {
    Expr length = drawn_variable(reader->draws++, 'I');
    uint32_t count = 0;
    for (; *element != ']' && count < inputs.size && reader->at < reader->end; count++) read_values(reader, element);
    *map_slot(reader->input, length) = count;
}

// Up to the end of the layout, or of the repetition that it is in.
static void read_values(Reader *reader, const char *layout) {
    while (*layout && *layout != ']') {
        char type = *layout++;
        if (type == '[') {
            read_repetition(reader, layout);
            layout = after_repetition(layout);
        } else if (type != 'L') {
            read_primitive(reader, type);
        } else if (!*layout) {
            text_decode(drawn_name(reader->draws++, 'L'), reader->at, reader->end, reader->input);
        } else {
            reader->at = text_decode_line(drawn_name(reader->draws++, 'L'), reader->at, reader->end, reader->input);
        }
    }
}

void method_decode_seed(const Bytes *content, Assignment *input) {
    const char *start = content->count ? (const char *)content->items : "";
    Reader reader = {start, start + content->count, 0, input};
    map_free(input);
    read_values(&reader, method_plan.layout);
}
