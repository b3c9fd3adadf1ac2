// What other classes share with java.lang.System.
#pragma once

#include "runtime/native.h"

// Watches a method that changes a setting of the whole JVM. A class initialiser that ran early would have missed the
// new value.
NativeStatus changes_setting(Call *call);
