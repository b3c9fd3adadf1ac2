#include "cli/junit/hosts.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/spared.h"
#include "check/parallel/progress.h"
#include "classfile/class_path.h"
#include "classfile/jdk_home.h"
#include "cli/junit/classes.h"
#include "cli/junit/interrupt.h"
#include "cli/junit/xml.h"
#include "cli/options.h"
#include "cli/request.h"
#include "cluster/protocol.h"
#include "machine/module_flags.h"

#include <unistd.h>

enum {
    TEST_HELLO,       // to rank 0: a Hello
    TEST_ENVIRONMENT, // from it: its variables, each ending in NUL
    TEST_ORDER,       // from it: a ticket and the order
    TEST_REPLY,       // to it: the ticket, the reply as a part, and two parts for each replay file: name and content
    TEST_END,
};

// MPI has no descriptor to wait on, so the lanes get only a moment.
enum { MILLISECONDS_ALONE = 100, MILLISECONDS_WITH_RANKS = 1 };

typedef struct {
    uint64_t build, options, classes; // digests
    Capacity capacity;
} Hello;

static Hello *hellos; // of each rank; NULL without ranks

size_t hosts_count(void) { return mpi_job.count > 1 ? mpi_job.count : 1; }

Capacity host_capacity(size_t host) { return hellos ? hellos[host].capacity : lanes_capacity(); }

typedef struct {
    ClassPath *path;
    Bytes content;
    uint64_t digest;
} ClassDigest;

static void digest_class(const char *name, void *context) {
    ClassDigest *sum = context;
    if (origin_of(sum->path, name, &sum->content))
        sum->digest = hash_pair(sum->digest, hash_bytes(sum->content.items, sum->content.count));
}

// Which classes a test will load is not known yet, so all count.
static uint64_t digest_classes(const Launch *launch) {
    Error ignored; // the listing reports it
    ClassDigest sum = {.path = class_path_open(launch_search_path(launch), 0, &ignored)};
    for (size_t i = 0; sum.path && class_path_entry(sum.path, i); i++)
        class_path_list(class_path_entry(sum.path, i), digest_class, &sum, &ignored);
    class_path_close(sum.path);
    VECTOR_FREE(sum.content);
    return sum.digest;
}

static Hello own_hello(void) {
    Hello hello = {.build = progress_build(), .capacity = lanes_capacity()};
    VECTOR_EACH (given, given_options) {
        const char *name = given->option->name;
        if (strcmp(name, "-j") != 0 && strcmp(name, "--memory-limit") != 0)
            hello.options += hash_pair(hash_text(name), hash_text(given->value ? given->value : ""));
    }
    VECTOR_EACH (flag, request.launch.jvm_flags) hello.options = hash_pair(hello.options, hash_text(*flag));
    VECTOR_EACH (target, request.tests.targets) {
        hello.options = hash_pair(hello.options, hash_text(target->word));
        if (target == request.tests.targets.items ||
            strcmp(target[-1].launch.class_path, target->launch.class_path) != 0)
            hello.classes = hash_pair(hello.classes, digest_classes(&target->launch));
    }
    Jdk jdk;
    if (jdk_open(&jdk, request.launch.java_home, &(Error){0})) {
        hello.classes = hash_pair(hello.classes, hash_text(jdk.version));
        jdk_close(&jdk);
    }
    return hello;
}

static const char *difference(const Hello *one, const Hello *other) {
    if (one->build != other->build) return "another build of cupper";
    if (one->options != other->options) return "other options or targets";
    return one->classes != other->classes ? "other classes or another JDK" : NULL;
}

bool hosts_open(Error *error) {
    if (hosts_count() == 1) return true;
    transport_join();
    hellos = allocate(hosts_count() * sizeof *hellos);
    hellos[0] = own_hello();
    Message message;
    for (size_t heard = 1; heard < hosts_count() && !interrupt_has_come();) {
        if (transport_receive(&message))
            heard += UNPACK(&message.content, hellos[message.from]);
        else
            transport_rest();
    }
    for (size_t rank = 1; rank < hosts_count() && !interrupt_has_come(); rank++) {
        const char *what = difference(&hellos[0], &hellos[rank]);
        if (what) return error_set(error, "rank %zu has %s", rank, what);
    }
    Bytes variables = {0};
    for (char **pair = environ; *pair; pair++) bytes_append(&variables, *pair, strlen(*pair) + 1);
    transport_send_to_all(TEST_ENVIRONMENT, packed_of(&variables), UINT64_MAX);
    VECTOR_FREE(variables);
    return true;
}

