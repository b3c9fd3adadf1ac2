// Every native, override and library policy, in one list.
#pragma once

// Hands the list to the runtime.
void natives_install(void);
