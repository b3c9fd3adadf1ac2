// The flags that HotSpotDiagnosticMXBean tells of: those of HotSpot's that mean something on this machine.
#include "base/files.h"
#include "base/hash.h"
#include "jdk/management/beans.h"
#include "jdk/management/memory.h"
#include "runtime/classes/initialise.h"
#include "runtime/hotspot_switches.h"

#define FLAG "com/sun/management/internal/Flag"

typedef struct {
    const char *name;
    char type; // 'Z', 'J' or 'L'
    int64_t value;
    bool is_writeable; // none of these changes what the machine does
    uint8_t releases;
    const char *given_by; // the start of the flag of `java` that sets it, if the machine heeds one
} Option;

typedef struct {
    const Option *items;
    size_t count;
} Options;

// -XX:MaxDirectMemorySize comes to the library as a property.
static int64_t direct_memory_limit(void) {
    static const char key[] = "sun.nio.MaxDirectMemorySize=";
    int64_t limit = 0;
    VECTOR_EACH (pair, vm.properties) {
        if (text_starts_with(*pair, key)) limit = strtoll(*pair + strlen(key), NULL, 10);
    }
    return limit > 0 ? limit : 0;
}

#define HEEDED_SWITCH(name, usual) \
    { name, 'Z', hotspot_switch(name, usual), .given_by = (usual) ? "-XX:-" name : "-XX:+" name }

static Options all_options(void) {
    const Option options[] = {
        // The layout of objects, as Unsafe shows it: references of four bytes, and a header of sixteen.
        {"UseCompressedOops", 'Z', sizeof(Ref) == sizeof(uint32_t)},
        {"UseCompressedClassPointers", 'Z', HEADER_SIZE < 2 * sizeof(uint64_t)},
        {"UseCompactObjectHeaders", 'Z', false, .releases = JDK_25},
        {"ObjectAlignmentInBytes", 'J', sizeof(uint64_t)},
        {"CompactStrings", 'Z', true},
        {"EnableContended", 'Z', false},
        {"RestrictContended", 'Z', true},
        {"ContendedPaddingWidth", 'J', 0},
        // Sizes.
        {"MaxHeapSize", 'J', memory_capacity(), .given_by = "-Xmx"},
        {"InitialHeapSize", 'J', memory_capacity()},
        {"MinHeapSize", 'J', memory_capacity()},
        {"MaxDirectMemorySize", 'J', direct_memory_limit(), .given_by = "-XX:MaxDirectMemorySize="},
        {"MaxMetaspaceSize", 'J', -1},
        {"ThreadStackSize", 'J', (vm.stack_size ? vm.stack_size : USUAL_STACK_SIZE) >> 10, .given_by = "-Xss"},
        {"MaxJavaStackTraceDepth", 'J', MAX_TRACE_DEPTH},
        {"AutoBoxCacheMax", 'J', 128},
        {"ActiveProcessorCount", 'J', -1},
        {"UseContainerSupport", 'Z', false},
        {"UseLargePages", 'Z', false},
        {"UseTransparentHugePages", 'Z', false},
        {"UseNUMA", 'Z', false},
        {"AlwaysPreTouch", 'Z', false},
        // One collector, which stops the program and compacts.
        {"UseSerialGC", 'Z', true},
        {"UseParallelGC", 'Z', false},
        {"UseG1GC", 'Z', false},
        {"UseZGC", 'Z', false},
        {"UseShenandoahGC", 'Z', false},
        {"ParallelGCThreads", 'J', 0},
        {"ConcGCThreads", 'J', 0},
        HEEDED_SWITCH("DisableExplicitGC", false),
        {"ExplicitGCInvokesConcurrent", 'Z', false},
        {"UseStringDeduplication", 'Z', false},
        {"UseTLAB", 'Z', false},
        {"ClassUnloading", 'Z', false},
        HEEDED_SWITCH("ExitOnOutOfMemoryError", false),
        HEEDED_SWITCH("CrashOnOutOfMemoryError", false),
        {"OnError", 'L'},
        {"OnOutOfMemoryError", 'L'},
        // No compiler.
        {"UseInterpreter", 'Z', true},
        {"UseCompiler", 'Z', false},
        {"TieredCompilation", 'Z', false},
        {"TieredStopAtLevel", 'J', 0},
        {"CICompilerCount", 'J', 0},
        {"DoEscapeAnalysis", 'Z', false},
        {"OmitStackTraceInFastThrow", 'Z', false},
        {"UseFMA", 'Z', false},
        {"UseAVX", 'J', 0},
        {"UseSSE", 'J', 0},
        {"MaxVectorSize", 'J', 0},
        {"UseBiasedLocking", 'Z', false, .releases = JDK_17},
        {"UsePerfData", 'Z', false},
        HEEDED_SWITCH("ShowCodeDetailsInExceptionMessages", true),
        {"HeapDumpOnOutOfMemoryError", 'Z', false, true},
        {"HeapDumpBeforeFullGC", 'Z', false, true},
        {"HeapDumpAfterFullGC", 'Z', false, true},
        {"HeapDumpPath", 'L', 0, true},
        {"PrintClassHistogram", 'Z', false, true},
        {"PrintConcurrentLocks", 'Z', false, true},
        {"MinHeapFreeRatio", 'J', 40, true},
        {"MaxHeapFreeRatio", 'J', 70, true},
    };
    static Option present[COUNT_OF(options)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (!options[i].releases || options[i].releases & release_in_use()) present[count++] = options[i];
    }
    return (Options){present, count};
}

