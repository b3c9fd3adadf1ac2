// In the JDK these are the innermost methods that still have the text whole, so that no way in goes round them.
#include "explore/sinks/calls.h"

#include "base/files.h"
#include "base/text.h"
#include "explore/path.h"
#include "explore/sinks/folders.h"
#include "explore/sinks/sinks.h"
#include "explore/sinks/syntax.h"
#include "runtime/allowed.h"
#include "shadow/models.h"

#include <fcntl.h>

#define TEXT "(Ljava/lang/String;"
#define FILE_SYSTEM "java/io/UnixFileSystem"
#define DISPATCHER "sun/nio/fs/UnixNativeDispatcher"
#define UNIX_PATH "sun/nio/fs/UnixPath"

// A run that may become a test is always watched, for what that would really do.
static bool is_watched(FindingKind kind) {
    return (path.is_concrete && !path.is_off_tree) || !kind_is_allowed(finding_kind_name(kind));
}

static NativeStatus finish(SinkUse *use) {
    bool goes_on = sink_admits(use);
    VECTOR_FREE(use->text);
    return goes_on ? NATIVE_DECLINED : NATIVE_PENDING;
}

// By name, since the program need not have loaded the interface.
static const Class *interface_among(const Class *class, const char *const *names) {
    for (; *names; names++) {
        for (unsigned i = 0; i < class->all_interface_count; i++)
            if (strcmp(class->all_interfaces[i]->name, *names) == 0) return class->all_interfaces[i];
    }
    return NULL;
}

static bool is_literal(Ref string) { return is_permanent(string); }

static NativeStatus run_query(Call *call, Expr *result) {
    static const char *const takers[] = {"java/sql/Statement", "java/sql/Connection", "javax/persistence/EntityManager",
                                         "jakarta/persistence/EntityManager", NULL};
    *result = 0;
    if (call->method->access & ACC_STATIC || !is_watched(FINDING_SQL_INJECTION)) return NATIVE_DECLINED;
    SinkUse use = {FINDING_SQL_INJECTION, call, interface_among(class_of(argument_reference(call, 0)), takers),
                   .is_suspect = !is_literal(argument_reference(call, 1))};
    if (!use.interface) return NATIVE_DECLINED;
    phrase_read(call->thread, argument_reference(call, 1), &use.text);
    Symbol driver = class_of(argument_reference(call, 0))->name;
    if (!sinks_see_terms()) return finish(&use);
    Expr ends_in_quote = 0;
    bool has_backslashes = strstr(driver, "mysql") || strstr(driver, "mariadb");
    phrase_wants_markers = false;
    use.unmarked_harm = query_is_shaped(&use.text, has_backslashes, &ends_in_quote);
    phrase_wants_markers = true;
    use.harm = query_is_shaped(&use.text, has_backslashes, &ends_in_quote);
    use.outline = query_outline(&use.text);
    use.looks_shaped = expr_evaluate(ends_in_quote, &path.input);
    return finish(&use);
}

static NativeStatus split_command(Call *call, Expr *result) {
    *result = 0;
    if (!is_watched(FINDING_COMMAND_INJECTION)) return NATIVE_DECLINED;
    SinkUse use = {FINDING_COMMAND_INJECTION, call, .is_suspect = !is_literal(argument_reference(call, 1))};
    phrase_read(call->thread, argument_reference(call, 1), &use.text);
    if (sinks_see_terms()) use.harm = line_gains_word(&use.text);
    return finish(&use);
}

static bool names_shell(const char *program) {
    static const char *const shells[] = {"sh", "ash", "bash", "dash", "ksh", "mksh", "zsh"};
    for (size_t i = 0; i < COUNT_OF(shells); i++)
        if (strcmp(path_name(program), shells[i]) == 0) return true;
    return false;
}

// What the next word of a command is. A shell may come after another program, such as env or sudo.
typedef enum { WORD_PROGRAM, WORD_ARGUMENT, WORD_OF_SHELL, WORD_OPTION_NAME, WORD_SCRIPT, WORD_OF_SCRIPT } WordRole;

