#include "infer/code/class_index.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/map.h"
#include "runtime/classes/application.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/modules.h"

enum { BITS_PER_CONSTANT = 16, PROBES = 3, CLASS_FILE_HEADER = 10 };

static Listing all, of_application, unreadable;
static Map by_name;           // the class path's
static Map children, hosts;   // listings, by the name of a direct supertype or of a lambda's interface
static Strings named_types;   // the keys of those two
static Map supertype_classes; // by name, those that other loaders have given

static void post(Map *postings, Symbol type, Listed *listed) {
    if (!map_get(&children, handle_of(type)) && !map_get(&hosts, handle_of(type))) VECTOR_PUSH(named_types, type);
    uint64_t *slot = map_slot(postings, handle_of(type));
    if (!*slot) *slot = (uintptr_t)allocate(sizeof(Listing));
    Listing *listing = (Listing *)(uintptr_t)*slot;
    if (!listing->count || VECTOR_LAST(*listing) != listed) VECTOR_PUSH(*listing, listed);
}

static uint32_t bit_of(const Listed *listed, uint64_t hash, unsigned probe) {
    return (uint32_t)(((hash >> 16 * probe) & UINT32_MAX) * listed->word_bits >> 32);
}

static void begin_words(Listed *listed, size_t constant_count) {
    size_t length = constant_count * BITS_PER_CONSTANT / 64 + 1;
    listed->words = allocate(length * sizeof *listed->words);
    listed->word_bits = (uint32_t)length * 64;
}

static void add_word(Listed *listed, uint64_t hash) {
    for (unsigned probe = 0; probe < PROBES; probe++) {
        uint32_t bit = bit_of(listed, hash, probe);
        listed->words[bit / 64] |= UINT64_C(1) << bit % 64;
    }
}

static bool has_word(const Listed *listed, uint64_t hash) {
    for (unsigned probe = 0; listed->word_bits && probe < PROBES; probe++) {
        uint32_t bit = bit_of(listed, hash, probe);
        if (!(listed->words[bit / 64] >> bit % 64 & 1)) return false;
    }
    return true;
}

bool listed_may_mention(const Listed *listed, Symbol text) { return has_word(listed, symbol_hash(text)); }
bool listed_may_have_string(const Listed *listed, Symbol text) {
    return has_word(listed, hash_word(symbol_hash(text)));
}

// A class file's constants, found without parsing it, which would intern every name and keep all code.
typedef struct {
    const uint8_t *at, *end;
    VECTOR(const uint8_t *) constants; // each at its tag; NULL where there is none
    bool is_broken;
} Skimmer;

static size_t constant_size(const uint8_t *at) {
    static const uint8_t sizes[] = {
        [CONSTANT_INTEGER] = 5,       [CONSTANT_FLOAT] = 5,          [CONSTANT_LONG] = 9,
        [CONSTANT_DOUBLE] = 9,        [CONSTANT_CLASS] = 3,          [CONSTANT_STRING] = 3,
        [CONSTANT_FIELD] = 5,         [CONSTANT_METHOD] = 5,         [CONSTANT_INTERFACE_METHOD] = 5,
        [CONSTANT_NAME_AND_TYPE] = 5, [CONSTANT_METHOD_HANDLE] = 4,  [CONSTANT_METHOD_TYPE] = 3,
        [CONSTANT_DYNAMIC] = 5,       [CONSTANT_INVOKE_DYNAMIC] = 5, [CONSTANT_MODULE] = 3,
        [CONSTANT_PACKAGE] = 3};
    return *at == CONSTANT_UTF8 ? 3U + read_u16(at + 1) : *at < COUNT_OF(sizes) ? sizes[*at] : 0;
}

