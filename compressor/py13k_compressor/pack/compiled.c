/* The model of shipped/mix.py again, for speed. It must give the very same digits, so each float operation is done as
 * it is there, in the same order. compiled.py builds this file and calls it. */

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT
#endif

enum { TEXT, MARKS, SHAPE, BRACKETS, FOLLOWERS, CALL, WORD, PREVIOUS_WORD, EARLIER_WORD, FIRST_WORD, WORD_LENGTH };
enum { FINE, POLE, NO_MEMORY, OUT_OF_DIGITS };
enum { RADIX = 254, MOST_CONTEXTS = 32, MOST_TERMS = 6, LONGEST_TERM = 32, SELECTORS = 2 };
static const double LEAST_SPAN = 1e6, ALMOST_ONE = 1.00001, LEAST_SQUARED_ERROR = 1e-4;

typedef struct { int32_t source, length, skip; } Term;
typedef struct { int32_t count; Term terms[MOST_TERMS]; } Context;

typedef struct {
    double first_weight, certain_sum, slot_rate, slot_push, slot_kept;
    int32_t width, count;
    uint8_t characters[256];                     /* of each symbol */
    Context contexts[SELECTORS + MOST_CONTEXTS]; /* the bit selector and the character selector come first */
} Model;

/* Encoding reads `symbols` and writes `digits`. Decoding does the opposite. */
typedef struct {
    uint8_t *symbols, *digits;
    double *bits;
    int64_t length, digit_count, lessons, tables;
} Job;

/* Memory */

typedef struct { char *items; size_t count, room; } Pool;
typedef struct __attribute__((packed, aligned(4))) { uint64_t key; uint32_t value; } Bucket;
typedef struct { Bucket *buckets; size_t mask; } Map;
/* A table is a binary tree of these, with a path to each slot that has been learnt. */
typedef struct { double slot; uint32_t children[2]; } Node;

static int reserve(Pool *pool, size_t more, size_t size) {
    if (pool->count + more <= pool->room) return 1;
    char *items = realloc(pool->items, (pool->room = 2 * (pool->count + more)) * size);
    if (items) pool->items = items;
    return items && pool->room < UINT32_MAX;
}

static uint64_t hashed(uint64_t key, uint64_t value) {
    key = (key ^ value) * 0x9E3779B97F4A7C15u;
    return key ^ key >> 29;
}

/* The value for a key, which is zero at first. A map is made with more room than it can get keys. */
static uint32_t *find(Map *map, uint64_t key) {
    key |= 1;
    size_t at = key >> 20 & map->mask;
    while (map->buckets[at].key && map->buckets[at].key != key) at = (at + 1) & map->mask;
    map->buckets[at].key = key;
    return &map->buckets[at].value;
}

/* The text so far, as the contexts see it */

typedef struct { uint8_t *start; size_t length; } Slice;
typedef struct { Slice name; size_t commas; } Call;
typedef struct {
    Slice sources[WORD_LENGTH];
    Call *calls; /* the innermost is at `depth` */
    size_t depth;
    uint8_t call[LONGEST_TERM], followers[3];
} History;

static int is_alphanumeric(int c) {
    if (c < 128) return (c >= '0' && c <= '9') || ((c | 32) >= 'a' && (c | 32) <= 'z');
    if (c >= 192) return c != 215 && c != 247;
    return c == 170 || c == 178 || c == 179 || c == 181 || c == 185 || c == 186 || (c >= 188 && c <= 190);
}

static void append(Slice *slice, int c) { slice->start[slice->length++] = (uint8_t)c; }

static uint64_t hash_of(Slice slice, size_t length, size_t skip, uint64_t key) {
    size_t at = slice.length > length + skip ? slice.length - length - skip : 0;
    for (; at + skip < slice.length; at++) key = hashed(key, slice.start[at]);
    return key;
}

/* Terms are joined as text, so where one ends and the next begins makes no difference. */
static uint64_t value_of(const Context *context, const History *history) {
    uint64_t key = 0x243F6A8885A308D3u, word_length = 0;
    for (const Term *term = context->terms; term < context->terms + context->count; term++) {
        if (term->source == WORD_LENGTH) word_length = history->sources[WORD].length;
        else key = hash_of(history->sources[term->source], term->length, term->skip, key);
    }
    return hashed(key, 256 + word_length);
}

/* `recent` has up to three characters, and in its top byte how many. */
static void show_followers(History *history, uint32_t recent) {
    for (int at = 0; at < 3; at++) history->followers[at] = (uint8_t)(recent >> (16 - 8 * at));
    history->sources[FOLLOWERS] = (Slice){history->followers + 3 - (recent >> 24), recent >> 24};
}

