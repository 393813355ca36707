#include "csv.h"
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"
#define SEPARATORS ",;\t| "

// Gives the next character of UTF-16, or of UTF-8 the next byte. Only no-break
// spaces and minus signs matter beyond ASCII, and they are made plain.
static unsigned take_character(const unsigned char **next, int high_byte) {
    const unsigned char *b = *next;
    unsigned c = high_byte < 0 ? b[0] : b[high_byte] << 8 | b[1 - high_byte];
    *next += high_byte < 0 ? 1 : 2;
    if (high_byte >= 0)
        return c == 0xA0 ? ' ' : c == 0x2212 ? '-' : c;
    if (c == 0xC2 && b[1] == 0xA0)
        return *next += 1, ' ';
    if (c == 0xE2 && b[1] == 0x88 && b[2] == 0x92)
        return *next += 2, '-';
    return c;
}

static char *put_utf_8(char *to, unsigned c) {
    if (c >= 0x800)
        *to++ = (char)(0xE0 | c >> 12);
    *to++ = (char)(c >= 0x800 ? 0x80 | (c >> 6 & 0x3F) : 0xC0 | c >> 6);
    *to++ = (char)(0x80 | (c & 0x3F));
    return to;
}

// Which of each pair of bytes is the high one in UTF-16, or else -1.
static int high_byte_of(const char *bytes, size_t size) {
    if (size < 2)
        return -1;
    if (strncmp(bytes, "\xFF\xFE", 2) == 0 || (bytes[0] && !bytes[1]))
        return 1;
    return strncmp(bytes, "\xFE\xFF", 2) == 0 || (!bytes[0] && bytes[1]) ? 0
                                                                         : -1;
}

// The text in UTF-8, with \n after each line.
static char *plain_text(const char *bytes, size_t size, struct origin at) {
    int high_byte = high_byte_of(bytes, size);
    char *text = allocate(2 * size + 2, 1), *to = text;
    const unsigned char *next = (const unsigned char *)bytes;
    const unsigned char *end = next + size;
    for (unsigned c, last = 0; next < end; last = c) {
        c = take_character(&next, high_byte);
        if ((c == '\n' && last == '\r') || (c == 0x1A && next >= end))
            continue; // MS-DOS ended a file with 0x1A
        if (c < ' ' && c != '\t' && c != '\n' && c != '\r')
            refuse(at,
                   "this is not plain text: it holds the byte %u; save "
                   "the sheet as CSV",
                   c);
        at.line += c == '\n' || c == '\r';
        if (c >= 0x80 && high_byte >= 0)
            to = put_utf_8(to, c);
        else
            *to++ = (char)(c == '\r' ? '\n' : c);
    }
    *to = '\n';
    return text;
}

// What follows the number that a line begins with, or 0. If that is not plain,
// then a comma within the number was the separator.
static char separator_in(const char *line) {
    const char *start = line + strspn(line, SEPARATORS "\"'");
    if (strspn(start + strspn(start, "+-."), DIGITS) == 0)
        return 0;
    const char *end = start + strspn(start, DIGITS "+-.eE");
    bool has_comma = *end == ',' && strspn(end + 1, DIGITS) > 0;
    if (has_comma)
        end += 1 + strspn(end + 1, DIGITS "+-eE");
    end += strspn(end, "\"'");
    const char *after = end + strspn(end, " \t");
    if (strchr(",;|", *after) != NULL)
        return *after;
    if (after > end && *after != '\n' && *after != '#')
        return *end == '\t' ? '\t' : ' ';
    return has_comma ? ',' : 0;
}

// The lines vote, since a title may begin with a number too.
static char find_separator(const char *text) {
    int votes[sizeof SEPARATORS] = {0}, best = 0;
    for (const char *line = text; *line != 0; line = strchr(line, '\n') + 1)
        votes[strchr(SEPARATORS, separator_in(line)) - SEPARATORS]++;
    for (int i = 1; SEPARATORS[i] != 0; i++)
        best = votes[i] > votes[best] ? i : best;
    return SEPARATORS[best];
}