static Expr word_is_shaped(const Phrase *word, WordRole *role) {
    char *text = phrase_ascii(word, word->count);
    bool is_own = !phrase_has_input(word), is_option = is_own && (*text == '-' || *text == '+');
    Expr harm = expr_bool(false);
    if (*role == WORD_PROGRAM || *role == WORD_ARGUMENT) {
        if (*role == WORD_PROGRAM) harm = phrase_marks_name(word);
        *role = (is_own || *role == WORD_PROGRAM) && names_shell(text) ? WORD_OF_SHELL : WORD_ARGUMENT;
    } else if (*role == WORD_OPTION_NAME) {
        *role = WORD_OF_SHELL;
    } else if (*role == WORD_OF_SHELL && is_option && text[1] != '-') {
        *role = strchr(text, 'c') ? WORD_SCRIPT : text_ends_with(text, "o") ? WORD_OPTION_NAME : WORD_OF_SHELL;
    } else if (*role != WORD_OF_SCRIPT && !is_option) {
        // Without -c, the word names the file that the shell runs.
        harm = *role == WORD_SCRIPT ? script_is_shaped(word) : phrase_marks_name(word);
        *role = WORD_OF_SCRIPT;
    }
    free(text);
    return harm;
}

static NativeStatus use_words(const Call *call, Ref words, bool only_steers) {
    if (!is_watched(FINDING_COMMAND_INJECTION)) return NATIVE_DECLINED;
    SinkUse use = {FINDING_COMMAND_INJECTION, call, .only_steers = only_steers, .harm = expr_bool(false)};
    WordRole role = WORD_PROGRAM;
    for (int32_t i = 0; i < array_length(words); i++) {
        Ref string = get_reference(words, ARRAY_DATA + (uint32_t)i * CELL_SIZE);
        if (!string || class_of(string) != CLASS("java/lang/String")) break;
        Phrase word = {0};
        phrase_read(call->thread, string, &word);
        use.is_suspect |= !is_literal(string);
        if (sinks_see_terms()) use.harm = expr_or(use.harm, word_is_shaped(&word, &role));
        if (i) VECTOR_PUSH(use.text, (Value){' '});
        VECTOR_EACH (character, word) VECTOR_PUSH(use.text, *character);
        VECTOR_FREE(word);
    }
    return finish(&use);
}

static NativeStatus start_process(Call *call, Expr *result) {
    *result = 0;
    return use_words(call, argument_reference(call, 0), false);
}

// The builder refuses a command that has a NUL, as the first input often does. With a list that keeps its elements in
// an array, the search can turn to a harmful input before that.
static NativeStatus prepare_process(Call *call, Expr *result) {
    static const char *const arrays[] = {"elementData", "a", "elements"};
    *result = 0;
    Ref list = get_reference(argument_reference(call, 0), OFFSET("java/lang/ProcessBuilder", "command"));
    for (size_t i = 0; sinks_see_terms() && class_of(list)->in_jdk && i < COUNT_OF(arrays); i++) {
        const Field *field = class_find_field(class_of(list), symbol_of(arrays[i]), SYMBOL("[Ljava/lang/Object;"));
        if (field) return use_words(call, get_reference(list, field->offset), true);
    }
    return NATIVE_DECLINED;
}

static bool is_asked_by_jdk(const Thread *thread) {
    for (uint32_t depth = thread->state.depth; depth; depth--) {
        const Method *caller = thread->frames[depth - 1].method;
        if (caller->owner != CLASS("java/lang/Class") && !caller->is_hidden &&
            caller->owner != CLASS("java/lang/reflect/Method"))
            return caller->owner->in_jdk;
    }
    return true;
}

// As with plug-ins, which stay in their package as files do in a folder. "org." or a package of the JDK is too wide.
static bool keeps_to_package(const Phrase *name) {
    static const char *const domains[] = {"com.", "org.", "net.", "io."};
    static const char *const of_jdk[] = {"java.", "javax.", "jdk.", "sun.", "com.sun."};
    char *own = phrase_ascii(name, phrase_own_length(name)), *dot = strrchr(own, '.');
    bool does = dot && *own != '[';
    if (dot) dot[1] = 0;
    for (size_t i = 0; i < COUNT_OF(domains); i++) does = does && strcmp(own, domains[i]) != 0;
    for (size_t i = 0; i < COUNT_OF(of_jdk); i++) does = does && !text_starts_with(own, of_jdk[i]);
    free(own);
    return does;
}

static NativeStatus load_named(const Call *call, Ref name) {
    if (!is_watched(FINDING_CLASS_LOADING)) return NATIVE_DECLINED;
    SinkUse use = {FINDING_CLASS_LOADING, call, .harm = expr_bool(false)};
    phrase_read(call->thread, name, &use.text);
    // The JDK looks for a protocol's handler or a locale's bundle under a name that it begins itself.
    if (sinks_see_terms() && !phrase_is_input(&use.text, 0) && phrase_has_input(&use.text) &&
        (is_asked_by_jdk(call->thread) || keeps_to_package(&use.text))) {
        VECTOR_FREE(use.text);
        return NATIVE_DECLINED;
    }
    use.is_suspect = !is_literal(name) && !is_asked_by_jdk(call->thread) && phrase_resembles_marked_name(&use.text);
    if (sinks_see_terms()) use.harm = phrase_marks_name(&use.text);
    // A loader is also asked for whatever the code happens to link.
    if (sinks_see_terms() && call->method->access & ACC_STATIC && !is_literal(name) && !is_asked_by_jdk(call->thread) &&
        !phrase_has_input(&use.text))
        use.outline = phrase_hash(0, &use.text);
    if (sinks_see_terms()) use.unmarked_harm = expr_bool(phrase_has_input(&use.text));
    return finish(&use);
}