static void show_call(History *history) {
    Call call = history->calls[history->depth];
    size_t length = call.name.length + call.commas, shown = length < LONGEST_TERM ? length : LONGEST_TERM;
    for (size_t at = 0, from = length - shown; at < shown; at++, from++)
        history->call[at] = from < call.name.length ? call.name.start[from] : ',';
    history->sources[CALL] = (Slice){history->call, shown};
}

static void follow(History *history, int c, int node) {
    Slice *of = history->sources, *word = &of[WORD];
    append(&of[TEXT], c);
    uint8_t *end = of[TEXT].start + of[TEXT].length;
    if (is_alphanumeric(c)) {
        word->length++;
        append(&of[SHAPE], node >> 5);
        return;
    }
    if (c == ')' || c == ']' || c == '}') {
        of[BRACKETS].length -= of[BRACKETS].length < 2 ? of[BRACKETS].length : 2;
        history->depth -= history->depth > 0;
    }
    if (c == '(' || c == '[' || c == '{') {
        if (of[TEXT].length > 1) append(&of[BRACKETS], end[-2]);
        append(&of[BRACKETS], c);
        history->calls[++history->depth] = (Call){{word->start, word->length + 1}, 0};
    }
    history->calls[history->depth].commas += c == ',';
    show_call(history);
    append(&of[MARKS], c);
    append(&of[SHAPE], c);
    if (word->length) of[EARLIER_WORD] = of[PREVIOUS_WORD], of[PREVIOUS_WORD] = *word;
    if (!of[FIRST_WORD].length) of[FIRST_WORD] = *word;
    if (c == '\n' || c == ';' || c == ':') of[FIRST_WORD].length = 0;
    *word = (Slice){end, 0};
}

/* Mixing and coding */

/* Python's `//`. A quotient that is whole may have been rounded up to that. */
static double floor_divide(double a, double b) {
    double quotient = a / b, whole = (double)(int64_t)quotient;
    return whole < quotient ? whole : whole - (fma(whole, b, -a) > 0);
}

/* No sum gives minus zero, and it adds nothing to one, so reading a slot takes no branch. */
static int is_unlearnt(double slot) { return (slot == 0) & (signbit(slot) != 0); }

static uint32_t new_node(Pool *nodes) {
    ((Node *)nodes->items)[nodes->count] = (Node){-0.0, {0, 0}};
    return (uint32_t)nodes->count++;
}

/* Go down by the last `steps` bits of `path`, making the nodes that are missing. */
static Node *grow(Pool *nodes, Node *from, int path, int steps) {
    while (steps--) {
        uint32_t *child = &from->children[path >> steps & 1];
        if (!*child) *child = new_node(nodes);
        from = (Node *)nodes->items + *child;
    }
    return from;
}

/* `place` is a node that stands for a set of weights. Its slot says where they are. */
static double *weights_at(Node *place, Pool *weights, const Model *model, Job *job) {
    if (is_unlearnt(place->slot)) {
        place->slot = (double)weights->count;
        for (int at = 0; at < model->count; at++) ((double *)weights->items)[weights->count++] = model->first_weight;
        job->tables++;
    }
    return (double *)weights->items + (size_t)place->slot;
}

