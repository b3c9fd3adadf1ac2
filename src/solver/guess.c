// Local search for a model. A move either pushes the value that a false condition needs down through inverse
// operations to the variables, or nudges one variable; it is kept when the conditions come no further from true.
// This undoes hash functions and climbs through floating-point code, where bit-blasting is slowest.
#include "solver/methods.h"

#include "base/hash.h"

#include <math.h>

enum { MOST_PUSHES = 400, MOVES_BEFORE_RESTART = 300, MOST_SUMMANDS = 24, NEARBY_ENTRIES = 256 };

typedef struct {
    uint32_t slot;
    double factor;
} Summand;

typedef struct {
    Summand items[MOST_SUMMANDS];
    unsigned count, visits;
} Sum;

static Evaluation evaluation;
static uint64_t random_state;
static unsigned pushes_left;

static uint64_t draw(void) { return hash_word(++random_state); }
static const ExprNode *node_at(uint32_t slot) { return expr_node(evaluation.slots.items[slot].term); }
static uint32_t operand_at(uint32_t slot, unsigned index) { return evaluation.slots.items[slot].operands[index]; }
static bool is_fixed(uint32_t slot) { return !slot || node_at(slot)->op == EXPR_CONSTANT; }
static double number_at(uint32_t slot) { return number_of_bits(node_at(slot)->sort, evaluation.values[slot]); }

static uint64_t nudged(Sort sort, uint64_t value) {
    uint64_t step = (draw() >> draw() % 64 | 1) & sort_mask(sort);
    if (sort_is_float(sort) && draw() % 2) {
        double change = ldexp((double)(int32_t)draw(), (int)(draw() % 24) - 43);
        return bits_of_number(sort, draw() % 3 ? number_of_bits(sort, value) + change : change);
    }
    switch (draw() % 6) {
    case 0: return value ^ (uint64_t)1 << draw() % sort_width(sort);
    case 1: return draw() % 2 ? step : -step;
    case 2: return value + draw() % 7 - 3;
    default: return draw() % 2 ? value + step : value - step;
    }
}

static void push(uint32_t slot, uint64_t wanted);

static uint64_t odd_inverse(uint64_t factor) {
    uint64_t inverse = factor;
    for (int i = 0; i < 5; i++) inverse *= 2 - factor * inverse;
    return inverse;
}

// The count of a shift of `source` by a constant, or 0.
static unsigned shift_of(uint32_t slot, ExprOp op, uint32_t source) {
    if (node_at(slot)->op != op || operand_at(slot, 0) != source || !is_fixed(operand_at(slot, 1))) return 0;
    return (unsigned)evaluation.values[operand_at(slot, 1)];
}

// Handles x ^ x >>> n, x ^ x << n and rotations, in which one value is both operands.
static bool push_through_mixer(const ExprNode *node, uint32_t first, uint32_t second, uint64_t wanted) {
    unsigned right = shift_of(second, EXPR_SHIFT_RIGHT_UNSIGNED, first);
    unsigned left = shift_of(second, EXPR_SHIFT_LEFT, first);
    if (node->op == EXPR_BIT_XOR && (left || right)) {
        for (unsigned count = left + right; count < node->sort; count *= 2)
            wanted ^= left ? wanted << count : wanted >> count;
        push(first, wanted);
        return true;
    }
    uint32_t source = operand_at(first, 0);
    left = shift_of(first, EXPR_SHIFT_LEFT, source);
    right = shift_of(second, EXPR_SHIFT_RIGHT_UNSIGNED, source);
    if (left + right != node->sort) return false;
    push(source, wanted >> left | wanted << right);
    return true;
}

