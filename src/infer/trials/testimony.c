#include "infer/trials/testimony.h"

#include "base/text.h"
#include "infer/trials/portrait.h"
#include "infer/trials/witness.h"
#include "runtime/classes/loader.h"

static const char *text_in(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static bool is_vague(const json_t *holder, const char *key) {
    if (json_object_get(holder, "partial")) return true;
    bool has_parts = false;
    for (int kind = 0; !json_object_get(holder, key) && kind < 2; kind++) {
        const json_t *parts = json_object_get(holder, kind ? "contents" : "fields");
        for (size_t i = 0; i < json_array_size(parts); i++, has_parts = true)
            if (is_vague(json_array_get(parts, i), "value")) return true;
    }
    return !json_object_get(holder, key) && !has_parts;
}

// Inputs without a case need no mention: unless there is a gap, the tests had none.
static bool leaves_open(const json_t *method) {
    const json_t *cases = json_object_get(method, "cases");
    bool is_open = !json_array_size(cases) || json_array_size(json_object_get(method, "gaps"));
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *item = json_array_get(cases, i), *writes = json_object_get(item, "writes");
        is_open |= json_array_size(json_object_get(item, "calls")) || json_object_get(item, "partial");
        is_open |= !json_object_get(item, "throws") && strcmp(text_in(method, "returns"), "void") != 0 &&
                   is_vague(item, "result");
        for (size_t j = 0; j < json_array_size(writes); j++) is_open |= is_vague(json_array_get(writes, j), "value");
    }
    return is_open;
}

void testimony_attach(const Subjects *subjects) {
    VECTOR_EACH (subject, *subjects) {
        VECTOR_EACH (method, subject->methods) {
            json_t *observations = leaves_open(method->json) ? witness_observations(method->record->method) : NULL;
            if (observations) json_object_set_new(method->json, "observations", observations);
        }
    }
}

static bool includes(const json_t *all, const json_t *some) {
    for (size_t i = 0; i < json_array_size(some); i++) {
        bool is_found = false;
        for (size_t j = 0; j < json_array_size(all); j++)
            is_found |= json_equal(json_array_get(some, i), json_array_get(all, j));
        if (!is_found) return false;
    }
    return true;
}

static const Class *loaded_class(Symbol name) {
    for (size_t i = 0; i < loader_class_count(); i++)
        if (!strcmp(class_java_name(loader_class_at(i)), name)) return loader_class_at(i);
    return NULL;
}

// Otherwise it may have been renamed.
static bool constant_exists(const char *name) {
    const char *dot = strrchr(name, '.');
    const Class *class = dot ? loaded_class(symbol_of_bytes(name, (size_t)(dot - name))) : NULL;
    return class && class_declared_field(class, symbol_of(dot + 1), NULL);
}

// A class that only one version has may be the other under a new name.
static bool are_two_classes(const json_t *old_result, const char *old, const char *new) {
    const json_t *classes = json_object_get(old_result, "classes");
    for (size_t i = 0; i < json_array_size(classes); i++) {
        const char *name = text_in(json_array_get(classes, i), "name");
        if (name && !strcmp(name, new)) return loaded_class(symbol_of(old));
    }
    return false;
}

static int kind_of(const char *text) {
    return text_starts_with(text, CONSTANT_OPENING) ? '.' : strchr(OBJECT_OPENING "[{\"'O", text[0]) ? text[0] : 0;
}

// For two texts that are not equal. Values of two kinds are a matter of representation.
static bool is_difference(const json_t *old_result, const char *old, const char *new) {
    if (!strcmp(old, "null") || !strcmp(new, "null")) return true;
    if (!strcmp(old, UNSEEN) || !strcmp(new, UNSEEN) || kind_of(old) != kind_of(new)) return false;
    if (text_starts_with(old, CONSTANT_OPENING)) return constant_exists(old + strlen(CONSTANT_OPENING));
    return !text_starts_with(old, OBJECT_OPENING) ||
           are_two_classes(old_result, old + strlen(OBJECT_OPENING), new + strlen(OBJECT_OPENING));
}

