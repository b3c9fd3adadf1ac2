#include "runtime/classes/mocking.h"

#include "base/files.h"
#include "runtime/classes/application.h"
#include "runtime/vm.h"

bool class_is_of_mocking(const Class *class) {
    return vm.revision >= REVISION_PLATFORM &&
           (text_starts_with(class->name, "org/mockito/") || text_starts_with(class->name, "net/bytebuddy/") ||
            text_starts_with(class->name, "org/objenesis/")) &&
           class_is_of_library(class);
}