static bool find_constants(Skimmer *skimmer) {
    if (skimmer->end - skimmer->at < CLASS_FILE_HEADER || read_u32(skimmer->at) != 0xCAFEBABE) return false;
    size_t count = read_u16(skimmer->at + CLASS_FILE_HEADER - 2);
    skimmer->at += CLASS_FILE_HEADER;
    while (skimmer->constants.count < count) {
        size_t size = skimmer->end - skimmer->at >= 3 ? constant_size(skimmer->at) : 0;
        if (!size || size > (size_t)(skimmer->end - skimmer->at)) return false;
        VECTOR_PUSH(skimmer->constants, skimmer->at);
        if (*skimmer->at == CONSTANT_LONG || *skimmer->at == CONSTANT_DOUBLE) VECTOR_PUSH(skimmer->constants, NULL);
        skimmer->at += size;
    }
    return true;
}

// What follows the tag; zeroes if the constant is not of that kind.
static const uint8_t *constant_at(Skimmer *skimmer, uint16_t index, ConstantTag tag) {
    static const uint8_t zeroes[4];
    const uint8_t *constant = index < skimmer->constants.count ? skimmer->constants.items[index] : NULL;
    if (constant && *constant == tag) return constant + 1;
    skimmer->is_broken = true;
    return zeroes;
}

static uint16_t next_u16(Skimmer *skimmer) {
    skimmer->is_broken |= skimmer->end - skimmer->at < 2;
    if (skimmer->is_broken) return 0;
    skimmer->at += 2;
    return read_u16(skimmer->at - 2);
}

static Symbol class_name_at(Skimmer *skimmer, uint16_t index) {
    const uint8_t *text = constant_at(skimmer, read_u16(constant_at(skimmer, index, CONSTANT_CLASS)), CONSTANT_UTF8);
    return symbol_of_bytes(text + 2, read_u16(text));
}

static void post_call_site(Listed *listed, const char *descriptor, size_t length) {
    const char *result = memchr(descriptor, ')', length);
    size_t rest = result ? length - (size_t)(result - descriptor) : 0;
    if (rest > 3 && result[1] == 'L') post(&hosts, symbol_of_bytes(result + 2, rest - 3), listed);
}

// Such a lambda can have more interfaces than its call site says.
static bool may_have_markers(const Listed *listed) { return listed_may_mention(listed, SYMBOL("altMetafactory")); }

static void skim_constants(Skimmer *skimmer, Listed *listed) {
    begin_words(listed, skimmer->constants.count);
    VECTOR_EACH (constant, skimmer->constants) {
        const uint8_t *at = *constant;
        if (at && *at == CONSTANT_UTF8) {
            add_word(listed, hash_bytes(at + 3, read_u16(at + 1)));
        } else if (at && *at == CONSTANT_STRING) {
            const uint8_t *text = constant_at(skimmer, read_u16(at + 1), CONSTANT_UTF8);
            add_word(listed, hash_word(hash_bytes(text + 2, read_u16(text))));
        } else if (at && *at == CONSTANT_INVOKE_DYNAMIC) {
            const uint8_t *pair = constant_at(skimmer, read_u16(at + 3), CONSTANT_NAME_AND_TYPE);
            const uint8_t *text = constant_at(skimmer, read_u16(pair + 2), CONSTANT_UTF8);
            post_call_site(listed, (const char *)text + 2, read_u16(text));
        }
    }
    for (size_t i = may_have_markers(listed) ? skimmer->constants.count : 0; i-- > 0;)
        if (skimmer->constants.items[i] && *skimmer->constants.items[i] == CONSTANT_CLASS)
            post(&hosts, class_name_at(skimmer, (uint16_t)i), listed);
}

static void skim_supertypes(Skimmer *skimmer, Listed *listed) {
    uint16_t super = next_u16(skimmer);
    if (super) post(&children, class_name_at(skimmer, super), listed);
    for (uint16_t count = next_u16(skimmer); count && !skimmer->is_broken; count--)
        post(&children, class_name_at(skimmer, next_u16(skimmer)), listed);
}

static Listed *enlist(Symbol name, Symbol source) {
    Listed *listed = allocate(sizeof *listed);
    *listed = (Listed){name, source, .is_of_library = class_is_of_library(&(Class){.source = source})};
    VECTOR_PUSH(all, listed);
    if (!listed->is_of_library) VECTOR_PUSH(of_application, listed);
    return listed;
}

