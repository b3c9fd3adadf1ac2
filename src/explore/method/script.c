// Makes the choices of the driver of --method, and records what it builds.
#include "explore/method/script.h"

#include "base/files.h"
#include "base/shared_memory.h"
#include "explore/java_source.h"
#include "explore/path.h"

Script script;

// The names of a run's counters of choices.
#define WAYS hash_pair(symbol_hash(SYMBOL("way")), 0)
#define TWINS hash_pair(symbol_hash(SYMBOL("same")), 0)

static atomic_bool *was_ever_entered;

void script_open(void) { was_ever_entered = reserve_shared_pages(sizeof *was_ever_entered); }
bool script_was_ever_entered(void) { return *was_ever_entered; }

void script_clear(void) {
    VECTOR_EACH (item, script.items) VECTOR_FREE(item->chars);
    script.items.count = 0;
    script.has_entered = false;
}

static Ref counter(uint64_t name) { return named_cell(CLASS("[I"), name); }

bool script_has_chosen(void) { return get_int(counter(WAYS), ARRAY_DATA) || get_int(counter(TWINS), ARRAY_DATA); }

void script_rewind(void) {
    set_int(counter(WAYS), ARRAY_DATA, 0);
    set_int(counter(TWINS), ARRAY_DATA, 0);
}

bool script_take_draw(const Thread *thread, Draw draw) {
    const Class *drawer = thread_top(thread)->method->owner;
    bool is_driver = drawer->in_jdk && text_starts_with(drawer->name, "cupper/method/");
    if (is_driver) VECTOR_PUSH(script.items, draw);
    return is_driver;
}

static NativeStatus record(char type, uint64_t bits, Ref text) {
    if (!path.is_concrete) return NATIVE_DONE;
    Draw item = {.type = type, .bits = bits};
    if (text) chars_of_string(text, &item.chars);
    VECTOR_PUSH(script.items, item);
    return NATIVE_DONE;
}

// Choices have names of their own, so they do not change the numbers of the draws.
static NativeStatus choose_way(Call *call) {
    Symbol name = symbol_format("way%u", counter_next(WAYS));
    return return_int(call, (int32_t)path_choose(name, (uint32_t)argument_int(call, 0), false));
}

static NativeStatus choose_twin(Call *call) {
    counter_next(TWINS);
    Ref candidates = argument_reference(call, 1);
    uint32_t choice =
        path_choose(symbol_format("same%d", argument_int(call, 0)), (uint32_t)argument_int(call, 2) + 1, false);
    if (!choice) return return_int(call, -1);
    uint32_t twin = get_int(candidates, ARRAY_DATA + (choice - 1) * (uint32_t)sizeof(int32_t));
    record(ITEM_SAME, twin, 0);
    return return_int(call, (int32_t)twin);
}

static NativeStatus enter(Call *call) {
    script.has_entered = true;
    if (!*was_ever_entered) *was_ever_entered = true;
    return return_int(call, script.wants_outcome);
}

NativeStatus script_answer(Call *call, Expr *result) {
    *result = 0;
    Symbol name = call->method->name;
    if (name == SYMBOL("form")) return record(ITEM_FORM, (uint32_t)argument_int(call, 0), 0);
    if (name == SYMBOL("number")) return record((char)argument_int(call, 2), (uint64_t)argument_long(call, 0), 0);
    if (name == SYMBOL("text")) return record('L', 0, argument_reference(call, 0));
    if (name == SYMBOL("enter")) return enter(call);
    if (name != SYMBOL("choose") && name != SYMBOL("chooseTwin")) return NATIVE_DECLINED;
    sources.has_draws = true;
    return name == SYMBOL("choose") ? choose_way(call) : choose_twin(call);
}
