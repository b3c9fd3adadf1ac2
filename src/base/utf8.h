// The C library's conversions of text, whatever the user's locale is.
#pragma once

#include <locale.h>

// Makes them speak UTF-8, and gives the locale to go back to with `uselocale`.
locale_t use_utf8(void);
