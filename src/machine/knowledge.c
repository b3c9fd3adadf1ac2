#include "machine/knowledge.h"

#include "machine/hoisting.h"
#include "machine/machine.h"
#include "machine/region.h"
#include "runtime/reduction/discipline.h"
#include "runtime/reduction/facts.h"

bool machine_has_news(void) { return discipline_has_news(); }
bool machine_lacks_facts(void) { return facts_are_lacking(); }

void machine_learn_fact(uint32_t fact) { facts_learn(fact); }

void knowledge_open(void) { discipline_open(); }
void knowledge_apply_news(void) { discipline_apply_news(); }
void knowledge_load(void) {
    discipline_begin_round();
    action_begin_round();
    region_forget_all();
}
void knowledge_forget_conflicts(void) { discipline_forget(); }

void knowledge_pack(Bytes *bytes, bool with_uses) {
    hoisting_pack(bytes);
    discipline_pack(bytes, with_uses);
}

bool knowledge_merge(Packed *packed) { return hoisting_merge(packed) && discipline_merge(packed); }

bool knowledge_adopt(Packed *packed) {
    discipline_apply_news();
    discipline_forget();
    return hoisting_adopt(packed) && discipline_merge(packed);
}
