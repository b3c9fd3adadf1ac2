#include "cli/outputs.h"

#include "base/files.h"
#include "base/spared.h"
#include "base/text.h"
#include "cli/options.h"
#include "cli/request.h"
#include "cluster/cluster.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OPENING_SIZE = 512 };

typedef struct {
    const char *option, *path;
    const char *opening; // as in Option
} Output;

typedef VECTOR(Output) Outputs;

// A word may be a list of paths, or name one after a key, as in -Dinput=FILE.
static void spare_word(const char *word) {
    Strings pieces = {0};
    spare_path(word);
    text_split(word, ":=", &pieces);
    VECTOR_EACH (piece, pieces) spare_path(*piece);
    strings_free(&pieces);
}

// Any other word of the command line that names a file is taken for an input.
static Outputs sort_words(void) {
    Outputs outputs = {0};
    VECTOR_EACH (given, given_options) {
        const Option *option = given->option;
        // Of an option that is repeated, the last value counts.
        if (option->kind == OPTION_OUTPUT && option_value(option->name) == given->value)
            VECTOR_PUSH(outputs, (Output){option->name, given->value, option->opening});
        if (option->kind == OPTION_TEXT || option->kind == OPTION_LIST) spare_word(given->value);
    }
    const char *report = request_report_file();
    if (report) VECTOR_PUSH(outputs, (Output){"report.console.file", report, "cupper *, reporting in the layout*"});
    if (request.target) spare_path(request.target);
    VECTOR_EACH (flag, request.java_flags) spare_word(*flag);
    VECTOR_EACH (argument, request.launch.arguments) spare_word(*argument);
    spare_descriptor(STDIN_FILENO);
    return outputs;
}

// These are some run's input, even if this one has yet to read them.
static bool is_program_or_replay(const char *path) {
    static const char *const extensions[] = {".java", ".class", ".jar", ".jpf", ".replay"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (path_has_extension(path, extensions[i])) return is_file(path);
    }
    return false;
}

static bool spares_inputs(const Output *output, Error *error) {
    Error cause;
    if (is_program_or_replay(output->path))
        return error_set(error, "%s would overwrite %s; name another file", output->option, output->path);
    return spared_may_replace(output->path, &cause) || error_set(error, "%s: %s", output->option, cause.text);
}

// The file need not exist yet.
static char *resolved(const char *path) {
    if (is_file(path)) return path_absolute(path);
    char *parent = path_parent(path), *folder = path_absolute(parent), *file = path_join(folder, path_name(path));
    free(folder);
    free(parent);
    return file;
}

static bool are_apart(const Output *first, const Output *second, Error *error) {
    char *one = resolved(first->path), *other = resolved(second->path);
    bool is_device = access(one, F_OK) == 0 && !is_file(one);
    bool is_apart = is_device || strcmp(one, other) != 0;
    free(one);
    free(other);
    return is_apart || error_set(error, "%s and %s both name %s", first->option, second->option, second->path);
}

static bool holds_earlier_result(const Output *output) {
    char opening[OPENING_SIZE] = {0};
    FILE *file = output->opening && is_file(output->path) ? fopen(output->path, "rbe") : NULL;
    if (!file) return false;
    bool is_read = fread(opening, 1, sizeof opening - 1, file) > 0;
    (void)fclose(file);
    return is_read && text_matches(output->opening, opening);
}

// A link stays, since the new result goes through it. In a read-only folder, a file can only be emptied.
static bool clear(const char *path, Error *error) {
    struct stat status;
    bool is_deleted = lstat(path, &status) == 0 && S_ISREG(status.st_mode) && unlink(path) == 0;
    return is_deleted || truncate(path, 0) == 0 || errno == ENOENT ||
           error_set(error, "cannot write %s: %s", path, strerror(errno));
}

bool outputs_claim(Error *error) {
    Outputs outputs = sort_words();
    bool are_free = true;
    VECTOR_EACH (output, outputs) {
        bool is_free = spares_inputs(output, error);
        if (is_free && cluster_writes_results() && holds_earlier_result(output)) is_free = clear(output->path, error);
        for (const Output *other = outputs.items; is_free && other < output; other++)
            is_free = are_apart(other, output, error);
        are_free &= is_free;
    }
    VECTOR_FREE(outputs);
    return are_free;
}