struct csv open_csv(const char *path, struct origin at) {
    size_t size = 0;
    char *bytes = read_file(path, MAX_TABLE_MEGABYTES * (size_t)1000000, &size);
    if (bytes == NULL && errno == EFBIG)
        refuse(at, "%s is larger than %d MB; keep fewer rows or columns", path,
               MAX_TABLE_MEGABYTES);
    if (bytes == NULL)
        refuse(at, "%s: %s; a table's path starts from the case file's folder",
               path, strerror(errno));
    struct csv f = {.at = {path, 1}};
    f.next = f.text = plain_text(bytes, size, f.at);
    free(bytes);
    if (strncmp(f.next, "\xEF\xBB\xBF", 3) == 0) // a byte-order mark
        f.next += 3;
    const char *hint = f.next + (*f.next == '"');
    if (strncasecmp(hint, "sep=", 4) == 0 && strchr(SEPARATORS, hint[4])) {
        f.separator = hint[4];
        f.next = strchr(hint, '\n'); // an empty row
    } else {
        f.separator = find_separator(f.next);
    }
    return f;
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static void skip_blanks(struct csv *f) {
    while (*f->next == ' ' || (*f->next == '\t' && f->separator != '\t'))
        f->next++;
}

static bool ends_cell(const struct csv *f, char c) {
    return c == '\n' || c == f->separator || (f->separator == ' ' && c == '\t');
}

// Quotes may hold separators, new lines, and doubled quotes.
static const char *closing_quote(struct csv *f) {
    struct origin at = f->at;
    for (const char *c = f->next + 1; *c != 0; c++) {
        f->at.line += *c == '\n';
        if (c[0] == '"' && c[1] != '"')
            return c;
        c += *c == '"';
    }
    refuse(at, "a quote is never closed; close it, or take it out");
}

// Among spaces, a unit in brackets still belongs to the heading before it.
static const char *end_of_cell(const struct csv *f, const char *c) {
    while (!ends_cell(f, *c))
        c++;
    const char *unit = c + strspn(c, " ");
    if (f->separator != ' ' || (*unit != '(' && *unit != '[') ||
        *f->next == *unit)
        return c;
    c = unit + strcspn(unit, ")]\n");
    return c + (*c != '\n');
}

static struct cell read_cell(struct csv *f, bool heeds_quotes) {
    const char *start = f->next;
    const char *quote = heeds_quotes && *start == '"' ? closing_quote(f) : NULL;
    const char *end = f->next = end_of_cell(f, quote != NULL ? quote : start);
    while (end > start && is_blank(end[-1]))
        end--;
    if (quote == end - 1 ||
        (end - start > 1 && *start == '\'' && end[-1] == '\''))
        start++, end--;
    while (end > start && is_blank(end[-1]))
        end--;
    while (end > start && is_blank(*start))
        start++;
    return (struct cell){start, (int)(end - start)};
}

// Says whether any cell has something in it.
static bool read_line(struct csv *f, struct row *r) {
    skip_blanks(f);
    size_t marks = strspn(f->next, *f->next == '/' ? "/" : "#%");
    r->at = f->at;
    r->is_comment = marks > 0 || strncmp(f->next, "\"#", 2) == 0;
    r->count = 0;
    f->next += marks;
    bool is_filled = false;
    for (skip_blanks(f); *f->next != '\n'; skip_blanks(f)) {
        struct cell c = read_cell(f, marks == 0);
        if (r->count < MAX_COLUMNS)
            r->cells[r->count++] = c;
        else if (c.length > 0 && !r->is_comment)
            refuse(r->at, "there are over %d columns; give each time a row",
                   MAX_COLUMNS);
        is_filled |= c.length > 0;
        bool has_more = *f->next == f->separator && f->separator != ' ';
        f->next += has_more;
        if (has_more && f->next[strspn(f->next, " ")] == '\n' &&
            r->count < MAX_COLUMNS)
            r->cells[r->count++] = (struct cell){f->next, 0};
        if (f->separator == ' ' && f->next[strspn(f->next, " \t")] == '#')
            f->next = strchr(f->next, '\n');
    }
    f->next++;
    f->at.line++;
    return is_filled;
}

bool read_row(struct csv *f, struct row *r) {
    while (*f->next != 0)
        if (read_line(f, r))
            return true;
    return false;
}

bool read_numeral(struct cell c, struct numeral *n) {
    char text[100], *rest;
    const char *comment = memchr(c.text, '#', c.length);
    while (comment != NULL && comment > c.text && is_blank(comment[-1]))
        c.length = (int)(--comment - c.text);
    if (c.length == 0 || c.length >= (int)sizeof text)
        return false;
    memcpy(text, c.text, c.length);
    text[c.length] = 0;
    char *digits = text + strspn(text, "+-");
    char *mark = digits + strspn(digits, DIGITS);
    n->mark = (char)(*mark == '.' || *mark == ',' ? *mark : 0);
    n->may_group = n->mark != 0 && mark > digits && mark <= digits + 3 &&
                   *digits != '0' && strlen(mark + 1) == 3 &&
                   strspn(mark + 1, DIGITS) == 3;
    if (n->mark != 0)
        *mark = '.';
    n->value = strtod(text, &rest) + 0.0; // never -0
    return *rest == 0 && isfinite(n->value) && !strpbrk(text, "xX");
}
