// Finds declarations in Java source by their names and lines, and puts a comment before each.
#include "cli/annotate.h"

#include "base/files.h"
#include "base/spared.h"
#include "base/text.h"

#include <ctype.h>
#include <sys/stat.h>

// JML's defaults are that no reference is null and that no arithmetic wraps round. Nested classes inherit these.
#define JAVA_DEFAULTS "/*@ nullable_by_default spec_java_math code_java_math @*/ "

typedef VECTOR(Place) Marks;

typedef struct {
    const Inference *inference;
    Sources *sources;
    const char *folder;
    Marks marks; // the methods that specifications call, and that have none which says `pure`
    Map done;    // the source files
    Strings *missed;
} Annotating;

typedef struct {
    size_t at;
    char *text;
} Insertion;

typedef struct {
    const char *text;
    char *code; // the text with comments and literals blanked out
    size_t size;
    const char *line_end;
    VECTOR(Insertion) insertions;
} Copy;

// The end of the comment or literal that starts at `at`, or `at` itself.
static const char *skip_opaque(const char *at) {
    if (text_starts_with(at, "//")) return at + strcspn(at, "\r\n");
    if (text_starts_with(at, "/*")) return strstr(at + 2, "*/") ? strstr(at + 2, "*/") + 2 : strchr(at, 0);
    if (*at != '"' && *at != '\'') return at;
    const char *quote = text_starts_with(at, "\"\"\"") ? "\"\"\"" : *at == '"' ? "\"" : "'";
    for (at += strlen(quote); *at && !text_starts_with(at, quote); at++) at += at[0] == '\\' && at[1];
    return *at ? at + strlen(quote) : at;
}

static char *blanked(const char *text) {
    char *code = format_text("%s", text);
    for (const char *at = text; *at;) {
        const char *end = skip_opaque(at);
        memset(code + (at - text), ' ', (size_t)(end - at));
        at = end > at ? end : at + 1;
    }
    return code;
}

static const char *skip_space(const char *at) { return at + strspn(at, " \t\r\n\f"); }

// Past the bracket that closes the one at `at`.
static const char *skip_brackets(const char *at) {
    int depth = 0;
    do depth += (*at == '(' || *at == '{') - (*at == ')' || *at == '}');
    while (*++at && depth > 0);
    return at;
}

static const char *next_word(const Copy *copy, const char *from, const char *word) {
    size_t length = strlen(word);
    for (const char *at = from; (at = strstr(at, word)); at++)
        if ((at == copy->code || !letter_is_name_part(at[-1])) && at[length] && !letter_is_name_part(at[length]))
            return at;
    return NULL;
}

static bool follows_word(const Copy *copy, const char *at, const char *word) {
    while (at > copy->code && isspace((unsigned char)at[-1])) at--;
    return (size_t)(at - copy->code) >= strlen(word) && next_word(copy, at - strlen(word), word) == at - strlen(word);
}

static int line_of(const Copy *copy, const char *at) {
    int line = 1;
    for (const char *letter = copy->text; letter < copy->text + (at - copy->code); letter++)
        line += *letter == '\n' || (letter[0] == '\r' && letter[1] != '\n');
    return line;
}

// Before the modifiers and annotations of the declaration whose name is at `at`.
static const char *declaration_start(const Copy *copy, const char *at) {
    for (int depth = 0; at > copy->code && (depth || !strchr(";{}", at[-1])); at--)
        depth += (at[-1] == ')') - (at[-1] == '(');
    return skip_space(at);
}

static const char *simple_name(const char *class_name) {
    const char *name = strchr(class_name, 0);
    while (name > class_name && !strchr(".$", name[-1])) name--;
    return name + strspn(name, "0123456789");
}

// The innermost declaration of that name whose text holds the line.
static const char *find_method(const Copy *copy, const Place *place) {
    const char *name = place->method[0] == '<' ? simple_name(place->class_name) : place->method;
    const char *found = NULL;
    for (const char *at = copy->code; *name && (at = next_word(copy, at, name)); at++) {
        const char *body = skip_space(at + strlen(name));
        if (*body != '(' || follows_word(copy, at, "new") || follows_word(copy, at, "record")) continue;
        body = skip_space(skip_brackets(body));
        if (text_starts_with(body, "throws")) body += strcspn(body, "{;");
        if (*body == '{' && line_of(copy, at) <= place->line && place->line <= line_of(copy, skip_brackets(body) - 1))
            found = at;
    }
    return found ? declaration_start(copy, found) : NULL;
}