// Lists the parts of a sum of multiples, largest factor first. What has a factor beyond the sort is left as it is.
static void list_summands(uint32_t slot, double factor, Sum *sum) {
    const ExprNode *node = node_at(slot);
    uint32_t second = operand_at(slot, 1);
    if (is_fixed(slot) || fabs(factor) > (double)sort_mask(node->sort) || sum->count == MOST_SUMMANDS ||
        ++sum->visits > 8 * MOST_SUMMANDS)
        return;
    if (node->op == EXPR_ADD || node->op == EXPR_SUBTRACT) {
        list_summands(second, node->op == EXPR_ADD ? factor : -factor, sum);
        list_summands(operand_at(slot, 0), factor, sum);
    } else if (node->op == EXPR_NEGATE) {
        list_summands(operand_at(slot, 0), -factor, sum);
    } else if (node->op == EXPR_MULTIPLY && is_fixed(second)) {
        list_summands(operand_at(slot, 0), factor * (double)sort_signed(node->sort, evaluation.values[second]), sum);
    } else {
        unsigned place = sum->count++;
        for (; place && fabs(sum->items[place - 1].factor) < fabs(factor); place--)
            sum->items[place] = sum->items[place - 1];
        sum->items[place] = (Summand){slot, factor};
    }
}

// Spreads the difference over the parts as over the digits of a number. This inverts String.hashCode.
static bool push_into_sum(uint32_t slot, uint64_t wanted) {
    Sort sort = node_at(slot)->sort;
    Sum sum = {0};
    list_summands(slot, 1, &sum);
    if (sum.count < 2) return false;
    double missing = (double)sort_signed(sort, wanted - evaluation.values[slot]);
    if (sort < SORT_LONG && draw() % 4 == 0) missing += ldexp(draw() % 2 ? 1 : -1, sort);
    double (*rounded)(double) = draw() % 4 ? rint : floor;
    for (const Summand *part = sum.items; part < sum.items + sum.count; part++) {
        const ExprNode *node = node_at(part->slot);
        double old = (double)sort_signed(sort, evaluation.values[part->slot]);
        double next = fmin(fmax(old + rounded(missing / part->factor), (double)node->low), (double)node->high);
        missing -= (next - old) * part->factor;
        if (next != old && fabs(next) < 9e18) push(part->slot, (uint64_t)(int64_t)next);
    }
    return true;
}

static void push_float(const ExprNode *node, uint32_t chosen, uint32_t other, bool is_second, double wanted) {
    Sort sort = node_at(chosen)->sort;
    double known = other ? number_at(other) : 0;
    switch ((ExprOp)node->op) {
    case EXPR_ADD: wanted -= known; break;
    case EXPR_SUBTRACT: wanted = is_second ? known - wanted : wanted + known; break;
    case EXPR_MULTIPLY: wanted = chosen == other ? sqrt(wanted) : wanted / known; break;
    case EXPR_DIVIDE: wanted = is_second ? known / wanted : wanted * known; break;
    case EXPR_NEGATE: wanted = -wanted; break;
    case EXPR_SQUARE_ROOT: wanted *= wanted; break;
    default: break;
    }
    if (!sort_is_float(sort))
        push(chosen, fabs(wanted) < 9e18 ? (uint64_t)(int64_t)wanted : draw());
    else // rounding makes the inverse only approximate
        push(chosen, bits_of_number(sort, wanted) + (draw() % 2 ? 0 : draw() % 5 - 2));
}

static void push_relation(const ExprNode *node, uint32_t chosen, uint32_t other, bool is_second, bool wanted) {
    Sort sort = node_at(chosen)->sort;
    uint64_t known = evaluation.values[other];
    if (node->op == EXPR_EQUAL) {
        push(chosen, wanted ? known : nudged(sort, known));
        return;
    }
    bool upward = is_second == wanted;
    uint64_t gap = (node->op == EXPR_LESS_EQUAL) != wanted;
    if (draw() % 2) gap += (draw() & sort_mask(sort)) >> draw() % sort_width(sort);
    if (sort_is_float(sort) && number_at(other) == 0) known = upward ? 0 : bits_of_number(sort, -0.0);
    if (sort_is_float(sort) && sort_signed(sort, known) < 0) upward = !upward;
    push(chosen, upward ? known + gap : known - gap);
}

