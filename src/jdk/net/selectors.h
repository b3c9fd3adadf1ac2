// Waiting for endpoints: the JDK's epoll, its poll, and the waits of virtual threads.
#pragma once

#include "runtime/native.h"

// The endpoint is being closed: drops the interests that it has as a selector, and those in it.
void selectors_forget(Ref endpoint);
