#include "jdk/lang/preview.h"

#include "runtime/native.h"

bool preview_is_enabled;

static NativeStatus is_enabled(Call *call) { return return_int(call, preview_is_enabled); }

const NativeEntry preview_natives[] = {{"jdk/internal/misc/PreviewFeatures", "isPreviewEnabled", is_enabled}, {0}};
