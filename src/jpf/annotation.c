// Reads the target's class before the machine is open, for its @JPFConfig.
#include "jpf/annotation.h"

#include "base/files.h"
#include "base/process.h"
#include "base/text.h"
#include "classfile/class_path.h"
#include "runtime/classes/annotations.h"

#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

Lookup read_class_file(const char *class_path, const char *class_name, Bytes *content) {
    Error ignored; // a damaged class path is reported when the machine opens it
    ClassPath *opened = class_path_open(class_path, 0, &ignored);
    if (!opened) return LOOKUP_FAILED;
    char *stem = format_text("%s", class_name);
    text_replace(stem, '.', '/');
    char *file = format_text("%s.class", stem);
    const char *origin = NULL;
    Lookup lookup = class_path_read(opened, file, content, &origin, &ignored);
    free(file);
    free(stem);
    class_path_close(opened);
    return lookup;
}

// Each ends with a NUL.
static bool write_settings(const Bytes *content, FILE *stream) {
    Error ignored;
    Constants settings = {0};
    const ClassFile *file = class_file_parse(content->items, content->count, &ignored);
    if (!file || !class_file_settings(file, &settings)) return false;
    VECTOR_EACH (setting, settings)
        if (setting->tag == CONSTANT_UTF8) (void)fprintf(stream, "%s%c", setting->text, 0);
    VECTOR_FREE(settings);
    return fflush(stream) == 0;
}

static bool assign_settings(Config *config, const char *class_name, FILE *stream, Error *error) {
    char *origin = format_text("@JPFConfig on %s", class_name);
    char *word = NULL;
    size_t capacity = 0;
    rewind(stream);
    bool valid = config_assign(config, CONFIGURED_CLASS, class_name, origin, error);
    while (valid && getdelim(&word, &capacity, 0, stream) > 0) valid = config_assign_word(config, word, origin, error);
    free(word);
    free(origin);
    return valid;
}

// Parsing fills the arena, where the boot image has yet to be mapped, so a child process does it.
static bool load_from(Config *config, const char *class_name, const Bytes *content, Error *error) {
    FILE *stream = fdopen(memfd_create("cupper-settings", MFD_CLOEXEC), "r+");
    pid_t child = stream ? fork_dependent() : -1;
    if (child < 0) fatal_out_of_memory("a process to read the target");
    if (child == 0) _exit(!write_settings(content, stream));
    int status = 0;
    bool has_settings = waitpid(child, &status, 0) == child && status == 0;
    bool valid = !has_settings || assign_settings(config, class_name, stream, error);
    (void)fclose(stream);
    return valid;
}

bool config_load_annotation(Config *config, const char *class_path, const char *class_name, Error *error) {
    Bytes content = {0};
    bool is_mentioned = read_class_file(class_path, class_name, &content) == LOOKUP_FOUND && content.count &&
                        memmem(content.items, content.count, JPF_CONFIG, strlen(JPF_CONFIG));
    bool valid = !is_mentioned || load_from(config, class_name, &content, error);
    VECTOR_FREE(content);
    return valid;
}
