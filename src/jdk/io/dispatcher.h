// What the natives of sun.nio.fs share.
#pragma once

#include "jdk/io/file_system.h"

#define DISPATCHER "sun/nio/fs/UnixNativeDispatcher"

// Gives a result that is no failure; otherwise throws a UnixException.
NativeStatus return_or_throw_unix(Call *call, int64_t result);

// A byte[] of the text, without its NUL.
NativeStatus return_text_bytes(Call *call, const char *text);
