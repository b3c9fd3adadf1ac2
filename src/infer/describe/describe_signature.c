// A method's declaration, with the generic types of its Signature attribute (JVMS 4.7.9.1).
#include "base/files.h"
#include "infer/describe/describe.h"
#include "infer/terms/generics.h"

// The attribute is not verified. Each function here gives the text after what it has printed, or NULL if it is broken.
static const char *print_generic(Printer *printer, const char *at);

static const char *print_word(Printer *printer, const char *at, const char *ends) {
    size_t length = strcspn(at, ends);
    print_identifier(printer, symbol_of_bytes(at, length));
    return at[length] ? at + length : NULL;
}

static const char *print_type_arguments(Printer *printer, const char *at) {
    for (const char *first = ++at; at && *at != '>';) {
        print_text(printer, "%s%s", at == first ? "<" : ", ", *at == '+' ? "? extends " : *at == '-' ? "? super " : "");
        if (*at == '*') print_text(printer, "?");
        at = *at == '*' ? at + 1 : print_generic(printer, at + (*at == '+' || *at == '-'));
    }
    print_text(printer, ">");
    return at ? at + 1 : NULL;
}

static const char *print_generic(Printer *printer, const char *at) {
    size_t dimensions = strspn(at, "[");
    at += dimensions;
    if (*at == 'T') {
        at = print_word(printer, at + 1, ";");
    } else if (*at == 'L') {
        size_t length = strcspn(at, "<.;");
        if (length < 2) return NULL;
        print_type(printer, symbol_format("%.*s;", (int)length, at));
        for (at += length; at && (*at == '<' || *at == '.');) {
            if (*at == '.') print_text(printer, ".");
            at = *at == '<' ? print_type_arguments(printer, at) : print_word(printer, at + 1, "<.;");
        }
        if (at && *at != ';') return NULL;
    } else if (*at && strchr("BCDFIJSZV", *at)) {
        print_identifier(printer, descriptor_source_name(symbol_of_bytes(at, 1)));
    } else {
        return NULL;
    }
    while (dimensions--) print_text(printer, "[]");
    return at ? at + 1 : NULL;
}

static const char *print_type_parameters(Printer *printer, const char *at) {
    static const char unbounded[] = ":Ljava/lang/Object;";
    for (const char *first = ++at; at && *at != '>';) {
        print_text(printer, at == first ? "<" : ", ");
        at = print_word(printer, at, ":");
        if (at && text_starts_with(at, unbounded)) at += strlen(unbounded);
        for (const char *joint = " extends "; at && *at == ':'; joint = " & ") {
            print_text(printer, "%s", joint);
            at = print_generic(printer, at + 1 + (at[1] == ':'));
        }
    }
    print_text(printer, "> ");
    return at ? at + 1 : NULL;
}

// False too for a constructor whose signature leaves out the parameters that javac adds.
static bool print_declaration(Printer *printer, const Method *method, const char *at) {
    Expr parameters[EXPR_MOST_ARGUMENTS];
    size_t count = term_parameters(method, parameters);
    if (method->access & ACC_STATIC) print_text(printer, "static ");
    if (*at == '<') at = print_type_parameters(printer, at);
    if (!at || *at++ != '(' || !strchr(at, ')')) return false;
    if (method->name[0] == '<') {
        print_class(printer, method->owner);
    } else {
        if (!print_generic(printer, strchr(at, ')') + 1)) return false;
        print_text(printer, " ");
        print_identifier(printer, method->name);
    }
    print_text(printer, "(");
    for (size_t i = 1; at && i < count; i++) {
        if (i > 1) print_text(printer, ", ");
        at = print_generic(printer, at);
        print_text(printer, " ");
        print_identifier(printer, term_meaning(term_core(parameters[i]))->name);
    }
    print_text(printer, ")");
    return at && *at == ')';
}

char *describe_signature(const Method *method) {
    Printer printer = {method->owner, NULL, true, true};
    Symbol signature = signature_attribute(method->owner, method->member->attributes);
    if (!signature || !print_declaration(&printer, method, signature)) {
        printer.text.count = 0;
        print_declaration(&printer, method, method->descriptor);
    }
    return printer_take(&printer);
}
