// Puts questions to Z3 as bits. The library is loaded on demand, since most commands never need it.
#include "solver/methods.h"

#include "base/process.h"
#include "expr/smt.h"

#include <dlfcn.h>
#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>
#include <z3.h>

#define LIBRARY "libz3.so.4"
enum { BRIEF_RESOURCE_LIMIT = 150000, HURRIED_RESOURCE_LIMIT = 30000, QUERIES_PER_CONTEXT = 1000 };

// clang-format off
#define Z3_FUNCTIONS(X) \
    X(mk_config) X(del_config) X(mk_context) X(del_context) X(set_error_handler) X(get_error_msg) X(global_param_set) \
    X(mk_solver) X(mk_simple_solver) X(solver_inc_ref) X(solver_dec_ref) X(solver_push) X(solver_pop) X(solver_reset) \
    X(solver_assert) X(solver_check) X(solver_get_model) X(solver_set_params) \
    X(mk_params) X(params_inc_ref) X(params_dec_ref) X(params_set_uint) X(params_set_bool) \
    X(model_inc_ref) X(model_dec_ref) X(model_eval) X(get_numeral_uint64) X(get_bool_value) \
    X(mk_bool_sort) X(mk_bv_sort) X(mk_fpa_sort_32) X(mk_fpa_sort_64) X(get_sort) \
    X(mk_int_symbol) X(mk_string_symbol) X(mk_const) X(mk_fresh_const) X(mk_func_decl) X(mk_app) X(mk_unsigned_int64) \
    X(mk_fpa_is_nan) X(mk_fpa_to_ieee_bv)
// clang-format on

#define Z3_MEMBER(name) __typeof__ (&Z3_##name)(name);
static struct { Z3_FUNCTIONS(Z3_MEMBER) } z3;

typedef union {
    void *address;
    Z3_ast (*nullary)(Z3_context);
    Z3_ast (*unary)(Z3_context, Z3_ast);
    Z3_ast (*binary)(Z3_context, Z3_ast, Z3_ast);
    Z3_ast (*ternary)(Z3_context, Z3_ast, Z3_ast, Z3_ast);
    Z3_ast (*list)(Z3_context, unsigned, const Z3_ast *);
    Z3_ast (*extend)(Z3_context, unsigned, Z3_ast);
    Z3_ast (*extract)(Z3_context, unsigned, unsigned, Z3_ast);
    Z3_ast (*reinterpret)(Z3_context, Z3_ast, Z3_sort);
    Z3_ast (*to_float)(Z3_context, Z3_ast, Z3_ast, Z3_sort);
    Z3_ast (*to_integer)(Z3_context, Z3_ast, Z3_ast, unsigned);
} Constructor;

#define SMT_ROW(name, text, function, shape) {"Z3_mk_" #function, SHAPE_##shape, {NULL}},
static struct {
    const char *name;
    SmtShape shape;
    Constructor make;
} operations[] = {SMT_OPERATIONS(SMT_ROW)};

enum { WORST_SLOWDOWN = 20 };
bool solver_counts_cpu_time;

static void *library;
static bool is_loaded;
static Z3_context context;
static Z3_solver incremental, asserting;
static unsigned context_uses, resource_limit;