// Mostly the first that has the value, since later ones may be only padding. Any, if none has it.
static uint64_t place_in_table(uint32_t number, uint64_t wanted) {
    static Map is_indexed, first_places; // by table, and by table and value
    ExprTable table = expr_table(number);
    if (!(*map_slot(&is_indexed, number))++)
        for (uint32_t place = table.size; place--;)
            if (!place || table.values[place] != table.values[place - 1])
                *map_slot(&first_places, hash_pair(number, table.values[place]) | 1) = place + 1;
    uint64_t first = map_get(&first_places, hash_pair(number, wanted) | 1), start = draw();
    if (!first) return start & (table.size - 1);
    for (uint64_t i = draw() % 8 ? NEARBY_ENTRIES : 0; i < NEARBY_ENTRIES; i++)
        if (table.values[(start + i) & (table.size - 1)] == wanted) return (start + i) & (table.size - 1);
    return first - 1;
}

static uint64_t inverse_value(const ExprNode *node, uint32_t chosen, uint32_t other, bool is_second, uint64_t wanted) {
    uint64_t old = evaluation.values[chosen];
    uint64_t known = evaluation.values[other];
    unsigned count = (unsigned)known & (node->sort - 1U) & 63;
    switch ((ExprOp)node->op) {
    case EXPR_NOT: return !wanted;
    case EXPR_ADD: return wanted - known;
    case EXPR_SUBTRACT: return is_second ? known - wanted : wanted + known;
    case EXPR_NEGATE: return -wanted;
    case EXPR_MULTIPLY:
        if (!known) return 1;
        return (wanted >> __builtin_ctzll(known)) * odd_inverse(known >> __builtin_ctzll(known));
    case EXPR_DIVIDE: return wanted * known;
    case EXPR_REMAINDER: return wanted + known * (draw() % 256 >> draw() % 9);
    case EXPR_BIT_XOR: return wanted ^ known;
    case EXPR_BIT_AND: return wanted | (old & ~known);
    case EXPR_SHIFT_LEFT: return wanted >> count | (old & ~(sort_mask(node->sort) >> count));
    case EXPR_SHIFT_RIGHT:
    case EXPR_SHIFT_RIGHT_UNSIGNED: return wanted << count | (old & ~(UINT64_MAX << count));
    case EXPR_EXTRACT: return wanted << node->detail | (old & ~(sort_mask(node->sort) << node->detail));
    case EXPR_LOOKUP: return place_in_table(node->detail, wanted);
    default: return wanted;
    }
}

// For the forms that cannot be undone one operand at a time.
static bool push_as_whole(uint32_t slot, bool joins, uint64_t wanted) {
    const ExprNode *node = node_at(slot);
    uint32_t one = operand_at(slot, 0);
    uint32_t other = operand_at(slot, 1);
    if (joins && (push_through_mixer(node, one, other, wanted) || push_through_mixer(node, other, one, wanted)))
        return true;
    // A sum of bytes is too far off for any one of them.
    bool has_parts = node->contents & EXPR_HAS_PRODUCT ||
                     (node_at(other)->bits & node_at(one)->bits && node->high / 2 > node_at(other)->high);
    return (node->op == EXPR_ADD || node->op == EXPR_SUBTRACT) && has_parts && draw() % 4 &&
           push_into_sum(slot, wanted);
}

