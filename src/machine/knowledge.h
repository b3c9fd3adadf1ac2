// What the machine has learned of the program: conflicts, facts, and classes to hoist. It is shared with forked
// workers.
#pragma once

#include "base/packed.h"

#include <jansson.h>
#include <stdbool.h>

// Before workers are forked.
void knowledge_open(void);

// Puts the news into force. Call it in one process, and then knowledge_load in each.
void knowledge_apply_news(void);
void knowledge_load(void);

// Forgets the conflicts, when objects get other names.
void knowledge_forget_conflicts(void);

// For a replay file of a weak round: which variables are weak decides what its choices are.
json_t *knowledge_to_json(void);

// Call once `vm.facts` is the file's.
void knowledge_from_json(const json_t *array);

// For processes that do not share it. Without `with_uses`, only what a round needs to begin.
void knowledge_pack(Bytes *bytes, bool with_uses);

// Each is false if it is damaged. Merging adds to what this process knows; adopting replaces that.
bool knowledge_merge(Packed *packed);
bool knowledge_adopt(Packed *packed);