// Where the class's members begin, which is after an enum's constants. It is found through the classes around it.
static const char *find_class(const Copy *copy, const char *class_name) {
    Strings names = {0};
    text_split(strrchr(class_name, '.') ? strrchr(class_name, '.') + 1 : class_name, "$", &names);
    const char *at = copy->code;
    VECTOR_EACH (part, names) {
        const char *name = simple_name(*part);
        while (at && *name && (at = next_word(copy, at + 1, name)) && !follows_word(copy, at, "class") &&
               !follows_word(copy, at, "enum") && !follows_word(copy, at, "record") &&
               !follows_word(copy, at, "interface"))
            continue;
        if (!*name) at = NULL;
    }
    strings_free(&names);
    bool is_enum = at && follows_word(copy, at, "enum");
    at = at ? strchr(at, '{') : NULL;
    if (!at) return NULL;
    for (at++; is_enum && *at != ';'; at = *at == '{' || *at == '(' ? skip_brackets(at) : at + 1)
        if (!*at || *at == '}') return NULL;
    return at + is_enum;
}

static char *indentation(const Copy *copy, size_t at) {
    while (at && !strchr("\r\n", copy->text[at - 1])) at--;
    return format_text("%.*s", (int)strspn(copy->text + at, " \t"), copy->text + at);
}

static void insert_contract(Copy *copy, size_t at, const Strings *lines) {
    char *indent = indentation(copy, at);
    char *separator = format_text("%s%s  @ ", copy->line_end, indent);
    char *body = text_join(lines, separator);
    VECTOR_PUSH(copy->insertions, (Insertion){at, format_text("/*@ %s%s%s  @*/%s%s", body, copy->line_end, indent,
                                                              copy->line_end, indent)});
    free(body);
    free(separator);
    free(indent);
}

// Before the keyword of each top-level declaration.
static void insert_defaults(Copy *copy) {
    static const char *const keywords[] = {"class", "interface", "enum", "record"};
    for (const char *at = copy->code; *at; at = *at == '{' || *at == '(' ? skip_brackets(at) : at + 1) {
        if (at > copy->code && (letter_is_name_part(at[-1]) || strchr("@.", at[-1]))) continue;
        for (size_t i = 0; i < COUNT_OF(keywords); i++)
            if (text_starts_with(at, keywords[i]) && isspace((unsigned char)at[strlen(keywords[i])]))
                VECTOR_PUSH(copy->insertions, (Insertion){(size_t)(at - copy->code), format_text(JAVA_DEFAULTS)});
    }
}

static void insert_mark(Copy *copy, const Place *place, Strings *missed) {
    const char *start = find_method(copy, place);
    if (start)
        VECTOR_PUSH(copy->insertions, (Insertion){(size_t)(start - copy->code), format_text("/*@ pure @*/ ")});
    else
        VECTOR_PUSH(*missed, format_text("that %s in %s is pure", place->method, place->class_name));
}

static void annotate_class(Copy *copy, const ClassContract *class, Strings *missed) {
    const char *inside = class->jml.count ? find_class(copy, class->place.class_name) : NULL;
    if (class->jml.count && !inside) VECTOR_PUSH(*missed, format_text("the invariants of %s", class->place.class_name));
    for (size_t i = 0; inside && i < class->jml.count; i++) {
        char *indent = indentation(copy, (size_t)(skip_space(inside) - copy->code));
        char *text = format_text("%s%s%s", copy->line_end, indent, class->jml.items[i]);
        VECTOR_PUSH(copy->insertions, (Insertion){(size_t)(inside - copy->code), text});
        free(indent);
    }
    VECTOR_EACH (method, class->methods) {
        const char *start = find_method(copy, &method->place);
        // A constructor that javac supplied has no declaration.
        if (!start && (method->place.method[0] != '<' || method->place.descriptor[1] != ')'))
            VECTOR_PUSH(*missed, format_text("%s in %s", method->signature, class->place.class_name));
        if (start && method->jml.lines.count) insert_contract(copy, (size_t)(start - copy->code), &method->jml.lines);
    }
}