static int mix(const Model *model, Job *job, int is_decoding, History *history, Map *maps, Pool *pools, int64_t *sums) {
    const int count = model->count, all = SELECTORS + count;
    double span = 1, offset = 0;
    int64_t used = 0;
    if (!reserve(&pools[0], (size_t)job->length * count + 1, sizeof(Node))) return NO_MEMORY;
    new_node(&pools[0]); /* so that zero means none */

    for (int64_t at = 0; at < job->length; at++) {
        if (!reserve(&pools[0], all * 9, sizeof(Node)) || !reserve(&pools[1], count * 9, sizeof(double)))
            return NO_MEMORY;
        Node *nodes = (Node *)pools[0].items, *places[SELECTORS + MOST_CONTEXTS], **tables = places + SELECTORS;
        Slice *of = history->sources;
        uint32_t *recent = find(&maps[all], hash_of(of[MARKS], 1, 0, hash_of(of[WORD], of[WORD].length, 0, 1u << 31)));
        show_followers(history, *recent);
        uint64_t keys[SELECTORS + MOST_CONTEXTS];
        for (int index = 0; index < all; index++) {
            keys[index] = value_of(&model->contexts[index], history);
            __builtin_prefetch(&maps[index].buckets[keys[index] >> 20 & maps[index].mask]);
        }
        for (int index = 0; index < all; index++) {
            uint32_t *root = find(&maps[index], keys[index]);
            if (!*root) *root = new_node(&pools[0]), job->tables += index >= SELECTORS;
            places[index] = nodes + *root;
        }
        double *character_weights = weights_at(places[1], &pools[1], model, job), chance = 1;

        /* Node zero stands in for those that are not there, until a lesson needs a path down to one. */
        Node *deepest[MOST_CONTEXTS];
        int node = 1, depths[MOST_CONTEXTS];
        for (int depth = model->width; depth--;) {
            double *bit_weights = weights_at(places[0], &pools[1], model, job), total = model->certain_sum;
            for (int index = 0; index < count; index++)
                total += tables[index]->slot * (bit_weights[index] + character_weights[index]);
            if (total == 0) return POLE;
            double odds = 2 * model->certain_sum / total - 1;
            odds *= odds;
            odds *= odds;

            for (; span < LEAST_SPAN; span *= RADIX, used++) {
                if (used == job->digit_count) return OUT_OF_DIGITS;
                if (is_decoding) offset = offset * RADIX + job->digits[used];
            }
            double split = floor_divide(span, ALMOST_ONE + odds * odds) + 1;
            int bit = is_decoding ? offset < split : job->symbols[at] >> depth & 1;
            double error = bit - split / span;
            chance *= (bit ? split : span - split) / span;
            if (!bit && is_decoding) offset -= split;
            if (!bit) sums[used - 1] += (int64_t)split;
            span = bit ? split : span - split;

            if (error * error > LEAST_SQUARED_ERROR) {
                double first_slot = bit - 0.5, step = error * model->slot_rate + first_slot * model->slot_push;
                const double steps[] = {step, first_slot}, shares[] = {1, model->slot_kept};
                for (int index = 0; index < count; index++) {
                    double slot = tables[index]->slot, gain = slot * error;
                    if (tables[index] == nodes)
                        tables[index] = grow(&pools[0], deepest[index], node, depths[index] - depth);
                    bit_weights[index] += gain;
                    character_weights[index] += gain;
                    tables[index]->slot = steps[is_unlearnt(slot)] + slot * shares[gain < 0];
                }
                job->lessons++;
            }
            node += node + bit;
            if (depth) places[0] = grow(&pools[0], places[0], bit, 1);
            for (int index = 0; depth && index < count; index++) {
                deepest[index] = tables[index] != nodes ? tables[index] : deepest[index];
                depths[index] = tables[index] != nodes ? depth : depths[index];
                tables[index] = nodes + tables[index]->children[bit];
            }
        }

        int symbol = node - (1 << model->width), c = model->characters[symbol];
        job->symbols[at] = (uint8_t)symbol;
        job->bits[at] = -log2(chance);
        *recent = (*recent << 8 & 0xFFFF00) | c | (*recent >> 24 < 3 ? (*recent >> 24) + 1 : 3) << 24;
        follow(history, c, node);
    }

    job->digit_count = used;
    for (int64_t carry = 0; !is_decoding && used--; carry /= RADIX) job->digits[used] = (carry += sums[used]) % RADIX;
    return FINE;
}

EXPORT int run(const Model *model, Job *job, int is_decoding) {
    size_t length = (size_t)job->length + 1, size = 2, map_count = SELECTORS + model->count + 1;
    while (size < length + length / 2) size *= 2;
    uint8_t *texts = malloc(5 * length);
    Call *calls = calloc(length, sizeof(Call));
    Bucket *buckets = calloc(size * map_count, sizeof(Bucket));
    int64_t *sums = calloc((size_t)job->digit_count + 1, sizeof(int64_t));
    Pool pools[2] = {{0}}; /* nodes, and weights */
    int status = NO_MEMORY;
    if (texts && calls && buckets && sums) {
        History history = {.calls = calls};
        for (int source = TEXT; source <= BRACKETS; source++) history.sources[source].start = texts + source * length;
        history.sources[WORD].start = texts;
        Map maps[SELECTORS + MOST_CONTEXTS + 1];
        for (size_t index = 0; index < map_count; index++) maps[index] = (Map){buckets + index * size, size - 1};
        status = mix(model, job, is_decoding, &history, maps, pools, sums);
    }
    free(texts), free(calls), free(buckets), free(sums), free(pools[0].items), free(pools[1].items);
    return status;
}
