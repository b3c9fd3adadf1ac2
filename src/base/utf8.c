#include "base/utf8.h"

#include <stddef.h>

locale_t use_utf8(void) {
    static locale_t utf8;
    if (!utf8) utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    return uselocale(utf8);
}