static bool write_copy(Copy *copy, const char *path, Error *error) {
    Bytes out = {0};
    for (size_t done = 0, next = 0; done < copy->size; done = next) {
        next = copy->size;
        VECTOR_EACH (insertion, copy->insertions) {
            if (insertion->at == done) bytes_append(&out, insertion->text, strlen(insertion->text));
            if (insertion->at > done && insertion->at < next) next = insertion->at;
        }
        bytes_append(&out, copy->text + done, next - done);
    }
    char *parent = path_parent(path);
    bool is_written = folder_create(parent, error) && file_write_output(path, out.items, out.count, error);
    free(parent);
    VECTOR_FREE(out);
    return is_written;
}

static bool is_same_file(const char *first, const char *second) {
    struct stat one;
    struct stat other;
    return stat(first, &one) == 0 && stat(second, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

static bool annotate_file(Annotating *job, const SourceFile *file, const char *target, Error *error) {
    if (is_same_file(file->path, target))
        return error_set(error, "--annotate would overwrite the source file %s; name another folder", target);
    Bytes text = {0};
    if (!file_read(file->path, SOURCE_LIMIT, &text, error)) return false;
    Copy copy = {(const char *)text.items, blanked((const char *)text.items), text.count};
    copy.line_end = strstr(copy.text, "\r\n") ? "\r\n" : "\n";
    insert_defaults(&copy);
    VECTOR_EACH (class, job->inference->classes)
        if (source_of(job->sources, &class->place) == file) annotate_class(&copy, class, job->missed);
    VECTOR_EACH (place, job->marks)
        if (source_of(job->sources, place) == file) insert_mark(&copy, place, job->missed);
    bool is_written = write_copy(&copy, target, error);
    VECTOR_EACH (insertion, copy.insertions) free(insertion->text);
    VECTOR_FREE(copy.insertions);
    free(copy.code);
    VECTOR_FREE(text);
    return is_written;
}

static bool annotate_source_of(Annotating *job, const Place *place, Error *error) {
    const SourceFile *file = source_of(job->sources, place);
    if (!file) {
        char *what = format_text("%s, whose source is not on --sourcepath", place->class_name);
        if (strings_contain(job->missed, what))
            free(what);
        else
            VECTOR_PUSH(*job->missed, what);
    }
    if (!file || (*map_slot(&job->done, (uintptr_t)file))++) return true;
    char *target = path_join(job->folder, file->name);
    bool is_written = annotate_file(job, file, target, error);
    free(target);
    return is_written;
}

static bool is_marked_pure(const Inference *inference, const Place *place) {
    VECTOR_EACH (class, inference->classes) {
        if (strcmp(class->place.class_name, place->class_name) != 0) continue;
        VECTOR_EACH (method, class->methods)
            if (method->place.method == place->method && method->place.descriptor == place->descriptor)
                return method->jml.is_marked_pure;
    }
    return false;
}

static void gather_marks(Annotating *job, const Specification *specification, Map *seen) {
    VECTOR_EACH (callee, specification->callees) {
        const Method *method = *callee;
        if ((*map_slot(seen, (uintptr_t)method))++) continue;
        Place place = {class_java_name(method->owner), .method = method->name, .descriptor = method->descriptor,
                       .file = method->owner->file->source_file, .line = bytecode_line(method->member->code, 0)};
        if (!is_marked_pure(job->inference, &place)) VECTOR_PUSH(job->marks, place);
    }
}

bool annotate_sources(const Inference *inference, Sources *sources, const char *folder, Strings *missed, Error *error) {
    Annotating job = {inference, sources, folder, .missed = missed};
    Map seen = {0};
    VECTOR_EACH (class, inference->classes)
        VECTOR_EACH (method, class->methods) gather_marks(&job, &method->jml, &seen);
    bool is_written = true;
    VECTOR_EACH (class, inference->classes) is_written = is_written && annotate_source_of(&job, &class->place, error);
    VECTOR_EACH (place, job.marks) is_written = is_written && annotate_source_of(&job, place, error);
    map_free(&seen);
    map_free(&job.done);
    VECTOR_FREE(job.marks);
    return is_written;
}