static NativeStatus for_name(Call *call, Expr *result) {
    *result = 0;
    return load_named(call, argument_reference(call, !text_starts_with(call->method->descriptor, TEXT)));
}

static NativeStatus load_class(Call *call, Expr *result) {
    *result = 0;
    bool is_loader = !(call->method->access & ACC_STATIC) &&
                     object_is_instance(argument_reference(call, 0), CLASS("java/lang/ClassLoader"));
    return is_loader ? load_named(call, argument_reference(call, 1)) : NATIVE_DECLINED;
}

// The string or the bytes of a file's name, or 0 if the object is none.
static Ref name_in(Ref object) {
    if (!object || class_of(object) == CLASS("java/lang/String")) return object;
    if (class_of(object)->name == SYMBOL(UNIX_PATH)) return get_reference(object, OFFSET(UNIX_PATH, "path"));
    return object_is_instance(object, CLASS("java/io/File")) ? get_reference(object, OFFSET("java/io/File", "path"))
                                                             : 0;
}

typedef enum { FILE_IS_NAMED, FILE_IS_READ, FILE_IS_CHANGED } FileUse;

// Under the undo log.
static bool has_asked_for_temporary;

static NativeStatus make_temporary(Call *call, Expr *result) {
    (void)call;
    *result = 0;
    if (!has_asked_for_temporary) UNDOABLE_SET(has_asked_for_temporary, true);
    return NATIVE_DECLINED;
}

static bool is_temporary(const Phrase *name) {
    if (!has_asked_for_temporary) return false;
    char *text = phrase_ascii(name, name->count);
    bool is = text_starts_with(text, P_tmpdir "/");
    free(text);
    return is;
}

static NativeStatus use_name(const Call *call, Ref name, FileUse how) {
    if (!name) return NATIVE_DECLINED;
    SinkUse use = {FINDING_PATH_TRAVERSAL, call, .is_bytes = class_is_array(class_of(name)),
                   .only_steers = how == FILE_IS_NAMED};
    phrase_read(call->thread, name, &use.text);
    use.is_suspect = !is_literal(name) && name_climbs(&use.text);
    use.is_risky = how == FILE_IS_CHANGED && !is_literal(name) && !is_temporary(&use.text);
    use.looks_shaped = name_climbs_by_itself(&use.text);
    if (sinks_see_terms()) use.harm = name_leaves_folder(&use.text);
    return finish(&use);
}

static NativeStatus use_names(const Call *call, FileUse how) {
    if (!is_watched(FINDING_PATH_TRAVERSAL)) return NATIVE_DECLINED;
    unsigned slot = !(call->method->access & ACC_STATIC);
    NativeStatus status = slot ? use_name(call, name_in(argument_reference(call, 0)), how) : NATIVE_DECLINED;
    for (const char *type = call->method->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        if (status == NATIVE_DECLINED && type_is_reference(*type))
            status = use_name(call, name_in(argument_reference(call, slot)), how);
        slot += type_slots(*type);
    }
    return status;
}

static NativeStatus read_file(Call *call, Expr *result) {
    *result = 0;
    return use_names(call, FILE_IS_READ);
}

static NativeStatus change_file(Call *call, Expr *result) {
    *result = 0;
    return use_names(call, FILE_IS_CHANGED);
}

// The flags follow the name. RandomAccessFile has flags of its own, but O_RDWR is the same.
static NativeStatus open_file(Call *call, Expr *result) {
    bool is_static = call->method->access & ACC_STATIC;
    bool writes = is_static ? argument_int(call, 1) & O_ACCMODE : argument_int(call, 2) & O_RDWR;
    return (writes ? change_file : read_file)(call, result);
}

static NativeStatus look_at_name(Call *call, Expr *result) {
    *result = 0;
    return use_names(call, FILE_IS_NAMED);
}

