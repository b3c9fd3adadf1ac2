// Listeners and keys that change which exceptions are thrown, and which count as errors.
#include "plugin/listeners/listeners.h"

static const char *message_of(CupperObject exception) {
    const char *message = plugin_host.text(plugin_host.field(exception, "detailMessage").object);
    return message ? message : "";
}

static void fail_on_assertion(const CupperInstruction *instruction) {
    CupperObject thrown = instruction->object;
    if (instruction->operation != CUPPER_THROW || !plugin_host.is_instance(thrown, "java.lang.AssertionError")) return;
    plugin_host.fail("gov.nasa.jpf.listener.AssertionProperty", "failed assertion: \"%s\" at %s", message_of(thrown),
                     place_in_trace(&instruction->place));
}

const CupperPlugin assertion_property = {CUPPER_PLUGIN_VERSION, .instruction = fail_on_assertion};

static bool key_matches(const char *key, const char *name) {
    Strings patterns = {0};
    setting_list(key, &patterns);
    bool matches = any_pattern_matches(&patterns, name);
    strings_free(&patterns);
    return matches;
}

static void fail_on_catch(const CupperPlace *handler, CupperObject exception) {
    if (!key_matches("vm.halt_on_throw", plugin_host.class_of(exception))) return;
    plugin_host.fail("gov.nasa.jpf.vm.NoUncaughtExceptionsProperty", "%s: %s\n\tcaught at %s",
                     plugin_host.class_of(exception), message_of(exception), place_in_trace(handler));
}

const CupperPlugin halt_on_throw = {CUPPER_PLUGIN_VERSION, .caught = fail_on_catch};

// A class's initialiser asks on behalf of its outermost class.
static void give_assertion_status(const CupperInstruction *call) {
    char *name = text_trimmed(call->place.class_name, strcspn(call->place.class_name, "$"));
    bool is_enabled = !plugin_host.setting("vm.enable_assertions") || key_matches("vm.enable_assertions", name);
    plugin_host.give((CupperValue){'Z', .integer = is_enabled && !key_matches("vm.disable_assertions", name)});
    free(name);
}

const CupperPlugin assertion_switch = {
    CUPPER_PLUGIN_VERSION,
    .natives = (const CupperNative[]){{"java.lang.Class", "desiredAssertionStatus", give_assertion_status}, {0}}};

static double deepest_stack = 42;

static const char *read_stack_depth(const CupperHost *host) {
    static Error error;
    (void)host;
    return setting_number("sdc.max_stack_depth", &deepest_stack, &error) ? NULL : error.text;
}

static void check_stack_depth(const CupperInstruction *instruction) {
    if (instruction->operation == CUPPER_CALL && instruction->depth >= deepest_stack)
        plugin_host.throw_new("java.lang.StackOverflowError", NULL);
}

const CupperPlugin stack_depth_checker = {CUPPER_PLUGIN_VERSION, .start = read_stack_depth,
                                          .instruction = check_stack_depth};

typedef struct {
    char *exception, *message; // the message may be NULL
    char *pattern;             // of a class or a method
    long line;                 // of a class; or after a method's first; or -1 to throw in place of a call
    int first_line;            // of the method, once it has run
} Injection;

static VECTOR(Injection) injections;

// EXCEPTION or EXCEPTION("message"), then @CLASS:LINE, @CLASS.METHOD(TYPES) or @CLASS.METHOD(TYPES):OFFSET.
static bool read_injection(const char *text) {
    const char *where = strrchr(text, '@');
    if (!where) return false;
    const char *colon = strchr(++where, ':');
    const char *quote = strchr(text, '"');
    char *end = NULL;
    long line = colon ? strtol(colon + 1, &end, 10) : -1;
    if (colon ? line < 0 || *end || end == colon + 1 : !strchr(where, '.')) return false;
    VECTOR_PUSH(injections, (Injection){text_trimmed(text, strcspn(text, "(@")),
                                        quote ? text_trimmed(quote + 1, strcspn(quote + 1, "\"")) : NULL,
                                        text_trimmed(where, strcspn(where, ":")), line});
    return true;
}

static const char *read_injections(const CupperHost *host) {
    Strings texts = {0};
    if (host->setting("ei.exception")) text_split(host->setting("ei.exception"), ";", &texts);
    bool valid = true;
    VECTOR_EACH (text, texts) valid = valid && read_injection(*text);
    strings_free(&texts);
    return valid ? NULL : "ei.exception needs EXCEPTION@CLASS:LINE or EXCEPTION@CLASS.METHOD(TYPES)[:OFFSET]";
}

static bool applies(Injection *injection, const CupperInstruction *seen) {
    const CupperPlace *place = &seen->place;
    if (injection->line < 0)
        return seen->operation == CUPPER_CALL &&
               method_matches(injection->pattern, seen->owner, seen->member, seen->descriptor);
    if (!strchr(injection->pattern, '('))
        return place->line == injection->line && text_matches(injection->pattern, place->class_name);
    if (!method_matches(injection->pattern, place->class_name, place->method, place->descriptor)) return false;
    if (!injection->first_line) injection->first_line = place->line;
    return place->line == injection->first_line + injection->line;
}

static void inject(const CupperInstruction *seen) {
    VECTOR_EACH (injection, injections) {
        if (!applies(injection, seen)) continue;
        plugin_host.throw_new(injection->exception, injection->message);
        return;
    }
}

const CupperPlugin exception_injector = {CUPPER_PLUGIN_VERSION, .start = read_injections, .instruction = inject};

static Strings scarce_types;

static const char *read_scarce_types(const CupperHost *host) {
    setting_list("oome.types", &scarce_types);
    return host->setting("oome.locations") ? "oome.locations is not supported; oome.types is" : NULL;
}

// A pattern that ends with + takes in the subclasses, whose constructors call the class's.
static void refuse_memory(const CupperInstruction *seen) {
    if (seen->operation != CUPPER_CALL || strcmp(seen->member, "<init>") != 0) return;
    VECTOR_EACH (type, scarce_types) {
        char *pattern = text_trimmed(*type, strcspn(*type, "+"));
        bool matches = text_matches(pattern, strchr(*type, '+') ? seen->owner : plugin_host.class_of(seen->object));
        free(pattern);
        if (!matches) continue;
        plugin_host.throw_new("java.lang.OutOfMemoryError", NULL);
        return;
    }
}

const CupperPlugin memory_refuser = {CUPPER_PLUGIN_VERSION, .start = read_scarce_types, .instruction = refuse_memory};