static const Option *option_named(Ref name) {
    Options options = all_options();
    for (size_t i = 0; i < options.count; i++) {
        if (symbol_of(options.items[i].name) == string_to_symbol(name)) return &options.items[i];
    }
    return NULL;
}

// Holds the value that the program has set.
static Ref written_box(const Option *option) {
    return box_named(hash_pair(symbol_hash(SYMBOL("written option")), hash_text(option->name)));
}

static Ref value_new(char type, Slot value) {
    if (type == 'L') return value ? (Ref)value : string_new("");
    Ref box = object_new(type == 'Z' ? CLASS("java/lang/Boolean") : CLASS("java/lang/Long"));
    set_primitive(box, class_declared_field(class_of(box), SYMBOL("value"), NULL)->offset, type_size(type), value);
    return box;
}

static Ref origin_of(const Option *option) {
    const Class *origins = CLASS("com/sun/management/VMOption$Origin");
    Symbol name = SYMBOL("DEFAULT");
    VECTOR_EACH (flag, vm.jvm_flags) {
        if (option->given_by && text_starts_with(*flag, option->given_by)) name = SYMBOL("VM_CREATION");
    }
    if (box_get(written_box(option))) name = SYMBOL("MANAGEMENT");
    return get_reference(origins->statics, class_declared_field(origins, name, NULL)->offset);
}

static Ref flag_new(const Option *option) {
    Ref flag = object_new(CLASS(FLAG)), written = box_get(written_box(option));
    set_reference(flag, OFFSET(FLAG, "name"), string_new(option->name));
    set_reference(flag, OFFSET(FLAG, "value"), written ? written : value_new(option->type, (Slot)option->value));
    set_reference(flag, OFFSET(FLAG, "origin"), origin_of(option));
    set_primitive(flag, OFFSET(FLAG, "writeable"), 1, option->is_writeable);
    set_primitive(flag, OFFSET(FLAG, "external"), 1, true);
    return flag;
}

static NativeStatus initialise(Call *call) {
    return completed(class_initialise(call->thread, CLASS("com/sun/management/VMOption$Origin")));
}

static NativeStatus count_flags(Call *call) { return return_int(call, (int32_t)all_options().count); }

// Without names, all of them.
static NativeStatus get_flags(Call *call) {
    Ref names = argument_reference(call, 0), flags = argument_reference(call, 1);
    const Option *only = names ? option_named(array_reference(names, 0)) : NULL;
    Options options = names ? (Options){only, only != NULL} : all_options();
    if ((!names || (only && only->is_writeable)) && !begin_survey(call->thread)) return NATIVE_PENDING;
    for (size_t i = 0; i < options.count; i++) set_element(flags, (int32_t)i, flag_new(&options.items[i]));
    return return_int(call, (int32_t)options.count);
}

// The caller has found the option, and checked its type.
static NativeStatus set_flag(Call *call) {
    if (!begin_survey(call->thread)) return NATIVE_PENDING;
    const Option *option = option_named(argument_reference(call, 0));
    box_set(written_box(option), value_new(option->type, call->arguments[1]));
    return NATIVE_DONE;
}

static NativeStatus dump_heap(Call *call) {
    (void)call;
    return completed(vm_unsupported("heap dumps"));
}

const NativeEntry vm_option_natives[] = {
    {FLAG, "initialize", initialise},
    {FLAG, "getInternalFlagCount", count_flags},
    {FLAG, "getFlags([Ljava/lang/String;[", get_flags},
    {FLAG, "setLongValue", set_flag},
    {FLAG, "setBooleanValue", set_flag},
    {FLAG, "setStringValue", set_flag},
    {"com/sun/management/internal/HotSpotDiagnostic", "dumpHeap0", dump_heap},
    {0},
};