// Files spell a character beyond 16 bits in another way than class files do.
static bool is_named_as(const char *file_name, Symbol name) {
    return strcmp(file_name, name) == 0 || strpbrk(file_name, "\xF0\xF1\xF2\xF3\xF4");
}

static void add_file(const char *file_name, const char *origin, const Bytes *content) {
    static const uint8_t nothing[CLASS_FILE_HEADER];
    Skimmer skimmer = {nothing, nothing};
    if (content && content->items) skimmer = (Skimmer){content->items, content->items + content->count};
    VECTOR_PUSH(skimmer.constants, NULL);
    skimmer.is_broken = !find_constants(&skimmer);
    next_u16(&skimmer);
    Symbol name = class_name_at(&skimmer, next_u16(&skimmer));
    if (skimmer.is_broken) name = symbol_of(file_name);
    if (is_named_as(file_name, name) && !map_get(&by_name, handle_of(name))) {
        Listed *listed = enlist(name, symbol_of(origin));
        *map_slot(&by_name, handle_of(name)) = (uintptr_t)listed;
        if (!skimmer.is_broken) skim_constants(&skimmer, listed);
        skim_supertypes(&skimmer, listed);
        if (skimmer.is_broken) {
            listed->word_bits = 0;
            VECTOR_PUSH(unreadable, listed);
        }
    }
    VECTOR_FREE(skimmer.constants);
}

// What the machine makes for a lambda, and the JDK for reflection, only stands for other code.
static bool is_stand_in(const Class *class) {
    return class->original ||
           (class->is_trusted && (class->is_hidden || text_starts_with(class->name, "jdk/internal/reflect/")));
}

// Its loader may have made it up, or an agent changed it.
static void add_loaded(Class *class) {
    Listed *listed = (Listed *)(uintptr_t)map_get(&by_name, handle_of(class->name));
    bool is_from_path = listed && class->loader == LOADER_APPLICATION && class->source == listed->source;
    if (!is_from_path) listed = enlist(class->name, class->source);
    listed->class = class;
    listed->was_linked = true;
    if (is_from_path && !class->is_from_agent) return;
    const ClassFile *file = class->file;
    free(listed->words);
    begin_words(listed, file->constant_count);
    for (uint16_t i = 1; i < file->constant_count; i++) {
        const Constant *constant = &file->constants[i];
        if (constant->tag == CONSTANT_UTF8) add_word(listed, symbol_hash(constant->text));
        if (constant->tag == CONSTANT_STRING) add_word(listed, hash_word(symbol_hash(constant->text)));
        Symbol descriptor = constant->tag == CONSTANT_INVOKE_DYNAMIC ? class_file_member(file, i).descriptor : NULL;
        if (descriptor) post_call_site(listed, descriptor, symbol_length(descriptor));
    }
    for (uint16_t i = 1; i < file->constant_count && may_have_markers(listed); i++)
        if (file->constants[i].tag == CONSTANT_CLASS) post(&hosts, file->constants[i].text, listed);
    for (unsigned i = 0; i <= class->interface_count; i++) {
        Class *supertype = i ? class->interfaces[i - 1] : class->super;
        post(&children, supertype->name, listed);
        if (supertype->in_jdk) *map_slot(&supertype_classes, handle_of(supertype->name)) = handle_of(supertype);
    }
}

static void build(void) {
    static bool is_built;
    if (is_built) return;
    is_built = true;
    program_read_all_classes(add_file);
    for (size_t i = 0; i < loader_class_count(); i++) {
        Class *class = loader_class_at(i);
        if (class->file && !class->in_jdk && !is_stand_in(class)) add_loaded(class);
    }
}

const Listing *index_of_application(void) {
    build();
    return &of_application;
}

static Class *class_of_program(Symbol name) { return loader_peek(&(Class){.loader = LOADER_APPLICATION}, name); }

Class *listed_class(Listed *listed) {
    if (!listed->was_linked) listed->class = class_of_program(listed->name);
    listed->was_linked = true;
    return listed->class;
}

