// cupper.junit.Host: how the guest's test runner asks and reports.
#include "jdk/junit.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/text.h"
#include "jdk/callers.h"
#include "jdk/lang/uncaught.h"
#include "runtime/classes/application.h"
#include "runtime/classes/test_frameworks.h"

#include <unistd.h>

#define HOST "cupper/junit/Host"

#define BETWEEN_PARTS "\036"

int junit_notes_file = -1;
const char *junit_selection;
uint32_t junit_choices_made;

static int awaited = NO_PAUSE;

int junit_pause(void) { return awaited; }

size_t selection_prefix(const char *selection, unsigned parts) {
    size_t length = 0;
    for (unsigned i = 0; i < parts && selection[length]; i++) {
        length += strcspn(selection + length, BETWEEN_PARTS);
        length += selection[length] != 0;
    }
    return length;
}

// It pauses whether or not anybody forks, so that a replay runs in the same stretches.
static bool has_paused_for(int part) {
    if (!junit_selection || vm.phase != PHASE_PRELUDE) return true;
    awaited = awaited == NO_PAUSE ? part : NO_PAUSE;
    return awaited == NO_PAUSE || vm_stop(STOP_ORIGIN);
}

static NativeStatus part(Call *call) {
    int index = argument_int(call, 0);
    if (!junit_selection) return completed(vm_bad_input("the test runner was started with no test selected"));
    if (!has_paused_for(index)) return NATIVE_PENDING;
    const char *start = junit_selection + selection_prefix(junit_selection, (unsigned)index);
    char *text = format_text("%s", start);
    if (index < SELECTION_PARTS - 1) text[strcspn(text, BETWEEN_PARTS)] = 0;
    Ref string = string_new(text);
    free(text);
    return return_reference(call, string);
}

static NativeStatus add_to_application(Call *call) {
    application_add_target(string_to_symbol(argument_reference(call, 0)));
    return NATIVE_DONE;
}

static NativeStatus is_past_origin(Call *call) { return return_int(call, phase_backtracks()); }

static NativeStatus choices_made(Call *call) {
    return return_int(call, (int32_t)(junit_choices_made + (argument_int(call, 0) ? vm.state.thread_count : 0)));
}

// Most paths repeat the notes of earlier ones.
void junit_write_note(const char *const texts[NOTE_TEXTS]) {
    static Map written;
    Bytes record = {0};
    for (unsigned i = 0; i < NOTE_TEXTS; i++) bytes_append(&record, texts[i], strlen(texts[i]) + 1);
    bool is_new = junit_notes_file >= 0 && !(*map_slot(&written, hash_bytes(record.items, record.count) | 1))++;
    if (is_new && write(junit_notes_file, record.items, record.count) != (ssize_t)record.count)
        fatal_out_of_memory("room for the tests' results");
    VECTOR_FREE(record);
}

static NativeStatus note(Call *call) {
    if (string_to_symbol(argument_reference(call, 0)) == SYMBOL("none"))
        return completed(vm_bad_input("the target has no main method, and no JUnit test matches"));
    if (!has_paused_for(SELECTION_PARTS)) return NATIVE_PENDING;
    Strings texts = {0};
    for (unsigned i = 0; i < NOTE_TEXTS; i++) {
        char *text = string_to_text(argument_reference(call, i));
        VECTOR_PUSH(texts, text ? text : format_text("%s", ""));
    }
    junit_write_note(texts.items);
    strings_free(&texts);
    return NATIVE_DONE;
}

static NativeStatus fail(Call *call) { return uncaught_report(call->thread, argument_reference(call, 0)); }

// From the class file, since reflection hides an annotation whose own class is missing.
static bool has_any_annotation(const ClassFile *file, Attributes attributes, Ref patterns) {
    for (const Constant *constant = file->constants + 1; constant < file->constants + file->constant_count;
         constant++) {
        if (constant->tag != CONSTANT_UTF8 || constant->text[0] != 'L' ||
            !attributes_have_annotation(file, attributes, constant->text))
            continue;
        for (int32_t i = 0; i < array_length(patterns); i++) {
            if (text_matches(string_to_symbol(array_reference(patterns, i)), constant->text)) return true;
        }
    }
    return false;
}

static NativeStatus is_annotated(Call *call) {
    const ClassFile *file = class_of_mirror(argument_reference(call, 0))->file;
    return return_int(call, has_any_annotation(file, file->attributes, argument_reference(call, 1)));
}

static NativeStatus return_strings(Call *call, Strings *names) {
    Ref array = array_new(CLASS("[Ljava/lang/String;"), (int32_t)names->count);
    for (size_t i = 0; i < names->count; i++) set_element(array, (int32_t)i, string_new(names->items[i]));
    VECTOR_FREE(*names);
    return return_reference(call, array);
}

static NativeStatus annotated_methods(Call *call) {
    const Class *owner = class_of_mirror(argument_reference(call, 0)),
                *declarer = class_of_mirror(argument_reference(call, 1));
    Strings names = {0};
    for (const Method *method = declarer->methods; method < declarer->methods + declarer->method_count; method++) {
        bool is_overridden = class_find_method(owner, method->name, method->descriptor) != method;
        if (!declarer->in_jdk && !is_overridden && !(method->access & ACC_SYNTHETIC) &&
            has_any_annotation(declarer->file, method->member->attributes, argument_reference(call, 2)))
            VECTOR_PUSH(names, method->name);
    }
    return return_strings(call, &names);
}

static NativeStatus annotations_in(Call *call) {
    const ClassFile *file = class_of_mirror(argument_reference(call, 0))->file;
    Strings names = {0};
    for (const Constant *constant = file->constants + 1; constant < file->constants + file->constant_count;
         constant++) {
        if (constant->tag != CONSTANT_UTF8 || constant->text[0] != 'L') continue;
        bool is_used = attributes_have_annotation(file, file->attributes, constant->text);
        for (uint16_t i = 0; i < file->method_count; i++)
            is_used = is_used || attributes_have_annotation(file, file->methods[i].attributes, constant->text);
        if (is_used) VECTOR_PUSH(names, constant->text);
    }
    return return_strings(call, &names);
}

static bool makes_parallel_stream(const Method *method) { return method->name == SYMBOL("parallelStream"); }

// TestNG 7 sorts and filters its own lists in parallel streams, which would put the common pool into every search. A
// stream may always do its work in the caller's thread.
static bool is_stream_of_testng(const Thread *thread) {
    return phase_is_analysis() && class_is_of_testng(frame_behind(thread, makes_parallel_stream)->method->owner);
}

static NativeStatus stay_sequential(Call *call) {
    return is_stream_of_testng(call->thread) ? return_reference(call, argument_reference(call, 0)) : NATIVE_DECLINED;
}

static NativeStatus stream_sequentially(Call *call) {
    if (!is_stream_of_testng(call->thread)) return NATIVE_DECLINED;
    Class *collection = class_of(argument_reference(call, 0));
    return call_instead(call, class_select_method(collection, METHOD("java/util/Collection", "stream")));
}

const NativeEntry junit_natives[] = {
    {"java/util/stream/AbstractPipeline", "parallel", stay_sequential},
    {"java/util/Collection", "parallelStream", stream_sequentially},
    {HOST, "note", note},
    {HOST, "part", part},
    {HOST, "addToApplication", add_to_application},
    {HOST, "isPastOrigin", is_past_origin},
    {HOST, "choicesMade", choices_made},
    {HOST, "fail", fail},
    {HOST, "isAnnotated", is_annotated},
    {HOST, "annotatedMethods", annotated_methods},
    {HOST, "annotationsIn", annotations_in},
    {0},
};
