#include "runtime/classes/scopes.h"

#include "base/map.h"

typedef struct {
    const Method *method;
    const uint32_t *read_maps, *scope_maps; // the second are made on demand
} Maps;

static VECTOR(Maps) admitted;
static Map numbers; // from 1, by the method's handle

uint32_t scopes_facts;

static Maps *maps_of(const Method *method) {
    uint64_t number = method->owner->in_jdk ? 0 : map_get(&numbers, handle_of(method));
    return number ? &admitted.items[number - 1] : NULL;
}

// A method that is too large for that keeps only what it reads.
static const uint32_t *scope_maps(Maps *maps) {
    if (maps->scope_maps) return maps->scope_maps;
    const Code *code = code_decode_keeping_scopes(maps->method->owner->file, maps->method->member, &(Error){0});
    return maps->scope_maps = code ? code->maps : maps->read_maps;
}

static void put_in_force(Maps *maps) {
    ((Code *)maps->method->code)->maps = scopes_facts ? scope_maps(maps) : maps->read_maps;
}

void scopes_admit(Method *method) {
    VECTOR_PUSH(admitted, (Maps){method, method->code->maps});
    *map_slot(&numbers, handle_of(method)) = admitted.count;
    put_in_force(&VECTOR_LAST(admitted));
}

void scopes_switch(void) {
    scopes_facts = vm.facts & FACT_REFERENCES;
    VECTOR_EACH (maps, admitted) put_in_force(maps);
}

static const uint32_t *map_among(const uint32_t *maps, const Code *code, const Instruction *at) {
    return maps + (code_live_map(code, at) - code->maps);
}

const uint32_t *scopes_read_map(const Method *method, const Instruction *at) {
    const Maps *maps = maps_of(method);
    return map_among(maps ? maps->read_maps : method->code->maps, method->code, at);
}

void frame_each_root(const Thread *thread, const Frame *frame, void (*visit)(Slot *)) {
    Maps *maps = vm.phase == PHASE_PRELUDE ? maps_of(frame->method) : NULL;
    if (!maps) {
        frame_each_reference(thread, frame, visit);
        return;
    }
    const Code *code = frame->method->code;
    const uint32_t *references = map_among(scope_maps(maps), code, frame->at) + code->map_words;
    for (uint32_t i = 0, extent = frame_extent(thread, frame); i < extent; i++) {
        if (map_has_register(references, i)) visit(&frame->registers[i]);
    }
}