static NativeStatus resolve_child(Call *call, Expr *result) {
    *result = 0;
    if (!is_watched(FINDING_PATH_TRAVERSAL)) return NATIVE_DECLINED;
    Phrase base = {0}, child = {0};
    phrase_read(call->thread, name_in(argument_reference(call, 0)), &base);
    phrase_read(call->thread, name_in(argument_reference(call, 1)), &child);
    SinkUse use = {FINDING_PATH_TRAVERSAL, call, .only_steers = true};
    use.is_suspect = base.count && child.count && child.items[0].bits == '/';
    if (sinks_see_terms()) use.harm = child_leaves_folder(&base, &child, &use.text);
    VECTOR_FREE(base);
    VECTOR_FREE(child);
    return finish(&use);
}

static NativeStatus make_absolute(Call *call, Expr *result) {
    *result = 0;
    if (!is_watched(FINDING_PATH_TRAVERSAL) || !sinks_see_terms()) return NATIVE_DECLINED;
    Phrase name = {0};
    phrase_read(call->thread, name_in(argument_reference(call, call->method->argument_slots - 1U)), &name);
    folders_note_absolute(&name);
    VECTOR_FREE(name);
    return NATIVE_DECLINED;
}

void sink_calls_watch(void) {
    static const Model models[] = {
        {ANY_CLASS, "execute" TEXT, run_query},
        {ANY_CLASS, "executeQuery" TEXT, run_query},
        {ANY_CLASS, "executeUpdate" TEXT, run_query},
        {ANY_CLASS, "executeLargeUpdate" TEXT, run_query},
        {ANY_CLASS, "addBatch" TEXT, run_query},
        {ANY_CLASS, "prepareStatement" TEXT, run_query},
        {ANY_CLASS, "prepareCall" TEXT, run_query},
        {ANY_CLASS, "createQuery" TEXT, run_query},
        {ANY_CLASS, "createNativeQuery" TEXT, run_query},
        {"java/lang/Runtime", "exec" TEXT "[Ljava/lang/String;Ljava/io/File;)", split_command},
        {"java/lang/ProcessBuilder", "start([", prepare_process},
        {"java/lang/ProcessImpl", "start", start_process},
        {"java/lang/Class", "forName0", for_name},
        {"java/lang/Class", "forName(Ljava/lang/Module;Ljava/lang/String;", for_name},
        {ANY_CLASS, "loadClass" TEXT, load_class},
        {"java/io/FileInputStream", "open", read_file},
        {"java/io/FileOutputStream", "open", change_file},
        {"java/io/RandomAccessFile", "open", open_file},
        {FILE_SYSTEM, "createFileExclusively", change_file},
        {FILE_SYSTEM, "createDirectory", change_file},
        {FILE_SYSTEM, "delete", change_file},
        {FILE_SYSTEM, "rename", change_file},
        {FILE_SYSTEM, "list", read_file},
        {DISPATCHER, "open", open_file},
        {DISPATCHER, "opendir", read_file},
        {DISPATCHER, "mkdir", change_file},
        {DISPATCHER, "rmdir", change_file},
        {DISPATCHER, "unlink", change_file},
        {DISPATCHER, "rename", change_file},
        {DISPATCHER, "link", change_file},
        {DISPATCHER, "symlink", change_file},
        // These look at the file first, and would fail for one that is not there.
        {"sun/nio/fs/UnixFileSystemProvider", "implDelete", change_file},
        {"sun/nio/fs/UnixFileSystemProvider", "copy", change_file},
        {"sun/nio/fs/UnixFileSystemProvider", "move", change_file},
        {"java/util/zip/ZipFile$Source", "get", read_file},
        {"java/io/File", "createTempFile", make_temporary},
        {"java/nio/file/TempFileHelper", "create", make_temporary},
        {"java/io/File", "isInvalid", look_at_name},
        {FILE_SYSTEM, "canonicalize", look_at_name},
        {FILE_SYSTEM, "getBooleanAttributes", look_at_name},
        {FILE_SYSTEM, "hasBooleanAttributes", look_at_name},
        {FILE_SYSTEM, "checkAccess", look_at_name},
        {FILE_SYSTEM, "getLength", look_at_name},
        {FILE_SYSTEM, "getLastModifiedTime", look_at_name},
        {DISPATCHER, "copyToNativeBuffer", look_at_name},
        {UNIX_PATH, "normalize()", look_at_name},
        {UNIX_PATH, "resolve(Ljava/nio/file/Path;)", resolve_child},
        {UNIX_PATH, "toAbsolutePath", make_absolute},
        {FILE_SYSTEM, "resolve(Ljava/io/File;)", make_absolute},
        {0},
    };
    shadow_add_models(models);
}
