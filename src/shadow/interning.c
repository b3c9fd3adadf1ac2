// Interns symbolic text without asking what it is.
//
// The result is a new string with the same terms, which stands for the one string of its content. Only a test of its
// identity has to know more, and that is a test of contents.
#include "shadow/models.h"

#define STRING "java/lang/String"

// The notes on strings.
static Expr stand_in_note(void) { return expr_bool(true); }
static Expr offered_note(void) { return expr_bool(false); }

bool stands_for_interned(Ref object) {
    return shadow_note(object) && class_of(object) == CLASS(STRING) && shadow_note(object) == stand_in_note();
}

static uint8_t pinned_coder(Thread *thread, Ref string) {
    Value coder = shadow_value_at(string + OFFSET(STRING, "coder"), 'B');
    shadow_pin(thread, coder);
    return (uint8_t)coder.bits;
}

NativeStatus model_intern(Call *call, Expr *result) {
    Ref string = argument_reference(call, 0);
    *result = 0;
    if (stands_for_interned(string)) return return_reference(call, string);
    if (!has_symbolic_contents(string)) return NATIVE_DECLINED;
    Ref stand_in = object_new(CLASS(STRING));
    set_reference(stand_in, OFFSET(STRING, "value"), string_bytes(string));
    set_primitive(stand_in, OFFSET(STRING, "coder"), 1, pinned_coder(call->thread, string));
    shadow_set_note(stand_in, stand_in_note());
    shadow_set_note(string, offered_note());
    return return_reference(call, stand_in);
}

Ref pin_interned(Thread *thread, Ref stand_in) {
    pin_contents(thread, stand_in);
    return string_intern(string_to_symbol(stand_in));
}

// Since the origin, the machine has put only permanent copies into its table.
static bool is_interned(Ref string) {
    if (stands_for_interned(string)) return true;
    return (is_permanent(string) || string < vm.origin_top) && string_intern(string_to_symbol(string)) == string;
}

static bool have_same_text(Thread *thread, Ref first, Ref second) {
    if (pinned_coder(thread, first) != pinned_coder(thread, second)) return false;
    Value same = same_bytes(thread, string_bytes(first), string_bytes(second));
    return same.term ? shadow_branch(thread, same.term, same.bits, BRANCH_JUMP) : same.bits;
}

bool strings_are_same(Thread *thread, Ref first, Ref second) {
    const Method *asker = thread_top(thread)->method;
    if (!first || !second || class_of(first) != class_of(second)) return false;
    // It goes on to compare the contents, with the same result.
    if (asker->owner == CLASS(STRING) && asker->name == SYMBOL("equals")) return false;
    bool is_first_interned = is_interned(first), is_second_interned = is_interned(second);
    if (is_first_interned && is_second_interned) return have_same_text(thread, first, second);
    // A JVM gives back the offered string itself, unless it happens to know the text. The JDK never relies on that.
    if (is_first_interned != is_second_interned && !asker->owner->in_jdk &&
        shadow_note(is_first_interned ? second : first) && have_same_text(thread, first, second))
        shadow_inexact(thread, "whether intern gives back its own string depends on the JVM");
    return false;
}
