// Calls of the program's own code with one target: whether to name one, to follow it, or to do neither.
#include "infer/terms/access.h"
#include "infer/terms/library.h"
#include "infer/walk/site.h"

static bool is_active(const Activation *activation, const Method *method) {
    while (activation && activation->method != method) activation = activation->caller;
    return activation != NULL;
}

static bool shows_hidden(const Class *from, const Summary *summary, bool only_static_fields) {
    VECTOR_EACH (path, summary->paths) {
        if (has_hidden_member(from, path->condition, only_static_fields) ||
            has_hidden_member(from, path->result, only_static_fields))
            return true;
        VECTOR_EACH (write, path->effects.writes)
            if (has_hidden_member(from, write->value, only_static_fields) ||
                (write_is_visible(write) && has_hidden_member(from, location_term(write->at), only_static_fields)))
                return true;
    }
    return false;
}

// A method that works on fields which the contract cannot name is better named itself.
static bool hides_state(const Site *site, const Summary *summary) {
    const Class *from = site->walker->root->owner;
    const Class *owner = site->method->owner;
    if (owner == from) return false;
    if (site->method->access & ACC_STATIC || effects_fresh(site_effects(site), site->arguments[0]))
        return shows_hidden(from, summary, true);
    bool has_hidden_field = false;
    for (const Field *field = owner->fields; field < owner->fields + owner->field_count; field++)
        has_hidden_field |= !(field->access & (ACC_STATIC | ACC_SYNTHETIC)) && !can_name_field(from, field);
    return has_hidden_field && (!summary->is_complete || shows_hidden(from, summary, false));
}

static bool is_immutable(const Class *class) {
    if (!class || class->element || class->in_jdk || class_is_interface(class)) return false;
    for (; class; class = class->super)
        for (const Field *field = class->fields; field < class->fields + class->field_count; field++)
            if (!(field->access & (ACC_STATIC | ACC_FINAL)) && !class->in_jdk) return false;
    return true;
}

static const Trace *callee_trace(const Site *site) {
    const Trace *trace = site->activation->event.callee;
    return trace && trace->method == site->method && trace->facts.has_events ? trace : NULL;
}

static void follow(Site *site) {
    // The name is taken first, since it must hold of the state before the constructor has run.
    Expr name = site_constructs(site) && purity_is_function(site_purity(site)) ? site_name(site) : 0;
    site_follow(site, site->method, site->arguments, callee_trace(site));
    if (!name || site_purity(site)->is_promised) return;
    Expr arguments[EXPR_MOST_ARGUMENTS];
    size_t count = term_arguments(name, arguments);
    effects_fresh(site_effects(site), site->arguments[0])->construction = term_call(site->method, arguments, count);
}

// Whether to follow a call that could stand by name.
static bool is_better_followed(Site *site, const Summary *summary) {
    Symbol result = type_at(descriptor_result(site->method->descriptor));
    bool makes = type_is_reference(result[0]) && !library_is_value(result) && site_purity(site)->makes_result;
    bool has_new = site_constructs(site) || site_passes(site, MEANS_FRESH);
    // Nothing may be written to what a named call makes.
    if (summary->is_complete && (has_new || (makes && !is_immutable(type_class(result))))) return true;
    bool tells_more = has_new || makes || site->activation->event.thrown;
    site->walker->path.has_choice |= tells_more;
    return tells_more && site->walker->style == STYLE_FOLLOWING;
}

static bool call_recursion(Site *site) {
    Walker *walker = site->walker;
    Expr name = walker->recursions && site->method == walker->root && !site_constructs(site) ? site_name(site) : 0;
    if (!name || site_passes(site, MEANS_FRESH)) return false;
    VECTOR_PUSH(*walker->recursions, (Recursion){walker_condition(walker), name});
    if (*descriptor_result(site->method->descriptor) != 'V')
        site->result = term_call(site->method, site->arguments, site->count);
    return true;
}

void call_program(Site *site) {
    Walker *walker = site->walker;
    const Summary *summary = summary_of(site->method);
    if (call_recursion(site)) return;
    bool has_way = !site->activation->trace || callee_trace(site) || summary->is_complete;
    bool can_follow = has_way && !is_active(site->activation, site->method) && !hides_state(site, summary);
    const Purity *purity = site_purity(site);
    Expr name = summary->is_function || purity_is_function(purity) ? site_name(site) : 0;
    if (name && !(can_follow && is_better_followed(site, summary))) {
        walker->path.is_observed |= summary->is_function ? summary->is_observed : purity->is_promised;
        walker->path.is_circular |= !summary->is_ready;
        call_by_name(site, name);
        return;
    }
    // Where the callee has gaps, leaving it alone at least keeps what the caller does by itself.
    bool is_risky =
        can_follow && !name && walker->is_traced && !summary->is_complete && !site_passes(site, MEANS_FRESH);
    walker->path.has_choice |= is_risky;
    if (can_follow && !(is_risky && walker->style == STYLE_NAMING))
        follow(site);
    else
        call_unfollowed(site);
}
