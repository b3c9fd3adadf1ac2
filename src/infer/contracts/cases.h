// How a contract's cases are made from paths. Private to this folder.
#pragma once

#include "infer/contracts/contract.h"

void cases_add_path(Contract *contract, const Path *path, bool is_tested);
void cases_note_gap(Contract *contract, const char *reason);
// Merges and shortens the cases, and works out `requires` and `uncovered`.
void cases_finish(Contract *contract);

// Roughly its length in the report.
uint32_t case_size(const Case *item);
