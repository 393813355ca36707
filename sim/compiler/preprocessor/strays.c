// Explains a character that has no place in a program. Most come from pasting
// code out of a web page, a PDF or a word processor.
#include "compiler/preprocessor/preprocessor.h"

static const struct {
    uint32_t first, last;
    const char *name, *cure;
} lookalikes[] = {
    {0x00a0, 0x00a0, "a non-breaking space", "type an ordinary space instead"},
    {0x00ad, 0x00ad, "an invisible hyphen", "delete it"},
    {0x00b4, 0x00b4, "an accent", "type a straight ' instead"},
    {0x00d7, 0x00d7, "a multiplication sign", "type * instead"},
    {0x00f7, 0x00f7, "a division sign", "type / instead"},
    {0x037e, 0x037e, "a Greek question mark", "type ; instead"},
    {0x2000, 0x200a, "a typesetter's space", "type an ordinary space instead"},
    {0x200b, 0x200f, "an invisible character", "delete it"},
    {0x2010, 0x2015, "a dash", "type - instead"},
    {0x2018, 0x201b, "a curly quote", "type a straight ' instead"},
    {0x201c, 0x201f, "a curly quote", "type a straight \" instead"},
    {0x2026, 0x2026, "an ellipsis", "type three full stops instead"},
    {0x202f, 0x202f, "a non-breaking space", "type an ordinary space instead"},
    {0x2060, 0x2064, "an invisible character", "delete it"},
    {0x2192, 0x2192, "an arrow", "type -> instead"},
    {0x2212, 0x2212, "a typesetter's minus", "type - instead"},
    {0x2217, 0x2217, "a typesetter's asterisk", "type * instead"},
    {0x2260, 0x2260, "a not-equal sign", "type != instead"},
    {0x2264, 0x2264, "a less-or-equal sign", "type <= instead"},
    {0x2265, 0x2265, "a greater-or-equal sign", "type >= instead"},
    {0x27e8, 0x27e9, "an angle bracket",
     "if it marks one of the book's chunks, put that chunk's code in its "
     "place"},
    {0x3000, 0x3000, "a wide space", "type an ordinary space instead"},
    {0xfb00, 0xfb06, "a ligature", "type its letters instead"},
    {0xfeff, 0xfeff, "an invisible character", "delete it"},
    {0xff01, 0xff5e, "a full-width character", "type the narrow one instead"}};

void reject_stray(const Lexeme *lexeme) {
    const char *text = lexeme->text, *quote = strpbrk(text, "\"'");
    if (quote)
        error_at(lexeme->at, "this %c needs a closing %c on the same line%s",
                 *quote, *quote,
                 strstr(text, *quote == '"' ? "\u201d" : "\u2019")
                     ? "; a curly quote will not do"
                     : "");
    uint32_t code = read_code_point(&text);
    for (size_t i = 0; i < COUNT(lookalikes); i++)
        if (code >= lookalikes[i].first && code <= lookalikes[i].last)
            error_at(lexeme->at,
                     "this is %s (U+%04X), which may have come with pasted "
                     "text; %s",
                     lookalikes[i].name, code, lookalikes[i].cure);
    if (code == INVALID_UTF8 || code < ' ' || code == 0x7f)
        error_at(lexeme->at,
                 "the byte 0x%02x is not text; is this a source file, saved as "
                 "UTF-8?",
                 (uint8_t)lexeme->text[0]);
    if (code == '\\')
        error_at(lexeme->at, "outside quotes, a backslash can only be the last "
                             "thing on its line");
    error_at(lexeme->at, "'%s' has no meaning outside a string or a comment",
             lexeme->text);
}
