#include "infer/trials/junit_tests.h"

#include "base/files.h"
#include "classfile/built_in.h"
#include "infer/trials/guest.h"
#include "infer/trials/standby.h"
#include "runtime/classes/modules.h"
#include "runtime/vm.h"

#define SIGNATURE "// Written by cupper infer --tests, which replaces it as long as it has this line."

// The copy has a package of its own, since the machine's classes hide those of the same names.
#define OWN_PACKAGE "cupper.trials"
#define COPY_PACKAGE "cupper.contracts"
#define COPY_FOLDER "cupper/contracts"

static const double SECONDS_FOR_WRITING = 600;

static void compose(const json_t *request) {
    GuestCall call = {vm.threads[0], .fuel = FUEL_FOR_READING};
    json_t *answer = guest_open("TestWriter", NULL, &call.failure)
                         ? guest_call(&call, "TestWriter.write", (Slot[]){guest_json(request)})
                         : NULL;
    standby_reply(answer ? answer : json_pack("{ss}", "failure", call.failure.text));
}

static bool has_class(const char *file) {
    Bytes content = {0};
    bool has = program_read_class(file, &content, NULL, &(Error){0}) == LOOKUP_FOUND;
    VECTOR_FREE(content);
    return has;
}

static void add_library(json_t *files) {
    for (size_t i = 0; i < built_in_trial_sources.count; i++) {
        const BuiltInClass *source = &built_in_trial_sources.classes[i];
        if (text_starts_with(source->name, "host/")) continue;
        Bytes text = {0};
        const char *rest = (const char *)source->bytes;
        for (const char *name; (name = strstr(rest, OWN_PACKAGE)); rest = name + strlen(OWN_PACKAGE)) {
            bytes_append(&text, rest, (size_t)(name - rest));
            bytes_append(&text, COPY_PACKAGE, strlen(COPY_PACKAGE));
        }
        bytes_append(&text, rest, strlen(rest));
        json_object_set_new(files, symbol_format(COPY_FOLDER "/%s.java", path_name(source->name)),
                            json_stringn((const char *)text.items, text.count));
        VECTOR_FREE(text);
    }
}

static bool save(const char *path, const json_t *source, Error *error) {
    char *parent = path_parent(path), *text = format_text(SIGNATURE "\n%s", json_string_value(source));
    bool is_saved = folder_create(parent, error) && file_write(path, text, strlen(text), error);
    free(text);
    free(parent);
    return is_saved;
}

static bool save_all(const char *folder, json_t *files, Error *error) {
    bool may_go_on = true;
    for (unsigned pass = 0; pass < 2; pass++) {
        for (void *at = json_object_iter(files); may_go_on && at; at = json_object_iter_next(files, at)) {
            char *path = path_join(folder, json_object_iter_key(at));
            may_go_on =
                pass ? save(path, json_object_iter_value(at), error) : file_is_free_or_signed(path, SIGNATURE, error);
            free(path);
        }
    }
    return may_go_on;
}

bool junit_tests_write(const char *folder, const json_t *result, const json_t *material, size_t *count, Error *error) {
    bool is_four = !has_class("org/junit/jupiter/api/Test.class") && has_class("org/junit/Test.class");
    json_t *request = json_pack("{sOsOsb}", "result", result, "material", material, "junit4", is_four);
    bool is_finished = false;
    json_t *replies = standby_run(compose, request, SECONDS_FOR_WRITING, &is_finished),
           *answer = json_array_get(replies, 0);
    json_t *files = json_object_get(answer, "files");
    const char *failure = json_string_value(json_object_get(answer, "failure"));
    *count = (size_t)json_integer_value(json_object_get(answer, "tests"));
    if (files) add_library(files);
    bool is_written =
        files ? !*count || save_all(folder, files, error)
              : error_set(error, "the tests could not be written: %s", failure ? failure : "that took too long");
    json_decref(replies);
    json_decref(request);
    return is_written;
}