// Changes variables in the hope that the term in `slot` then has the wanted value.
static void push(uint32_t slot, uint64_t wanted) {
    const ExprNode *node = node_at(slot);
    wanted &= sort_mask(node->sort);
    if (is_fixed(slot) || !pushes_left || evaluation.values[slot] == wanted) return;
    pushes_left--;
    uint32_t first = operand_at(slot, 0);
    uint32_t second = operand_at(slot, 1);
    bool is_second = is_fixed(first) || (!is_fixed(second) && draw() % 2);
    uint32_t chosen = is_second ? second : first;
    uint32_t other = is_second ? first : second;
    bool joins = node->op == EXPR_BIT_OR || node->op == EXPR_BIT_XOR || (node->op == EXPR_ADD && node->sort <= 64);
    if (node->op == EXPR_VARIABLE) {
        evaluation.values[slot] = wanted;
    } else if (node->op == EXPR_APPLY) {
        while (operand_at(first, 1) && draw() % 2) first = operand_at(first, 1);
        chosen = operand_at(first, 0);
        push(chosen, nudged(node_at(chosen)->sort, evaluation.values[chosen]));
    } else if (node->op == EXPR_ITE) {
        bool taken = draw() % 2 ? !evaluation.values[first] : evaluation.values[first];
        push(first, taken);
        push(operand_at(slot, taken ? 1 : 2), wanted);
    } else if (node->op == EXPR_CONCAT) {
        push(first, wanted >> node_at(second)->sort);
        push(second, wanted);
    } else if (node->op >= EXPR_EQUAL && node->op <= EXPR_BELOW) {
        push_relation(node, chosen, other, is_second, wanted);
    } else if (node->op == EXPR_CAST && !sort_is_float(node->sort)) {
        push_float(node, first, 0, false, (double)sort_signed(node->sort, wanted));
    } else if (sort_is_float(node->sort) && node->op != EXPR_FROM_BITS) {
        push_float(node, chosen, other, is_second, number_of_bits(node->sort, wanted));
    } else if (push_as_whole(slot, joins, wanted)) {
        return;
    } else if (node->op == EXPR_BIT_OR || (joins && !(node_at(first)->bits & node_at(second)->bits))) {
        push(first, wanted & node_at(first)->bits);
        push(second, wanted & node_at(second)->bits);
    } else {
        push(chosen, inverse_value(node, chosen, other, is_second, wanted));
    }
}

// Floats and signed integers on one line, on which neighbours are 1 apart.
static double position(uint32_t slot) {
    Sort sort = node_at(slot)->sort;
    int64_t value = sort_signed(sort, evaluation.values[slot]);
    return sort_is_float(sort) && value < 0 ? -(double)(evaluation.values[slot] & sort_mask(sort) >> 1) : (double)value;
}

// 0 when every condition holds. `failing` receives a false one at random.
static double distance(uint32_t *failing) {
    double sum = 0;
    unsigned count = 0;
    evaluation_run(&evaluation);
    VECTOR_EACH (root, evaluation.roots) {
        if (evaluation.values[*root]) continue;
        if (draw() % ++count == 0) *failing = *root;
        uint32_t slot = node_at(*root)->op == EXPR_NOT ? operand_at(*root, 0) : *root;
        sum += 16;
        if (node_at(slot)->op >= EXPR_EQUAL && node_at(slot)->op <= EXPR_BELOW)
            sum += log2(1 + fabs(position(operand_at(slot, 0)) - position(operand_at(slot, 1))));
    }
    return sum;
}

static void nudge_variable(void) {
    uint32_t slot = evaluation.inputs.items[draw() % evaluation.inputs.count];
    evaluation.values[slot] = nudged(node_at(slot)->sort, evaluation.values[slot]) & sort_mask(node_at(slot)->sort);
}

bool guess_values(const Exprs *query, uint64_t effort, Assignment *model) {
    evaluation_open(&evaluation, query->items, query->count);
    evaluation_load(&evaluation, model);
    size_t size = evaluation.slots.count * sizeof *evaluation.values;
    uint64_t *saved = allocate(size);
    uint32_t failing = 0;
    double current = distance(&failing);
    unsigned stalled = 0;
    for (uint64_t moves = effort / evaluation.slots.count; moves && current > 0 && evaluation.inputs.count; moves--) {
        memcpy(saved, evaluation.values, size);
        pushes_left = MOST_PUSHES;
        if (draw() % 4)
            push(failing, true);
        else
            nudge_variable();
        uint32_t next_failing = 0;
        double next = distance(&next_failing);
        stalled = next < current ? 0 : stalled + 1;
        if (next <= current || stalled % MOVES_BEFORE_RESTART == 0 || (stalled < 8 && draw() % 2)) {
            current = next;
            failing = next_failing;
        } else {
            memcpy(evaluation.values, saved, size);
        }
    }
    if (current == 0) evaluation_store(&evaluation, model);
    free(saved);
    evaluation_close(&evaluation);
    return current == 0;
}