bool solver_open(Error *error) {
    if (is_loaded) return true;
    library = dlopen(LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    if (!library) return error_set(error, "cannot load Z3 (Debian's package libz3-4): %s", dlerror());
    bool complete = true;
#define Z3_LOAD(name) complete &= (*(void **)&z3.name = dlsym(library, "Z3_" #name)) != NULL;
    Z3_FUNCTIONS(Z3_LOAD)
    for (size_t i = 0; i < COUNT_OF(operations); i++)
        complete &= (operations[i].make.address = dlsym(library, operations[i].name)) != NULL;
    if (!complete) return error_set(error, LIBRARY " is too old: cupper needs Z3 4.8 or later");
    is_loaded = true;
    return true;
}

void *z3_function(const char *name) {
    void *function = dlsym(library, name);
    if (!function) fatal(LIBRARY " lacks %s", name);
    return function;
}

static Z3_sort z3_sort(Sort sort) {
    if (sort == SORT_BOOL) return z3.mk_bool_sort(context);
    if (sort_is_float(sort)) return sort == SORT_FLOAT ? z3.mk_fpa_sort_32(context) : z3.mk_fpa_sort_64(context);
    return z3.mk_bv_sort(context, sort);
}

static SmtTerm make_number(Sort sort, uint64_t value) { return z3.mk_unsigned_int64(context, value, z3_sort(sort)); }

static SmtTerm make_operation(SmtOp op, Sort sort, unsigned index, const SmtTerm operands[3]) {
    Constructor make = operations[op].make;
    Z3_ast first = operands[0];
    Z3_ast second = operands[1];
    // Z3's fp.rem gives wrong results. With the result left open a refutation holds, and models are checked anyway.
    if (op == SMT_FP_REM) return z3.mk_fresh_const(context, "remainder", z3_sort(sort));
    switch (operations[op].shape) {
    case SHAPE_NULLARY: return make.nullary(context);
    case SHAPE_UNARY: return make.unary(context, first);
    case SHAPE_BINARY: return make.binary(context, first, second);
    case SHAPE_TERNARY: return make.ternary(context, first, second, operands[2]);
    case SHAPE_LIST: return make.list(context, 2, (Z3_ast[]){first, second});
    case SHAPE_EXTEND: return make.extend(context, index, first);
    case SHAPE_EXTRACT: return make.extract(context, index + sort - 1, index, first);
    case SHAPE_REINTERPRET: return make.reinterpret(context, first, z3_sort(sort));
    case SHAPE_TO_FLOAT: return make.to_float(context, first, second, z3_sort(sort));
    default: return make.to_integer(context, first, second, sort);
    }
}

static SmtTerm make_unknown(Expr term, const SmtTerm *arguments, size_t count) {
    Z3_sort sort = z3_sort(expr_sort(term));
    if (!count) return z3.mk_const(context, z3.mk_int_symbol(context, (int)term), sort);
    Z3_ast values[EXPR_MOST_ARGUMENTS];
    Z3_sort sorts[EXPR_MOST_ARGUMENTS];
    for (size_t i = 0; i < count; i++) {
        values[i] = arguments[i];
        sorts[i] = z3.get_sort(context, values[i]);
    }
    Z3_symbol name = z3.mk_int_symbol(context, (int)expr_node(term)->detail);
    return z3.mk_app(context, z3.mk_func_decl(context, name, (unsigned)count, sorts, sort), (unsigned)count, values);
}

static void make_assertion(SmtTerm condition) { z3.solver_assert(context, asserting, condition); }

static void fail(Z3_context failed, Z3_error_code code) { fatal("Z3: %s", z3.get_error_msg(failed, code)); }

static void give_up(Z3_context failed, Z3_error_code code) {
    (void)failed;
    (void)code;
    _exit(0);
}

// A context keeps every term that was ever made in it, so it is renewed now and then.
static bool prepare_context(void) {
    Error ignored;
    if (!solver_open(&ignored)) return false;
    if (context && ++context_uses % QUERIES_PER_CONTEXT) return true;
    if (context) {
        z3.solver_dec_ref(context, incremental);
        z3.del_context(context);
    }
    Z3_config defaults = z3.mk_config();
    context = z3.mk_context(defaults);
    z3.del_config(defaults);
    z3.set_error_handler(context, fail);
    incremental = z3.mk_simple_solver(context);
    z3.solver_inc_ref(context, incremental);
    resource_limit = 0;
    return true;
}

static void limit_resources(unsigned limit) {
    if (limit == resource_limit) return;
    resource_limit = limit;
    Z3_params limits = z3.mk_params(context);
    z3.params_inc_ref(context, limits);
    z3.params_set_uint(context, limits, z3.mk_string_symbol(context, "rlimit"), limit);
    z3.params_set_bool(context, limits, z3.mk_string_symbol(context, "ctrl_c"), false);
    z3.solver_set_params(context, incremental, limits);
    z3.params_dec_ref(context, limits);
}

static uint64_t value_in(Z3_model model, Z3_ast term, Sort sort) {
    if (sort_is_float(sort)) {
        if (value_in(model, z3.mk_fpa_is_nan(context, term), SORT_BOOL)) return bits_of_number(sort, NAN);
        term = z3.mk_fpa_to_ieee_bv(context, term);
    }
    Z3_ast value = NULL;
    uint64_t bits = 0;
    if (!z3.model_eval(context, model, term, true, &value)) return 0;
    if (sort == SORT_BOOL) return z3.get_bool_value(context, value) == Z3_L_TRUE;
    return z3.get_numeral_uint64(context, value, &bits) ? bits : 0;
}

static Answer check(Z3_solver solver, const Exprs *query, Assignment *values) {
    static const SmtBuilder builder = {make_number, make_operation, make_unknown, make_assertion};
    Map translated = {0};
    asserting = solver;
    smt_translate(&builder, query->items, query->count, &translated);
    Z3_lbool outcome = z3.solver_check(context, solver);
    if (outcome == Z3_L_TRUE) {
        Z3_model model = z3.solver_get_model(context, solver);
        z3.model_inc_ref(context, model);
        for (size_t i = 0; i < translated.capacity; i++) {
            Expr term = (Expr)translated.entries[i].key;
            if (expr_op(term) != EXPR_VARIABLE && expr_op(term) != EXPR_APPLY) continue;
            Z3_ast made = (Z3_ast)(uintptr_t)translated.entries[i].value; // NOLINT(performance-no-int-to-ptr)
            *map_slot(values, term) = value_in(model, made, expr_sort(term));
        }
        z3.model_dec_ref(context, model);
    }
    map_free(&translated);
    if (outcome == Z3_L_UNDEF) return ANSWER_UNKNOWN;
    return outcome == Z3_L_TRUE ? ANSWER_SAT : ANSWER_UNSAT;
}

Answer z3_check_briefly(const Exprs *query, bool is_hurried, Assignment *model) {
    if (!prepare_context()) return ANSWER_UNKNOWN;
    limit_resources(is_hurried ? HURRIED_RESOURCE_LIMIT : BRIEF_RESOURCE_LIMIT);
    z3.solver_push(context, incremental);
    Answer answer = check(incremental, query, model);
    z3.solver_pop(context, incremental, 1);
    // Nothing is promised of a solver that was stopped halfway.
    if (answer == ANSWER_UNKNOWN) z3.solver_reset(context, incremental);
    return answer;
}

// Sends the model's entries, then one with key 0 that holds the answer.
static _Noreturn void answer_in_child(const Exprs *query, Z3Kind kind, int pipe_end) {
    close(STDERR_FILENO); // Z3 prints its internal faults, which to us are just no answer
    z3.set_error_handler(context, give_up);
    z3.global_param_set("memory_max_size", "2048");
    Z3_solver solver = kind == Z3_KIND_TACTICS ? z3.mk_solver(context) : z3.mk_simple_solver(context);
    z3.solver_inc_ref(context, solver);
    Assignment values = {0};
    MapEntry last = {0, check(solver, query, &values)};
    FILE *out = fdopen(pipe_end, "w");
    if (!out) _exit(0);
    for (size_t i = 0; i < values.capacity; i++)
        if (values.entries[i].key) fwrite(&values.entries[i], sizeof last, 1, out);
    fwrite(&last, sizeof last, 1, out);
    fclose(out);
    _exit(0);
}

static Answer receive_answer(FILE *in, double seconds, Assignment *model) {
    struct pollfd ready = {.fd = fileno(in), .events = POLLIN};
    if (poll(&ready, 1, (int)(fmin(seconds, 1e6) * 1000) + 1) <= 0) return ANSWER_UNKNOWN;
    for (MapEntry entry; fread(&entry, sizeof entry, 1, in) == 1; *map_slot(model, entry.key) = entry.value)
        if (!entry.key) return (Answer)entry.value;
    return ANSWER_UNKNOWN;
}

Answer z3_check_apart(const Exprs *query, Z3Kind kind, double seconds, Assignment *model) {
    int ends[2];
    if (!prepare_context() || pipe(ends) != 0) return ANSWER_UNKNOWN;
    pid_t child = fork_dependent();
    if (child == 0 && solver_counts_cpu_time)
        setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {(time_t)seconds, lround(fmod(seconds, 1) * 999999)}},
                  NULL);
    if (child == 0) answer_in_child(query, kind, ends[1]);
    close(ends[1]);
    FILE *in = fdopen(ends[0], "r");
    if (!in) fatal_out_of_memory("the solver's answer");
    Answer answer = receive_answer(in, solver_counts_cpu_time ? seconds * WORST_SLOWDOWN : seconds, model);
    fclose(in);
    if (child < 0) return ANSWER_UNKNOWN;
    kill(child, SIGKILL);
    while (waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
    return answer;
}
