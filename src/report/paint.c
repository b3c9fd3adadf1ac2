#include "report/paint.h"

#include "base/utf8.h"

#include <limits.h>
#include <string.h>
#include <wchar.h>

const char *thread_colour(unsigned thread) {
    static const char *const colours[] = {"36", "35", "33", "34", "32"};
    return colours[thread % COUNT_OF(colours)];
}

// Gives the length in bytes, and leaves in `room` what is not taken. A byte that is no character takes one column.
static size_t fit(const char *text, int *room) {
    locale_t outer = use_utf8();
    size_t length = 0;
    while (text[length]) {
        wchar_t letter = 0;
        int size = mbtowc(&letter, text + length, MB_LEN_MAX), width = size > 0 ? wcwidth(letter) : 1;
        if (abs(width) > *room) break;
        *room -= abs(width);
        length += size > 0 ? (size_t)size : 1;
    }
    uselocale(outer);
    return length;
}

int width_of(const char *text) {
    int room = INT_MAX;
    fit(text, &room);
    return INT_MAX - room;
}

size_t length_within(const char *text, int width) { return fit(text, &width); }

void paint(Report *report, const char *colour, const char *text) {
    if (report->colour) report_print(report, "\033[%sm", colour);
    print_plain(report->stream, text);
    if (report->colour) report_print(report, "\033[0m");
}

void paint_column(Report *report, const char *colour, const char *text, int width) {
    paint(report, colour, text);
    report_print(report, "%*s  ", width > width_of(text) ? width - width_of(text) : 0, "");
}

void paint_end_in_column(Report *report, const char *colour, const char *text, int width) {
    int excess = width_of(text) - width;
    char *end = excess > 0 ? format_text("...%s", text + length_within(text, excess + (int)strlen("..."))) : NULL;
    paint_column(report, colour, end ? end : text, width);
    free(end);
}

void widen(int *width, const char *text, int most) {
    if (width_of(text) > *width) *width = width_of(text) < most ? width_of(text) : most;
}
