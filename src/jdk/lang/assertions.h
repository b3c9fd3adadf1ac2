// Which classes have their assertions on. That is as with `java -ea`, and then as the launch's own flags say.
#pragma once

#include "base/vector.h"

// Call before the JDK boots. The flags are as in Launch.
void assertions_configure(const Strings *flags);
