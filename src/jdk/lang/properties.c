#include "jdk/lang/properties.h"

#include "base/files.h"
#include "runtime/native.h"

#include <pwd.h>
#include <sys/utsname.h>
#include <unistd.h>

#define RAW "jdk/internal/util/SystemProps$Raw"

bool property_affects_boot(const char *pair) {
    static const char *const prefixes[] = {"java.", "jdk.", "sun.", "user.", "file.", "line.", "native.", "std", "os."};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (text_starts_with(pair, prefixes[i])) return !text_starts_with(pair, "user.dir=");
    }
    return false;
}

void properties_of_host(Strings *pairs) {
    struct utsname host;
    uname(&host);
    VECTOR_PUSH(*pairs, format_text("os.version=%s", host.release));
    VECTOR_PUSH(*pairs, format_text("os.arch=%s", strcmp(host.machine, "x86_64") ? host.machine : "amd64"));
    const struct passwd *user = getpwuid(getuid());
    const char *home = user && strlen(user->pw_dir) > 1 ? user->pw_dir : getenv("HOME");
    VECTOR_PUSH(*pairs, format_text("user.home=%s", home && *home ? home : "?"));
    VECTOR_PUSH(*pairs, format_text("user.name=%s", user ? user->pw_name : "?"));
}

static Ref directory_box(void) { return box_named('W'); }

// The locale and the encodings are fixed, so that a verdict does not depend on the shell that asked for it.
static const char *const platform[][2] = {
    {"_display_language_NDX", "en"},    {"_format_language_NDX", "en"},
    {"_file_encoding_NDX", "UTF-8"},    {"_native_encoding_NDX", "UTF-8"},
    {"_sun_jnu_encoding_NDX", "UTF-8"}, {"_stdin_encoding_NDX", "UTF-8"},
    {"_stdout_encoding_NDX", "UTF-8"},  {"_stderr_encoding_NDX", "UTF-8"},
    {"_file_separator_NDX", "/"},       {"_line_separator_NDX", "\n"},
    {"_path_separator_NDX", ":"},       {"_java_io_tmpdir_NDX", "/tmp"},
    {"_os_name_NDX", "Linux"},          {"_sun_arch_data_model_NDX", "64"},
    {"_sun_cpu_endian_NDX", "little"},  {"_sun_io_unicode_encoding_NDX", "UnicodeLittle"},
};

// The JDK names its positions in the array by constants, which move between releases.
static int32_t position_of(const char *constant) {
    const Class *raw = CLASS(RAW);
    const Field *field = class_declared_field(raw, symbol_of(constant), NULL);
    return field ? (int32_t)get_int(raw->statics, field->offset) : -1;
}

static NativeStatus platform_properties(Call *call) {
    Ref values = array_new(CLASS("[Ljava/lang/String;"), position_of("FIXED_LENGTH"));
    for (size_t i = 0; i < COUNT_OF(platform); i++) {
        if (position_of(platform[i][0]) >= 0)
            set_element(values, position_of(platform[i][0]), string_new(platform[i][1]));
    }
    box_set(directory_box(), string_new("/"));
    set_element(values, position_of("_user_dir_NDX"), box_get(directory_box()));
    return return_reference(call, values);
}

static NativeStatus machine_properties(Call *call) {
    const char *own[] = {
        symbol_format("java.home=%s", vm.jdk.home),
        symbol_format("sun.boot.library.path=%s/lib", vm.jdk.home),
        symbol_format("java.vm.specification.version=%d", vm.jdk.release),
        symbol_format("java.vm.version=%s", vm.jdk.version),
        "java.vm.specification.name=Java Virtual Machine Specification",
        "java.vm.specification.vendor=Oracle Corporation",
        "java.vm.name=cupper",
        "java.vm.vendor=cupper",
        "java.vm.info=interpreted mode",
        "java.library.path=",
        "java.class.path=",
        "jdk.debug=release",
        "sun.java.launcher=SUN_STANDARD",
    };
    size_t count = COUNT_OF(own) + vm.properties.count;
    Ref values = array_new(CLASS("[Ljava/lang/String;"), (int32_t)(2 * count + 2));
    for (size_t i = 0; i < count; i++) {
        const char *pair = i < COUNT_OF(own) ? own[i] : vm.properties.items[i - COUNT_OF(own)];
        size_t length = strcspn(pair, "=");
        set_element(values, (int32_t)(2 * i), string_new(symbol_of_bytes(pair, length)));
        set_element(values, (int32_t)(2 * i + 1), string_new(pair + length + (pair[length] != 0)));
    }
    return return_reference(call, values);
}

void properties_set_directory(const char *directory) {
    Ref old = box_get(directory_box()), fresh = string_new(directory);
    set_bytes(old, HEADER_SIZE, heap + fresh + HEADER_SIZE, object_size(old) - HEADER_SIZE);
    const Class *provider = loader_find_loaded(LOADER_BOOT, SYMBOL("sun/nio/fs/DefaultFileSystemProvider"));
    Ref instance =
        provider ? get_reference(provider->statics, OFFSET("sun/nio/fs/DefaultFileSystemProvider", "INSTANCE")) : 0;
    if (!instance) return;
    set_reference(get_reference(instance, OFFSET("sun/nio/fs/UnixFileSystemProvider", "theFileSystem")),
                  OFFSET("sun/nio/fs/UnixFileSystem", "defaultDirectory"),
                  primitive_array_new('B', directory, (int32_t)strlen(directory)));
}

const NativeEntry properties_natives[] = {
    {RAW, "platformProperties", platform_properties},
    {RAW, "vmProperties", machine_properties},
    {0},
};
