// The tables of natives and policies, and whether they fit the JDK.
//
// An update of the JDK may rename a method, and the entry for it then matches nothing. That is safe for a native
// method, which ends the run as unsupported, and for quiet code, which is then scheduled like any other. But the
// policies of java.util.concurrent rest on each other, and an essential entry's method would run unwatched.
#pragma once

#include "base/symbol.h"

void natives_install(void);

// Each names an entry that matches nothing, or is NULL.
typedef struct {
    Symbol policy, essential;
} Misfits;

// Kept in the boot image.
extern Misfits misfits;

// Compares the tables with the open JDK.
void natives_find_misfits(void);