void host_start(size_t host, uint64_t ticket, const TestOrder *order) {
    Bytes message = {0};
    if (host) PACK(&message, ticket);
    order_pack(&message, order);
    if (host)
        transport_send((unsigned)host, TEST_ORDER, packed_of(&message));
    else
        lanes_start(ticket, packed_of(&message));
    VECTOR_FREE(message);
}

// The ranks may not share a file system, and the report names these files.
static void pack_replay_files(Bytes *message, Packed reply) {
    TestSearch search = test_search_unpack(reply);
    const json_t *errors = json_object_get(search.result, "errors");
    for (size_t i = 0; i < json_array_size(errors); i++) {
        const char *path = text_in(json_array_get(errors, i), "replay");
        Bytes content = {0};
        if (*path && file_read(path, INT32_MAX / 2, &content, &(Error){0})) {
            pack_part(message, (Packed){(const uint8_t *)path, strlen(path) + 1});
            pack_part(message, packed_of(&content));
        }
        VECTOR_FREE(content);
    }
    test_search_free(&search);
}

static void save_replay_files(Packed files) {
    for (Packed name, content; unpack_part(&files, &name) && unpack_part(&files, &content);) {
        const char *path = (const char *)name.at;
        char *folder = path_parent(path);
        Error error;
        if (!folder_create(folder, &error) || !file_write_private(path, content.at, content.size, &error))
            (void)fprintf(stderr, "cupper: warning: no replay file: %s\n", error.text);
        spare_path(path);
        free(folder);
    }
}

bool hosts_await(uint64_t *ticket, TestSearch *search) {
    Message message;
    Packed reply;
    if (hellos && transport_receive(&message)) {
        if (!UNPACK(&message.content, *ticket) || !unpack_part(&message.content, &reply))
            fatal("the reply of rank %u is damaged", message.from);
        save_replay_files(message.content);
        *search = test_search_unpack(reply);
        return true;
    }
    Bytes own = {0};
    bool has_ended = lanes_await(hellos ? MILLISECONDS_WITH_RANKS : MILLISECONDS_ALONE, ticket, &own);
    if (has_ended) *search = test_search_unpack(packed_of(&own));
    VECTOR_FREE(own);
    return has_ended;
}

void hosts_close(void) {
    if (!hellos) return;
    transport_send_to_all(TEST_END, (Packed){0}, UINT64_MAX);
    transport_leave();
}

static void pass_reply_on(void) {
    Bytes reply = {0}, message = {0};
    uint64_t ticket = 0;
    if (lanes_await(MILLISECONDS_WITH_RANKS, &ticket, &reply)) {
        PACK(&message, ticket);
        pack_part(&message, packed_of(&reply));
        pack_replay_files(&message, packed_of(&reply));
        transport_send(0, TEST_REPLY, packed_of(&message));
    }
    VECTOR_FREE(reply);
    VECTOR_FREE(message);
}

bool host_serve(void) {
    transport_join();
    Hello hello = own_hello();
    transport_send(0, TEST_HELLO, PACKED(hello));
    bool has_environment = false;
    for (Message message = {0}; message.kind != TEST_END && !interrupt_has_come();) {
        uint64_t ticket = 0;
        if (!transport_receive(&message))
            pass_reply_on();
        else if (message.kind == TEST_ENVIRONMENT)
            protocol_use_environment(message.content), has_environment = true;
        else if (message.kind == TEST_ORDER && UNPACK(&message.content, ticket))
            lanes_start(ticket, message.content);
    }
    lanes_end();
    if (interrupt_has_come()) return false;
    (has_environment ? protocol_leave : transport_leave)();
    return true;
}
