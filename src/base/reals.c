#include "base/reals.h"

#include "base/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *real_to_text(double number, bool is_single) {
    if (!isfinite(number)) return format_text(isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity");
    char text[40];
    int whole_digits = fabs(number) >= 1 && fabs(number) < 1e9 ? (int)log10(fabs(number)) + 1 : 1;
    for (int digits = whole_digits; digits <= DBL_DECIMAL_DIG; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, number);
        if ((is_single ? strtof(text, NULL) : strtod(text, NULL)) == number) break;
    }
    return format_text("%s%s", text, strpbrk(text, ".e") ? "" : ".0");
}
