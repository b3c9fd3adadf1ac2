#include "explore/mutation/words.h"

#include "base/map.h"
#include "explore/mutation/chance.h"
#include "runtime/classes/loader.h"

enum { LONGEST_CONSTANT = 48, MOST_SPACES = 1, MOST_WORDS = 1 << 16, SMALLEST_MAGIC_NUMBER = 256 };

static VECTOR(Bytes) lists[WORD_LISTS];
static VECTOR(Bytes) picks; // their bytes are the lists'
static Map known;

void words_add(WordList list, const void *bytes, size_t size) {
    if (!size || lists[list].count == MOST_WORDS || (*map_slot(&known, hash_pair(hash_bytes(bytes, size), list) | 1))++)
        return;
    Bytes word = {0};
    bytes_append(&word, bytes, size);
    VECTOR_PUSH(lists[list], word);
}

// A text with several words is a message.
static void add_text(Symbol text) {
    unsigned spaces = 0;
    for (const char *at = text; *at; at++) spaces += *at == ' ';
    if (spaces <= MOST_SPACES && symbol_length(text) <= LONGEST_CONSTANT)
        words_add(WORDS_CONSTANT, text, symbol_length(text));
}

static void add_number(uint64_t number) {
    size_t size = number >> 32 ? 8 : number >> 16 ? 4 : 2;
    uint64_t reversed = __builtin_bswap64(number) >> (64 - 8 * size);
    if (number < SMALLEST_MAGIC_NUMBER) return;
    words_add(WORDS_CONSTANT, &number, size);
    words_add(WORDS_CONSTANT, &reversed, size);
}

void words_gather_constants(void) {
    static size_t gathered;
    for (; gathered < loader_class_count(); gathered++) {
        const Class *class = loader_class_at(gathered);
        for (unsigned i = 1; class->file && !class->in_jdk && i < class->file->constant_count; i++) {
            const Constant *constant = &class->file->constants[i];
            if (constant->tag == CONSTANT_STRING) add_text(constant->text);
            if (constant->tag == CONSTANT_INTEGER) add_number((uint32_t)constant->bits);
            if (constant->tag == CONSTANT_LONG) add_number(constant->bits);
        }
    }
}

const Bytes *words_pick(void) {
    for (size_t turn = 0, first = chance_below(WORD_LISTS); turn < WORD_LISTS; turn++) {
        size_t list = (first + turn) % WORD_LISTS;
        if (!lists[list].count) continue;
        VECTOR_PUSH(picks, lists[list].items[chance_below(lists[list].count)]);
        return &VECTOR_LAST(picks);
    }
    return NULL;
}

void words_judge_picks(bool were_useful) {
    for (size_t i = 0; were_useful && i < picks.count; i++)
        words_add(WORDS_USEFUL, picks.items[i].items, picks.items[i].count);
    picks.count = 0;
}
