// Stores terms, declarations and constant tables, each of them once.
#include "expr/graph.h"

#include "base/hash.h"
#include "base/map.h"

#include <string.h>

ExprNode *expr_nodes;
static uint32_t node_count;
static Expr *buckets;
static size_t bucket_count;

static VECTOR(Declaration) declarations;
static Map declaration_numbers;
static VECTOR(ExprTable) tables;
static Map table_numbers;

size_t expr_count(void) { return node_count; }

static uint64_t identity_bits(const ExprNode *node) { return node->op == EXPR_CONSTANT ? node->bits : node->detail; }

static uint64_t node_hash(const ExprNode *node) {
    uint64_t first = (uint64_t)node->operands[0] << 32 | node->operands[1];
    uint64_t second = (uint64_t)node->operands[2] << 32 | (uint64_t)node->op << 8 | node->sort;
    return hash_word(first * 0x9e3779b97f4a7c15U + second * 0xc2b2ae3d27d4eb4fU + identity_bits(node));
}

static Expr *bucket_of(const ExprNode *node) {
    for (size_t at = node_hash(node);; at++) {
        Expr *bucket = &buckets[at & (bucket_count - 1)];
        if (!*bucket) return bucket;
        const ExprNode *other = expr_node(*bucket);
        if (other->op == node->op && other->sort == node->sort && identity_bits(other) == identity_bits(node) &&
            memcmp(other->operands, node->operands, sizeof node->operands) == 0)
            return bucket;
    }
}

static void make_room(void) {
    if (LIKELY((size_t)node_count * 2 < bucket_count)) return;
    if (!expr_nodes) {
        expr_nodes = reserve_pages(NULL, (size_t)EXPR_CAPACITY * sizeof(ExprNode));
        node_count = 1;
    }
    if (node_count >= EXPR_CAPACITY) fatal_out_of_memory("symbolic terms");
    free(buckets);
    bucket_count = bucket_count ? bucket_count * 2 : 4096;
    buckets = allocate(bucket_count * sizeof *buckets);
    for (Expr term = 1; term < node_count; term++) *bucket_of(expr_node(term)) = term;
}

static Expr enter(Expr *bucket, const ExprNode *node) {
    expr_nodes[node_count] = *node;
    *bucket = node_count;
    return node_count++;
}

Expr expr_constant(Sort sort, uint64_t value) {
    make_room();
    ExprNode node = {.op = EXPR_CONSTANT, .sort = sort, .bits = value & sort_mask(sort)};
    Expr *bucket = bucket_of(&node);
    if (*bucket) return *bucket;
    node.low = node.high = sort_signed(sort, value);
    return enter(bucket, &node);
}

static void summarise_operands(ExprNode *node) {
    if (sort_is_float(node->sort)) node->contents |= EXPR_HAS_FLOAT;
    if (node->op == EXPR_MULTIPLY || node->op == EXPR_DIVIDE || node->op == EXPR_REMAINDER)
        node->contents |= EXPR_HAS_PRODUCT;
    if (node->op == EXPR_LOOKUP) node->contents |= EXPR_HAS_LOOKUP;
    if (node->op == EXPR_APPLY)
        node->contents |= EXPR_HAS_APPLY | (expr_declaration(node->detail)->function ? 0 : EXPR_HAS_UNKNOWN);
    if (node->op == EXPR_VARIABLE) node->only_variable = node_count;
    for (unsigned i = 0; i < 3 && node->operands[i]; i++) {
        const ExprNode *operand = expr_node(node->operands[i]);
        node->contents |= operand->contents;
        if (operand->only_variable && operand->only_variable != node->only_variable)
            node->only_variable = node->only_variable ? EXPR_SEVERAL : operand->only_variable;
    }
}

Expr graph_node(ExprOp op, Sort sort, uint32_t detail, Expr first, Expr second, Expr third) {
    make_room();
    ExprNode node = {.op = (uint8_t)op, .sort = sort, .operands = {first, second, third}, .detail = detail};
    // Node 0 reads as the constant 0, which covers absent operands.
    if (op > EXPR_ARGUMENTS && expr_is_constant(first) && expr_is_constant(second) && expr_is_constant(third))
        return expr_constant(sort,
                             node_compute(&node, constant_bits(first), constant_bits(second), constant_bits(third)));
    Expr *bucket = bucket_of(&node);
    if (*bucket) return *bucket;
    bounds_compute(&node);
    if (node.low == node.high) return expr_constant(sort, (uint64_t)node.low);
    summarise_operands(&node);
    return enter(bucket, &node);
}

uint32_t expr_declare(const char *name, Sort sort) {
    for (uint64_t key = hash_pair(hash_text(name), sort);; key = hash_word(key + 1)) {
        uint64_t *number = map_slot(&declaration_numbers, key | 1);
        if (!*number) {
            VECTOR_PUSH(declarations, (Declaration){.name = format_text("%s", name), .sort = sort});
            *number = declarations.count;
        }
        const Declaration *found = expr_declaration((uint32_t)*number);
        if (found->sort == sort && strcmp(found->name, name) == 0) return (uint32_t)*number;
    }
}

Declaration *expr_declaration(uint32_t number) { return &declarations.items[number - 1]; }
uint32_t expr_declaration_count(void) { return (uint32_t)declarations.count; }

Expr expr_variable(const char *name, Sort sort) {
    return graph_node(EXPR_VARIABLE, sort, expr_declare(name, sort), 0, 0, 0);
}

Expr expr_apply(uint32_t function, const Expr *arguments, size_t count) {
    if (count == 0 || count > EXPR_MOST_ARGUMENTS) fatal("a function of %zu arguments", count);
    Expr chain = 0;
    while (count--) chain = graph_node(EXPR_ARGUMENTS, SORT_LONG, 0, arguments[count], chain, 0);
    return graph_node(EXPR_APPLY, expr_declaration(function)->sort, function, chain, 0, 0);
}

ExprTable expr_table(uint32_t number) { return tables.items[number - 1]; }

// Takes over `values`.
static uint32_t table_number(uint64_t *values, uint32_t size) {
    size_t bytes = size * sizeof *values;
    for (uint64_t key = hash_bytes(values, bytes);; key = hash_word(key + 1)) {
        uint64_t *number = map_slot(&table_numbers, key | 1);
        if (!*number) {
            VECTOR_PUSH(tables, (ExprTable){values, size});
            *number = tables.count;
            return (uint32_t)*number;
        }
        ExprTable found = expr_table((uint32_t)*number);
        if (found.size == size && memcmp(found.values, values, bytes) == 0) {
            free(values);
            return (uint32_t)*number;
        }
    }
}

Expr expr_lookup(Sort sort, const uint64_t *values, size_t count, Expr index) {
    uint32_t size = 1;
    while (size < count) size *= 2;
    uint64_t *padded = allocate(size * sizeof *padded);
    for (size_t i = 0; i < size; i++) padded[i] = values[i < count ? i : count - 1] & sort_mask(sort);
    return graph_node(EXPR_LOOKUP, sort, table_number(padded, size), index, 0, 0);
}
