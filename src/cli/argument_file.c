#include "cli/argument_file.h"

#include "base/files.h"
#include "base/spared.h"

#include <string.h>

enum { LARGEST_FILE = 64 << 20 };

static const char BLANKS[] = " \t\f\r\n", LINE_ENDS[] = "\r\n", BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

static Strings kept;

// `text` follows a backslash. One at the end of a line joins it to the next, without that line's indentation.
static const char *take_escape(const char *text, Bytes *word) {
    if (!*text || strchr(LINE_ENDS, *text)) return text + strspn(text, BLANKS);
    VECTOR_PUSH(*word, *text == 'n'   ? '\n'
                       : *text == 'r' ? '\r'
                       : *text == 't' ? '\t'
                       : *text == 'f' ? '\f'
                                      : (uint8_t)*text);
    return text + 1;
}

// Gives what follows the word. The end of a line closes a quote, and a comment takes with it the word that it touches.
static const char *take_word(const char *text, Strings *words) {
    Bytes word = {0};
    for (char quote = 0; *text && !strchr(quote ? LINE_ENDS : BLANKS, *text);) {
        char letter = *text++;
        if (!quote && letter == '#') {
            VECTOR_FREE(word);
            return text + strcspn(text, LINE_ENDS);
        }
        if (quote ? letter == quote : letter == '"' || letter == '\'')
            quote = quote ? 0 : letter;
        else if (quote && letter == '\\')
            text = take_escape(text, &word);
        else
            VECTOR_PUSH(word, (uint8_t)letter);
    }
    VECTOR_PUSH(word, 0);
    VECTOR_PUSH(kept, (char *)word.items);
    VECTOR_PUSH(*words, VECTOR_LAST(kept));
    return text;
}

static bool read_words(const char *path, Strings *words, Error *error) {
    Bytes content = {0};
    bool is_good = file_read(path, LARGEST_FILE, &content, error);
    spare_path(path);
    const char *text = is_good ? (const char *)content.items : "";
    if (is_good && strlen(text) < content.count)
        is_good = error_set(error, "the argument file %s holds a NUL; save it as UTF-8", path);
    if (text_starts_with(text, BYTE_ORDER_MARK)) text += strlen(BYTE_ORDER_MARK);
    while (is_good && *(text += strspn(text, BLANKS))) text = take_word(text, words);
    VECTOR_FREE(content);
    return is_good;
}

bool words_expand_next(Words *words, Error *error) {
    bool is_good = true;
    for (const char *word; is_good && (word = words_peek(words)) && words->at >= words->expanded;) {
        if (words->has_files_off || word[0] != '@' || !word[1]) break;
        Strings all = {0};
        for (size_t i = 0; i < words->at; i++) VECTOR_PUSH(all, words->all.items[i]);
        if (word[1] == '@')
            VECTOR_PUSH(all, word + 1);
        else
            is_good = read_words(word + 1, &all, error);
        words->expanded = all.count;
        for (size_t i = words->at + 1; i < words->all.count; i++) VECTOR_PUSH(all, words->all.items[i]);
        VECTOR_FREE(words->all);
        words->all = all;
    }
    return is_good;
}
