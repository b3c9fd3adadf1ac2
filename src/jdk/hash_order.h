// Other assignments of identity hashes, for a program that iterates over a table which they order.
//
// Once that is known (FACT_HASH_ORDER), a path chooses an assignment when the program's tables first ask for a new
// hash. Besides the usual one, all keys may fall into one bucket, or each into the bucket before the last one's. So a
// table gives its keys both in the order in which they came and in the reverse. The hashes stay distinct and never
// change, so a real JVM could have given them.
#pragma once

#include "runtime/threads/thread.h"

// Call before the thread asks for the object's identity hash. False if the transition ended.
bool hash_order_prepare(Thread *thread, Ref object);
