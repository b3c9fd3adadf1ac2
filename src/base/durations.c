#include "base/durations.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    double nanoseconds;
} UNITS[] = {{"h", 3600e9}, {"min", 60e9}, {"m", 60e9}, {"s", 1e9}, {"ms", 1e6}, {"us", 1e3}, {"ns", 1}};

enum { UNIT_COUNT = sizeof UNITS / sizeof *UNITS };

bool duration_parse(const char *text, int64_t most, int64_t *nanoseconds) {
    char *end = NULL;
    double amount = strtod(text, &end);
    if (end == text) return false;
    end += strspn(end, " ");
    size_t length = strcspn(end, " \r");
    if (end[length + strspn(end + length, " \r")]) return false;
    for (size_t i = 0; i < UNIT_COUNT; i++) {
        bool is_named = length == strlen(UNITS[i].name) && strncmp(end, UNITS[i].name, length) == 0;
        if (!is_named && (length || amount != 0)) continue;
        amount *= UNITS[i].nanoseconds;
        if (!(amount >= 0 && amount <= (double)most)) return false;
        *nanoseconds = (int64_t)(amount + 0.5);
        return true;
    }
    return false;
}

Symbol duration_text(int64_t nanoseconds) {
    size_t unit = 0;
    while (unit + 1 < UNIT_COUNT && (double)nanoseconds < UNITS[unit].nanoseconds) unit++;
    return symbol_format("%.6g %s", (double)nanoseconds / UNITS[unit].nanoseconds, UNITS[unit].name);
}
