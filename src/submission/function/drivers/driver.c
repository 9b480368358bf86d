/* Calls a golfer's function for golfcheck. docs/drivers.md describes the protocol.
   The source shares this file, so it includes no header and prefixes every name. */

long golfcheck_read(int, void *, unsigned long) __asm__("read");
long golfcheck_write(int, const void *, unsigned long) __asm__("write");
int golfcheck_dup(int) __asm__("dup");
int golfcheck_dup2(int, int) __asm__("dup2");
int golfcheck_fflush(void *) __asm__("fflush");
int golfcheck_snprintf(char *, unsigned long, const char *, ...) __asm__("snprintf");
unsigned long golfcheck_strtoul(const char *, char **, int) __asm__("strtoul");
unsigned long golfcheck_strlen(const char *) __asm__("strlen");
void *golfcheck_realloc(void *, unsigned long) __asm__("realloc");
void *golfcheck_mmap(void *, unsigned long, int, int, int, long) __asm__("mmap");

/* The arguments as the function takes them: integers, and addresses. */
static long golfcheck_words[32];
static char *golfcheck_input, *golfcheck_marker, *golfcheck_reply;
static long golfcheck_reply_length;
/* This call's strings and arrays lie from `arena` up to `free`. */
static char *golfcheck_arena, *golfcheck_free;
static int golfcheck_is_unfit;
/* The same, but with its code in place of each string of one character. */
static long golfcheck_codes[32];

static void golfcheck_call(void);

static char *golfcheck_line(void) {
    char *line = golfcheck_input;
    while (*golfcheck_input++ != '\n') {}
    return line;
}

/* Zeroed, and with room to spare, as golfed code writes past the end. */
static void *golfcheck_allocate(long size) {
    char *start = golfcheck_free;
    golfcheck_free += (size + 64) & ~7L;
    for (char *byte = start; byte < golfcheck_free; byte++) *byte = 0;
    return start;
}

/* A list of integers becomes an `int*`, and any other a null-ended array of addresses. */
static long golfcheck_decode(char *tag, long *count) {
    char *line = golfcheck_line(), *rest = line, item_tag;
    long number = *line == 'T', ignored;
    if (line[1] != '\n') number = golfcheck_strtoul(line + 1, &rest, 10);
    *tag = *line;
    *count = number;
    if (*line == 's') {
        char *text = golfcheck_allocate(number);
        for (long at = 0; at < number; at++) text[at] = *golfcheck_input++;
        return (long)text;
    }
    if (*line == 'g') {
        long width = golfcheck_strtoul(rest, 0, 10);
        int **rows = golfcheck_allocate(number * sizeof *rows);
        for (long row = 0; row < number; row++) {
            rows[row] = golfcheck_allocate(width * sizeof **rows);
            for (long at = 0; at < width; at++) rows[row][at] = (unsigned char)*golfcheck_input++;
        }
        return (long)rows;
    }
    golfcheck_is_unfit |= *line == 'd' || *line == 'm';
    if (*line != 'l' && *line != 't' && *line != 'e' && *line != 'm') return number;
    if (*line == 'm') number *= 2;
    void *items = golfcheck_allocate(number * sizeof(long));
    int holds_integers = *golfcheck_input == 'i' || *golfcheck_input == 'T' || *golfcheck_input == 'F';
    *tag = holds_integers ? 'I' : *golfcheck_input == 's' ? 'S' : 'l';
    for (long at = 0; at < number; at++) {
        long item = golfcheck_decode(&item_tag, &ignored);
        if (holds_integers) ((int *)items)[at] = item;
        else ((long *)items)[at] = item;
    }
    return (long)items;
}

/* The code of a string's only character in UTF-8, or else the string's address. */
static long golfcheck_code(const unsigned char *text, long length) {
    long size = *text < 0xc0 ? 1 : *text < 0xe0 ? 2 : *text < 0xf0 ? 3 : 4;
    if (length != size) return (long)text;
    long code = size == 1 ? *text : *text & (0x7f >> size);
    for (long at = 1; at < size; at++) code = code << 6 | (text[at] & 0x3f);
    return code;
}

static void golfcheck_put(const char *bytes, long length) {
    static long capacity;
    if (golfcheck_reply_length + length > capacity) {
        capacity = 2 * (golfcheck_reply_length + length);
        golfcheck_reply = golfcheck_realloc(golfcheck_reply, capacity);
    }
    while (length--) golfcheck_reply[golfcheck_reply_length++] = *bytes++;
}

#define golfcheck_print(...) \
    do { \
        char printed[64]; \
        golfcheck_put(printed, golfcheck_snprintf(printed, sizeof printed, __VA_ARGS__)); \
    } while (0)

/* Starts the reply afresh. */
static void golfcheck_begin(const char *ending) {
    golfcheck_reply_length = 0;
    golfcheck_print("%.32s%s\n", golfcheck_marker, ending);
}

static void golfcheck_put_string(char tag, const char *text) {
    golfcheck_print("%c%lu\n", tag, golfcheck_strlen(text));
    golfcheck_put(text, golfcheck_strlen(text));
}

void golfcheck_text(const void *text) {
    golfcheck_begin(text ? "true" : "false");
    if (text) golfcheck_put_string('s', text);
    else golfcheck_print("N\n");
}

void golfcheck_integer(long number) {
    /* An implicit `int` may well be the address of a string that the function was given. */
    if (number >= (long)golfcheck_arena && number < (long)golfcheck_free) {
        golfcheck_text((char *)number);
        return;
    }
    golfcheck_begin(number ? "true" : "false");
    golfcheck_print("i%ld\n", number);
}

void golfcheck_unsigned(unsigned long number) {
    golfcheck_begin(number ? "true" : "false");
    golfcheck_print("i%lu\n", number);
}

