// Makes a recursion overflow where it would on a real JVM, whose stack is smaller than the machine's.
#pragma once

#include <stdint.h>

// What `java` gives a thread on this kind of processor.
#ifdef __x86_64__
enum { JAVA_STACK_SIZE = 1 << 20 };
#else
enum { JAVA_STACK_SIZE = 2 << 20 };
#endif

// `usual_size` is in bytes, for the threads that neither -Xss nor the program gives another.
void stack_gauge_open(uint32_t usual_size);
