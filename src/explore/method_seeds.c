// Turns a seed's bytes into the values that the driver of --method will draw, in the driver's order.
#include "explore/method.h"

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

static void read_value(Reader *reader, const char *type, bool is_last) {
    if (*type == '[') {
        Expr length = drawn_variable(reader->draws++, 'I');
        uint32_t count = 0;
        for (; count < inputs.size && reader->at < reader->end; count++) read_value(reader, type + 1, false);
        *map_slot(reader->input, length) = count;
    } else if (*type != 'L') {
        read_primitive(reader, *type);
    } else if (is_last) {
        text_decode(drawn_name(reader->draws++, 'L'), reader->at, reader->end, reader->input);
    } else {
        reader->at = text_decode_line(drawn_name(reader->draws++, 'L'), reader->at, reader->end, reader->input);
    }
}

void method_decode_seed(const Bytes *content, Assignment *input) {
    const char *start = content->count ? (const char *)content->items : "";
    Reader reader = {start, start + content->count, 0, input};
    map_free(input);
    for (const char *type = findings.method_descriptor + 1; *type != ')'; type = descriptor_skip(type))
        read_value(&reader, type, *descriptor_skip(type) == ')');
}