void golfcheck_real(double number) {
    golfcheck_begin(number ? "true" : "false");
    golfcheck_print("d%.17g\n", number);
}

void golfcheck_pointer(const void *address) {
    golfcheck_begin(address ? "true" : "false");
    golfcheck_put_string('x', "pointer");
}

static void golfcheck_error(const char *message) {
    golfcheck_begin("error");
    golfcheck_put_string('s', message);
}

static void golfcheck_first_argument(char tag, long count, void *first) {
    if (tag == 's') {
        golfcheck_text(first);
    } else if (tag == 'i') {
        /* A function that took it for a `long` may have written past it. */
        if (((int *)first)[1]) {
            golfcheck_error("an integer that is changed in place must be an `int`");
        } else {
            golfcheck_begin(*(int *)first ? "true" : "false");
            golfcheck_print("i%d\n", *(int *)first);
        }
    } else if (tag == 'I' || tag == 'S' || (tag == 'l' && !count)) {
        golfcheck_begin("true");
        golfcheck_print("l%ld\n", count);
        for (long at = 0; at < count; at++) {
            if (tag == 'S') golfcheck_put_string('s', ((char **)first)[at]);
            else golfcheck_print("i%d\n", ((int *)first)[at]);
        }
    } else {
        golfcheck_error("only an integer, a string, or a list of either can be changed in place");
    }
}

static void golfcheck_answer(int wants_argument) {
    enum { MOST = sizeof golfcheck_words / sizeof *golfcheck_words };
    long given = golfcheck_strtoul(golfcheck_line() + 1, 0, 10), counts[MOST] = {0}, used = given;
    char tags[MOST] = {0};
    golfcheck_free = golfcheck_arena;
    golfcheck_is_unfit = given > MOST;
    /* Spare parameters serve as variables, which no real caller would set to zero. */
    for (int at = 0; at < MOST; at++) golfcheck_words[at] = 12345;
    for (long at = 0; at < given; at++) {
        golfcheck_words[at % MOST] = golfcheck_decode(&tags[at % MOST], &counts[at % MOST]);
    }
    for (long at = 0; at < given && used < MOST; at++) {
        int is_list = tags[at] == 'I' || tags[at] == 'S' || tags[at] == 'l' || tags[at] == 'g';
        if (is_list) golfcheck_words[used++] = counts[at];
    }
    if (golfcheck_is_unfit) {
        golfcheck_error("a C function takes only strings, integers and lists of them");
        return;
    }
    if (wants_argument && tags[0] == 'i') {
        int *place = golfcheck_allocate(sizeof(long));
        *place = golfcheck_words[0];
        if (*place != golfcheck_words[0]) {
            golfcheck_error("an integer that is changed in place must fit an `int`");
            return;
        }
        golfcheck_words[0] = (long)place;
    }
    for (int at = 0; at < MOST; at++) {
        int is_text = tags[at] == 's' && (at || !wants_argument);
        golfcheck_codes[at] = is_text ? golfcheck_code((void *)golfcheck_words[at], counts[at]) : golfcheck_words[at];
    }
    golfcheck_call();
    if (wants_argument) golfcheck_first_argument(tags[0], counts[0], (void *)golfcheck_words[0]);
}

int main(void) {
    enum { CHUNK = 1 << 16, READ_AND_WRITE = 3, ANONYMOUS_AND_LAZY = 0x4022 };
    long length = 0, got, replies = golfcheck_dup(1);
    do {
        golfcheck_input = golfcheck_realloc(golfcheck_input, length + CHUNK);
        length += got = golfcheck_read(0, golfcheck_input + length, CHUNK);
    } while (got > 0);
    char *end = golfcheck_input + length;
    /* A low address survives being held in an `int`. No byte of input needs more than 80 there. */
    void *low = (void *)0x5a5a0000;
    golfcheck_arena = golfcheck_mmap(low, 80 * length + CHUNK, READ_AND_WRITE, ANONYMOUS_AND_LAZY, -1, 0);
    golfcheck_marker = golfcheck_line();
    golfcheck_line();
    int wants_argument = *golfcheck_line() == 'a';
    while (golfcheck_input < end) {
        golfcheck_answer(wants_argument);
        golfcheck_dup2(replies, 1);
        golfcheck_fflush(0);
        for (long sent = 0; sent < golfcheck_reply_length; sent += got) {
            if ((got = golfcheck_write(replies, golfcheck_reply + sent, golfcheck_reply_length - sent)) < 0) return 1;
        }
    }
    return 0;
}

#define main golfcheck_unused_main
#line 1 "function.c"
GOLFCHECK_CODE

#line 1 "driver.c"
/* The signature is the list of arguments, as many as the function has parameters. */
#define golfcheck_called GOLFCHECK_NAME(GOLFCHECK_SIGNATURE)
#define golfcheck_is_void __builtin_types_compatible_p(__typeof__(golfcheck_called), void)
#define golfcheck_result __builtin_choose_expr(golfcheck_is_void, (golfcheck_called, (char *)0), golfcheck_called)

static void golfcheck_call(void) {
    __typeof__(golfcheck_result) golfcheck_value = golfcheck_result;
    _Generic(golfcheck_value,
        char *: golfcheck_text, const char *: golfcheck_text, unsigned char *: golfcheck_text, void *: golfcheck_text,
        float: golfcheck_real, double: golfcheck_real, long double: golfcheck_real,
        unsigned long: golfcheck_unsigned, unsigned long long: golfcheck_unsigned,
        int *: golfcheck_pointer, long *: golfcheck_pointer, int **: golfcheck_pointer, char **: golfcheck_pointer,
        default: golfcheck_integer)(golfcheck_value);
}
