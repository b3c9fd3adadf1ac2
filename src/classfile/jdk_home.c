// Finds the user's JDK, learns its version and serves its classes.
#include "classfile/jdk_home.h"

#include "base/files.h"
#include "base/hash.h"
#include "classfile/jimage.h"
#include "classfile/mapped_file.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { MAX_RELEASE_FILE_SIZE = 1 << 20 };

// The folder above the real bin/java, or NULL.
static char *home_of_java_on_path(void) {
    char *java = NULL;
    for (const char *rest = getenv("PATH"); rest && !java;) {
        int length = (int)strcspn(rest, ":");
        char *candidate = format_text("%.*s%sjava", length, rest, length ? "/" : "");
        if (access(candidate, X_OK) == 0 && is_file(candidate)) java = realpath(candidate, NULL);
        free(candidate);
        rest = rest[length] ? rest + length + 1 : NULL;
    }
    if (!java) return NULL;
    char *bin = path_parent(java);
    char *home = path_parent(bin);
    free(bin);
    free(java);
    return home;
}

static bool locate(Jdk *jdk, const char *home, Error *error) {
    const char *named_by = home ? "" : " that JAVA_HOME names";
    if (!home) home = getenv("JAVA_HOME");
    if (home && *home) {
        jdk->home = realpath(home, NULL);
        if (!jdk->home) error_set(error, "no JDK at the path %s%s: %s", home, named_by, strerror(errno));
    } else {
        jdk->home = home_of_java_on_path();
        if (!jdk->home) error_set(error, "no JDK found: put java on the PATH, set JAVA_HOME or give --java-home");
    }
    return jdk->home != NULL;
}

static bool map_modules(Jdk *jdk, Error *error) {
    char *path = path_join(jdk->home, "lib/modules");
    MappedFile file = {0};
    Jimage image;
    Error reason;
    bool is_good = false;
    if (!is_file(path)) {
        error_set(error, "%s is not a JDK that cupper can use: it has no lib/modules, as JDK 17 and 25 have",
                  jdk->home);
    } else if (file_map(path, &file, error)) {
        is_good = jimage_open(&image, file.bytes, file.size, &reason) ||
                  error_set(error, "cannot use %s: %s", path, reason.text);
    }
    jdk->modules = file.bytes;
    jdk->modules_size = file.size;
    jdk->identity = hash_pair(hash_text(path), file.stamp);
    free(path);
    return is_good;
}

// Some packagers leave the release file out. The version of the JDK's own class files says nearly as much.
static void read_class_version(Jdk *jdk, Error *error) {
    enum { MAJOR_LOW_BYTE = 7, MAJOR_OF_RELEASE_ZERO = 44 };
    Bytes object = {0};
    if (jdk_read_class(jdk, "java/lang/Object", &object, NULL, error) == LOOKUP_FOUND &&
        object.count > MAJOR_LOW_BYTE) {
        jdk->release = object.items[MAJOR_LOW_BYTE] - MAJOR_OF_RELEASE_ZERO;
        jdk->version = format_text("%d", jdk->release);
    }
    VECTOR_FREE(object);
}

static bool read_version(Jdk *jdk, Error *error) {
    static const char key[] = "\nJAVA_VERSION=";
    char *path = path_join(jdk->home, "release");
    Bytes text = {0};
    VECTOR_PUSH(text, '\n');
    if (file_read(path, MAX_RELEASE_FILE_SIZE, &text, error)) {
        const char *line = strstr((const char *)text.items, key);
        const char *value = line ? line + strlen(key) : "";
        value += strspn(value, "\" ");
        jdk->version = format_text("%.*s", (int)strcspn(value, "\" \r\n"), value);
        jdk->release = (int)strtol(value, NULL, 10);
        jdk->identity = hash_pair(jdk->identity, hash_bytes(text.items, text.count));
        if (jdk->release <= 0) error_set(error, "%s gives no JAVA_VERSION", path);
    } else if (!is_file(path)) {
        read_class_version(jdk, error);
    }
    VECTOR_FREE(text);
    free(path);
    return jdk->release > 0;
}

bool jdk_open(Jdk *jdk, const char *home, Error *error) {
    *jdk = (Jdk){0};
    if (locate(jdk, home, error) && map_modules(jdk, error) && read_version(jdk, error)) return true;
    jdk_close(jdk);
    return false;
}

void jdk_close(Jdk *jdk) {
    file_unmap(jdk->modules, jdk->modules_size);
    free(jdk->home);
    free(jdk->version);
    *jdk = (Jdk){0};
}

Lookup jdk_read_class(const Jdk *jdk, const char *name, Bytes *content, Symbol *module, Error *error) {
    Jimage image;
    Error reason;
    const char *module_name = NULL;
    Lookup lookup = LOOKUP_FAILED;
    if (jimage_open(&image, jdk->modules, jdk->modules_size, &reason)) {
        lookup = jimage_read_class(&image, name, content, &module_name, &reason);
    }
    if (lookup == LOOKUP_FAILED)
        error_set(error, "cannot read %s from %s/lib/modules: %s", name, jdk->home, reason.text);
    if (lookup == LOOKUP_FOUND && module) *module = symbol_of(module_name);
    return lookup;
}

void jdk_list_classes(const Jdk *jdk, void (*visit)(const char *name, void *context), void *context) {
    Jimage image;
    Error error;
    if (jimage_open(&image, jdk->modules, jdk->modules_size, &error)) jimage_list_classes(&image, visit, context);
}