bool listed_is_in_package_of(const Listed *listed, const Class *class) {
    return classes_share_package(&(Class){.name = listed->name, .loader = class->loader}, class);
}

static bool may_concern(const Listed *broken, const Class *class) {
    if (class->in_jdk) return !broken->is_of_library;
    return broken->source == class->source || listed_is_in_package_of(broken, class);
}

static void add_new(Listing *listing, const Map *postings, Symbol type, Map *seen) {
    const Listing *posted = (const Listing *)(uintptr_t)map_get(postings, handle_of(type));
    if (!posted) return;
    VECTOR_EACH (listed, *posted)
        if (!(*map_slot(seen, (uintptr_t)*listed))++) VECTOR_PUSH(*listing, *listed);
}

// The JDK's classes through which the program's may descend from one of the JDK's.
static void add_jdk_subtypes(const Class *type, Strings *names) {
    static VECTOR(Class *) outside;
    static size_t examined;
    for (; examined < named_types.count; examined++) {
        Symbol name = named_types.items[examined];
        const Listed *listed = (const Listed *)(uintptr_t)map_get(&by_name, handle_of(name));
        Class *class = handle_target((Handle)map_get(&supertype_classes, handle_of(name)));
        // A jar can repeat what the JDK has, as those of XML parsers do.
        bool may_be_jdks = !listed || text_starts_with(name, "java") || text_starts_with(name, "org/w3c/") ||
                           text_starts_with(name, "org/xml/");
        if (!class && may_be_jdks && name[0] != '[') class = class_of_program(name);
        if (class && class->in_jdk) VECTOR_PUSH(outside, class);
    }
    VECTOR_EACH (class, outside)
        if (class_is_subtype(*class, type)) VECTOR_PUSH(*names, (*class)->name);
}

static void find_subtypes(Class *type, Subtypes *found) {
    Strings names = {0};
    Map seen = {0}, seen_hosts = {0};
    VECTOR_PUSH(names, type->name);
    if (type->in_jdk) add_jdk_subtypes(type, &names);
    VECTOR_EACH (broken, unreadable) {
        if (!may_concern(*broken, type) || (*map_slot(&seen, (uintptr_t)*broken))++) continue;
        VECTOR_PUSH(found->classes, *broken);
    }
    for (size_t next = 0; names.count || next < found->classes.count;) {
        Symbol name = names.count ? VECTOR_POP(names) : found->classes.items[next++]->name;
        add_new(&found->classes, &children, name, &seen);
        if (class_is_interface(type) || !type->super) add_new(&found->lambda_hosts, &hosts, name, &seen_hosts);
    }
    VECTOR_EACH (listed, found->classes) found->library_count += (*listed)->is_of_library;
    VECTOR_EACH (listed, found->lambda_hosts) found->library_count += (*listed)->is_of_library;
    VECTOR_FREE(names);
    map_free(&seen);
    map_free(&seen_hosts);
}

const Subtypes *index_subtypes(Class *type) {
    static Map known;
    Subtypes *found = (Subtypes *)(uintptr_t)map_get(&known, handle_of(type));
    if (found) return found;
    build();
    found = allocate(sizeof *found);
    if (!(type->access & ACC_FINAL)) find_subtypes(type, found);
    *map_slot(&known, handle_of(type)) = (uintptr_t)found;
    return found;
}

const Listing *index_users(const Class *class) {
    static Map known;
    Listing *found = (Listing *)(uintptr_t)map_get(&known, handle_of(class));
    if (found) return found;
    build();
    found = allocate(sizeof *found);
    Symbol name = class->file->name, dotted = class_name_dotted(name);
    VECTOR_EACH (listed, all) {
        bool may_use = (*listed)->word_bits
                           ? listed_may_mention(*listed, name) || listed_may_have_string(*listed, dotted)
                           : may_concern(*listed, class);
        if (may_use) VECTOR_PUSH(*found, *listed);
    }
    *map_slot(&known, handle_of(class)) = (uintptr_t)found;
    return found;
}