static bool lies_within(const Strings *holders, const char *place) {
    VECTOR_EACH (holder, *holders)
        if (text_starts_with(place, *holder) && strchr(".[", place[strlen(*holder)])) return true;
    return false;
}

// With the parameters' names for "$1" and so on, outside quotes. A new string.
static char *with_names(const json_t *method, const char *text) {
    Bytes named = {0};
    for (const char *at = text; *at; at++) {
        char *end = NULL;
        bool begins_place = *at == '$' && (at == text || (at > text + 1 && at[-2] == ',' && at[-1] == ' '));
        size_t number = begins_place ? strtoul(at + 1, &end, 10) : 0;
        const char *name = text_in(json_array_get(json_object_get(method, "parameters"), number - 1), "name");
        bytes_append(&named, name ? name : at, name ? strlen(name) : 1);
        if (name && end) at = end - 1;
    }
    VECTOR_PUSH(named, 0);
    return (char *)named.items;
}

static json_t *outcome_at(const json_t *method, const char *place, const char *text) {
    const char *shown = !strcmp(text, UNSEEN) ? "an object" : text;
    if (!strcmp(place, "\\result")) return json_sprintf("returns %s", shown);
    char *named = with_names(method, place);
    json_t *outcome = json_sprintf("afterwards %s is %s", named, shown);
    free(named);
    return outcome;
}

static json_t *ending(const char *thrown) {
    return thrown ? json_sprintf("throws %s", thrown) : json_string("returns");
}

// The members "old" and "new", or NULL.
static json_t *find_difference(const json_t *old_result, const json_t *method, const json_t *old, const json_t *new) {
    const char *was_thrown = text_in(old, "throws"), *is_thrown = text_in(new, "throws");
    if (was_thrown && is_thrown && !strcmp(was_thrown, is_thrown)) return NULL;
    if (was_thrown || is_thrown) return json_pack("{soso}", "old", ending(was_thrown), "new", ending(is_thrown));
    Strings incomparable = {0};
    json_t *difference = NULL, *value = NULL;
    const char *place = NULL;
    json_object_foreach(json_object_get(new, "after"), place, value) {
        const char *is = json_string_value(value), *was = text_in(json_object_get(old, "changes"), place);
        if (!was && json_is_true(json_object_get(old, "whole"))) was = text_in(json_object_get(new, "before"), place);
        if (difference || (was && !strcmp(was, is)) || lies_within(&incomparable, place)) continue;
        if (was && is_difference(old_result, was, is))
            difference =
                json_pack("{soso}", "old", outcome_at(method, place, was), "new", outcome_at(method, place, is));
        else if (was)
            VECTOR_PUSH(incomparable, place);
    }
    VECTOR_FREE(incomparable);
    return difference;
}

json_t *testimony_of_change(const json_t *old_result, const json_t *old, const SubjectMethod *present) {
    if (json_equal(json_object_get(old, "code"), json_object_get(present->json, "code"))) return NULL;
    const json_t *observations = json_object_get(old, "observations");
    for (size_t i = 0; i < json_array_size(observations); i++) {
        const json_t *observation = json_array_get(observations, i);
        const json_t *call = witness_call(present->record->method, text_in(observation, "input"));
        const json_t *read_then = json_object_get(observation, "statics"), *read_now = json_object_get(call, "statics");
        if (!call || !(includes(read_then, read_now) || includes(read_now, read_then))) continue;
        json_t *verdict = find_difference(old_result, present->json, observation, call);
        if (!verdict) continue;
        char *shown = with_names(present->json, text_in(call, "shown"));
        json_object_update_new(
            verdict, json_pack("{sssss[o]sbsb}", "status", "changed", "clause", "an observed call", "input",
                               json_sprintf("// a call that the tests make%s%s", *shown ? ", with " : "", shown),
                               "proved", true, "observed", true));
        free(shown);
        return verdict;
    }
    return NULL;
}
