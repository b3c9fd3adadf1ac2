// Maps JPF's keys onto cupper's options, and names those that it does not honour.
#include "jpf/keys.h"

#include "base/files.h"
#include "base/text.h"
#include "jpf/mapping.h"
#include "plugin/plugins.h"

#include <stdarg.h>
#include <stdio.h>

// Read where they apply: by the report, by Verify, or by a built-in listener that needs no naming.
static const char READ_LATER[] =
    "report.console.start,report.console.property_violation,report.console.constraint,report.console.finished,"
    "report.console.file,report.console.show_steps,report.console.show_source,report.console.show_cg,"
    "report.console.show_location,cg.boolean.false_first,cg.enable_atomic,vm.verify.ignore_path,vm.path_output,"
    "vm.halt_on_throw,vm.enable_assertions,vm.disable_assertions,site,target.test_method,test.*,cupper.*";

// With any other value than these, separated by spaces, JPF would check something that cupper does not.
static const struct {
    const char *key, *harmless, *remedy;
} DECISIVE[] = {
    {"vm.class", ".vm.SingleProcessVM", "cupper checks one process"},
    {"jvm.insn_factory.class", ".jvm.bytecode.InstructionFactory .numeric.NumericInstructionFactory",
     "replace instructions with a plug-in (docs/plugins.md), or use `cupper explore` for symbolic execution"},
    {"vm.insn_factory.class", ".jvm.bytecode.InstructionFactory .numeric.NumericInstructionFactory",
     "replace instructions with a plug-in (docs/plugins.md), or use `cupper explore` for symbolic execution"},
    {"symbolic.method", "", "use `cupper explore --method`"},
    {"vm.scheduler.class", ".vm.DelegatingScheduler", "cupper explores all schedules"},
    {"vm.scheduler.sync.class", ".vm.AllRunnablesSyncPolicy", "cupper explores all schedules"},
    {"vm.process_finalizers", "false", "cupper never runs finalizers"},
    {"vm.finalize", "false", "cupper never runs finalizers"},
    {"vm.sysprop.file", "", "give system properties with -Dkey=value"},
    {"shell", "", "cupper has no shells"},
};

void jpf_warn(const Entry *entry, const char *format, ...) {
    if (entry->is_ambient) return;
    (void)fprintf(stderr, "cupper: warning: %s: %s ", entry->origin, entry->key);
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(stderr, format, arguments);
    va_end(arguments);
    (void)fputc('\n', stderr);
}

static bool refuse_decisive_keys(Mapping *mapping) {
    for (size_t i = 0; i < COUNT_OF(DECISIVE); i++) {
        const Entry *entry = mapping_entry(mapping, DECISIVE[i].key);
        Strings harmless = {0};
        text_split(DECISIVE[i].harmless, " ", &harmless);
        bool is_harmless = !entry || strings_contain(&harmless, jpf_abbreviated(entry->value));
        strings_free(&harmless);
        if (!is_harmless)
            return error_set(mapping->error, "%s: %s = %s is not supported, and could change the verdict; %s",
                             entry->origin, entry->key, entry->value, DECISIVE[i].remedy);
    }
    return true;
}

// A generator called NAME has the keys NAME.*.
static void accept_generators(Mapping *mapping) {
    VECTOR_EACH (entry, mapping->config->entries) {
        if (!entry->value || !text_ends_with(entry->key, ".class")) continue;
        if (!text_starts_with(jpf_abbreviated(entry->value), ".vm.choice.")) continue;
        char *pattern = format_text("%.*s*", (int)(strlen(entry->key) - strlen("class")), entry->key);
        mapping_accept(mapping, pattern);
        free(pattern);
    }
}

static bool map_processors(Mapping *mapping) {
    const Entry *entry = mapping_entry(mapping, "cg.max_processors");
    uint64_t count = 0;
    if (!entry || entry->is_ambient) return true;
    if (!mapping_limit(mapping, entry->key, &count) || count < 1 || count > MOST_PROCESSORS)
        return mapping_reject(mapping, entry, "a number from 1 to 1024");
    if (count > 1) jpf_warn(entry, "is the only number of processors that is tried");
    mapping->launch->processors = (int)count;
    return true;
}

static bool map_errors(Mapping *mapping) {
    bool ignores = false;
    bool passes = true;
    if (!mapping_flag(mapping, "vm.ignore_uncaught_handler", &ignores) ||
        !mapping_flag(mapping, "vm.pass_uncaught_handler", &passes))
        return false;
    if (passes && !ignores) VECTOR_PUSH(mapping->launch->settings, "cupper.trusts_handlers=true");
    // A TestJPF test states what JPF finds, and JPF takes no exit or hang for an error, and has no stale reads.
    if (config_get(mapping->config, "target.test_method")) {
        VECTOR_PUSH(mapping->launch->allowed, "exit");
        VECTOR_PUSH(mapping->launch->allowed, "hang");
        mapping->launch->memory_model = MEMORY_SEQUENTIAL;
    }
    return true;
}

static void warn_of_the_rest(Mapping *mapping) {
    const Entry *publishers = mapping_entry(mapping, "report.publisher");
    if (publishers && strcmp(publishers->value, "console") != 0)
        jpf_warn(publishers, "can only be console; --json and --html give other formats");
    VECTOR_EACH (entry, mapping->config->entries) {
        if (entry->is_used || !entry->value) continue;
        if (text_ends_with(entry->key, "native_classpath") || text_ends_with(entry->key, "peer_packages"))
            jpf_warn(entry, "is not honoured: native peers do not run, and must become plug-ins (docs/plugins.md)");
        else if (!text_ends_with(entry->key, ".test_classpath"))
            jpf_warn(entry, "is not honoured");
    }
}

bool jpf_apply_keys(Config *config, Launch *launch, CheckOptions *options, Error *error) {
    Mapping mapping = {config, launch, options, error};
    options->show_output = true;
    mapping_accept(&mapping, READ_LATER);
    accept_generators(&mapping);
    if (!refuse_decisive_keys(&mapping) || !map_search(&mapping) || !map_listeners(&mapping) ||
        !map_processors(&mapping) || !map_errors(&mapping) ||
        !mapping_flag(&mapping, "vm.tree_output", &options->show_output) ||
        !mapping_flag(&mapping, "cg.enumerate_random", &launch->enumerate_random))
        return false;
    warn_of_the_rest(&mapping);
    if (!launch_setting(launch, "cg.enumerate_random")) VECTOR_PUSH(launch->settings, "cg.enumerate_random=false");
    if (options->no_matching) VECTOR_PUSH(launch->settings, "cupper.matching=false");
    return true;
}
