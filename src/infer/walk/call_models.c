// Walks the Java models under guest/vm/cupper/infer in place of the JDK's iterators, streams and compound operations.
// They turn those into plain loops, for which closed forms can be found.
#include "infer/terms/contents.h"
#include "infer/terms/library.h"
#include "infer/walk/site.h"
#include "runtime/classes/loader.h"

// A model of an instance method is a static one of the same name, with the receiver as its first parameter.
static const struct {
    const char *modelled, *model;
} models[] = {
    {"java/util/Collection", "Collections"},
    {"java/util/Collections", "Collections"},
    {"java/util/Map", "Maps"},
    {"java/util/Optional", "Optionals"},
    {"java/util/Collection", "Sources"},
    {"java/util/Arrays", "Sources"},
    {"java/lang/String", "Sources"},
    {"java/util/stream/Stream", "Sources"},
    {"java/util/stream/IntStream", "Sources"},
    {"java/util/stream/LongStream", "Sources"},
    {"java/util/stream/Collectors", "Gathering"},
};

// A model's result may have another type than the real one.
static const Method *method_taking(const Class *class, Symbol name, const char *receiver, Symbol descriptor,
                                   bool is_static) {
    Symbol parameters =
        symbol_format("(%s%.*s", receiver, (int)(descriptor_result(descriptor) - descriptor - 1), descriptor + 1);
    for (const Method *method = class->methods; method < class->methods + class->method_count; method++)
        if (method->name == name && strncmp(method->descriptor, parameters, strlen(parameters)) == 0 &&
            !(method->access & ACC_STATIC) != is_static && !(method->access & ACC_BRIDGE))
            return method;
    return NULL;
}

static const Method *model_of(const Method *method, Class *receiver) {
    bool is_static = method->access & ACC_STATIC;
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        Class *modelled = loader_known_class(models[i].modelled);
        if (is_static ? method->owner != modelled : !receiver || !class_is_subtype(receiver, modelled)) continue;
        const Class *class = loader_known_class(symbol_format(MODELS_PACKAGE "%s", models[i].model));
        const Method *model =
            method_taking(class, method->name, is_static ? "" : class_descriptor(modelled), method->descriptor, true);
        if (model) return model;
    }
    return NULL;
}

static bool call_inside_models(Site *site) {
    const Method *method = site->method;
    const FreshObject *fresh =
        method->access & ACC_STATIC ? NULL : effects_fresh(site_effects(site), site->arguments[0]);
    if (fresh && class_is_model(fresh->class) && !site->is_special)
        method = fresh->is_shared ? NULL : method_taking(fresh->class, method->name, "", method->descriptor, false);
    if (!method || !class_is_model(method->owner)) return false;
    site_follow(site, method, site->arguments, NULL);
    return true;
}

// An Iterable has no terms for its items unless it is a collection. The recorded call tells whether it was one.
static void narrow_iterable(Site *site) {
    const Trace *callee = site->activation->event.callee;
    Class *collection = CLASS("java/util/Collection");
    Class *declared = type_class(term_type(site->arguments[0]));
    if (site->method->owner != CLASS("java/lang/Iterable") || !declared || !declared->in_jdk ||
        class_is_subtype(declared, collection) || !method_fits(site->method, "iterator()* forEach(*") ||
        (callee && !callee->method->owner->in_jdk))
        return;
    walker_insist(site->walker, term_instance(site->arguments[0], collection), "an Iterable may be no collection");
    site->arguments[0] = term_cast(site->arguments[0], collection, CAST_CHECKED);
}

static bool gives_pipeline(const Method *model) {
    const Class *result = type_class(type_at(descriptor_result(model->descriptor)));
    return result && class_is_model(result);
}

bool call_model(Site *site) {
    Walker *walker = site->walker;
    if (call_inside_models(site)) return true;
    bool is_static = site->method->access & ACC_STATIC;
    if (site->is_special || term_mentions(site->arguments[is_static && site->count > 1], MEANS_UNKNOWN)) return false;
    if (!is_static) narrow_iterable(site);
    Class *receiver = is_static ? NULL : type_class(term_type(site->arguments[0]));
    bool is_collection = family_of_class(receiver) != FAMILY_NONE;
    const Method *model = is_static || (receiver && receiver->in_jdk) ? model_of(site->method, receiver) : NULL;
    if (!model || (is_collection && !contents_family(site->arguments[0]))) return false;
    if (!gives_pipeline(model) && call_function(site)) return true;
    bool changes = method_fits(site->method, "add* put* compute* merge(*");
    Expr changed = site->arguments[is_static];
    if (changes &&
        (contents_family(changed) <= FAMILY_COLLECTION || contents_holder(changed) != changed || term_is_made(changed)))
        return false;
    bool had_proviso = walker->has_proviso;
    // A collection that refuses changes does so even where the model would make none.
    if (changes && !library_is_plain_collection(changed)) {
        site_assume_return(site);
        walker->has_proviso = !site_passes(site, MEANS_FRESH);
    }
    Expr arguments[EXPR_MOST_ARGUMENTS + 1] = {expr_int(0)};
    memcpy(arguments + !is_static, site->arguments, site->count * sizeof(Expr));
    if (walker_is_running(walker)) site_follow(site, model, arguments, NULL);
    walker->has_proviso = had_proviso;
    return true;
}
