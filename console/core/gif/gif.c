#include "gif.h"

#include "../integers.h"
#include "../vectors.h"
#include "registers.h"

enum { COLOUR_SLOT_BITS = 12, STRING_SLOT_BITS = 15, CODE_BITS = 12, SUB_BLOCK_BYTES = 255 };
enum { GROUP = 32, GROUPS = SCREEN_WIDTH / GROUP }; /* pixels compared at once, and to a line */

/* A bit for each of a group's pixels that differs from `shown`, which is brought up to date. */
static inline uint32_t compare_group(const uint32_t *pixels, uint32_t *shown) {
    u32x4 found = {0};
    _Pragma("GCC unroll 8") for (int n = 0; n < GROUP; n += 4) {
        u32x4 now = AT(const u32x4, pixels + n);
        found |= (u32x4)(now != AT(const u32x4, shown + n)) & (u32x4){1, 2, 4, 8} << n;
        AT(u32x4, shown + n) = now;
    }
    return found[0] | found[1] | found[2] | found[3];
}

static bool find_rectangle(const uint32_t *pixels, uint32_t *shown,
                           uint32_t changed[SCREEN_HEIGHT][GROUPS], struct gif_change *change) {
    int left = SCREEN_WIDTH, right = 0, top = SCREEN_HEIGHT, bottom = 0;
    uint32_t columns[GROUPS] = {0};
    for (int y = 0; y < SCREEN_HEIGHT; y++) {
        uint32_t in_line = 0;
        for (int group = 0; group < GROUPS; group++, pixels += GROUP, shown += GROUP) {
            uint32_t bits = changed[y][group] = compare_group(pixels, shown);
            columns[group] |= bits, in_line |= bits;
        }
        if (in_line)
            top = smaller(top, y), bottom = y + 1;
    }
    for (int x = 0; x < SCREEN_WIDTH; x++)
        if (columns[x / GROUP] >> x % GROUP & 1)
            left = smaller(left, x), right = x + 1;
    change->left = left, change->width = right - left;
    change->top = top, change->height = bottom - top;
    return bottom;
}

/* A slot is a colour's 24 bits over its index, or 0 while it is free. One too many gets index 1. */
static inline uint8_t index_of(uint32_t pixel, uint32_t *slots, struct gif_change *change) {
    uint32_t key = pixel << 8, slot = gif_hash(key, COLOUR_SLOT_BITS);
    for (; slots[slot]; slot = (slot + 1) % (1 << COLOUR_SLOT_BITS))
        if ((slots[slot] ^ key) <= 255)
            return slots[slot];
    uint32_t index = change->colour_count++;
    if (index > 255)
        return 1;
    change->colours[index] = pixel;
    slots[slot] = key | index;
    return index;
}

int gif_find_change(const uint32_t *pixels, uint32_t *shown, struct gif_change *change,
                    uint8_t *indices) {
    uint32_t changed[SCREEN_HEIGHT][GROUPS], slots[1 << COLOUR_SLOT_BITS] = {0};
    if (!find_rectangle(pixels, shown, changed, change))
        return false;
    const int left = change->left, width = change->width, bottom = change->top + change->height;
    change->colours[0] = 0, change->colour_count = 1;
    __builtin_memset(indices, 0, width * change->height);
    for (int y = change->top; y < bottom; y++, indices += width)
        for (int group = 0; group < GROUPS; group++)
            for (uint32_t bits = changed[y][group]; bits; bits &= bits - 1) {
                int x = group * GROUP + __builtin_ctz(bits);
                indices[x - left] = index_of(pixels[y * SCREEN_WIDTH + x], slots, change);
            }
    return true;
}

struct bit_writer {
    uint8_t *next; /* the byte that is not yet full */
    uint32_t bits, count;
};

static inline void put_code(struct bit_writer *writer, uint32_t code, uint32_t width) {
    writer->bits |= code << writer->count;
    writer->count += width;
    AT(uint32_t, writer->next) = writer->bits;
    writer->next += writer->count / 8;
    writer->bits >>= writer->count & ~7u;
    writer->count %= 8;
}

/* Spreads out `size` bytes to put a length before each sub-block. Returns the new size. */
static uint32_t into_sub_blocks(uint8_t *data, uint32_t size) {
    const uint32_t blocks = (size + SUB_BLOCK_BYTES - 1) / SUB_BLOCK_BYTES;
    for (uint32_t block = blocks; block--;) {
        uint32_t start = block * SUB_BLOCK_BYTES, length = smaller(size - start, SUB_BLOCK_BYTES);
        __builtin_memmove(data + start + block + 1, data + start, length);
        data[start + block] = length;
    }
    data[size + blocks] = 0;
    return size + blocks + 1;
}

/* How many of the first `most` indices are 0, to within the last seven of them. */
static inline uint32_t leading_zeros(const uint8_t *indices, uint32_t most) {
    uint32_t count = 0;
    for (; count + 8 <= most; count += 8) {
        uint64_t eight = AT(const uint64_t, indices + count);
        if (eight)
            return count + __builtin_ctzll(eight) / 8;
    }
    return count;
}

uint32_t gif_compress(const uint8_t *indices, uint32_t count, uint32_t bits, uint8_t *output) {
    /* A slot is a string's code, or 0. Its key is its last index over the code of the rest. */
    uint16_t slots[1 << STRING_SLOT_BITS];
    uint32_t keys[1 << CODE_BITS], clear = 1 << bits, width = bits + 1;
    /* Most pixels stay, so the code for each run of zeros is also kept by its length, less one. */
    uint16_t runs[1 << CODE_BITS];
    struct bit_writer writer = {.next = output};
    const uint8_t *end = indices + count;
    uint32_t string = *indices++, next_code;
    do {
        put_code(&writer, clear, width);
        __builtin_memset(slots, 0, sizeof slots);
        width = bits + 1, next_code = clear + 2;
        uint32_t longest = runs[0] = 0;
        while (indices < end && next_code < 1 << CODE_BITS) {
            uint32_t index = *indices++, key = index << CODE_BITS | string;
            uint32_t slot = gif_hash(index, STRING_SLOT_BITS) ^ string;
            while (slots[slot] && keys[slots[slot]] != key)
                slot = (slot + 4099) % (1 << STRING_SLOT_BITS);
            if (slots[slot]) {
                string = slots[slot];
                continue;
            }
            put_code(&writer, string, width);
            width += next_code == 1u << width;
            if (key == runs[longest])
                runs[++longest] = next_code;
            keys[next_code] = key, slots[slot] = next_code++;
            string = index;
            /* A short run is not worth the mispredicted branch. */
            if (end - indices >= 8 && !AT(const uint64_t, indices - 1) &&
                next_code < 1 << CODE_BITS) {
                uint32_t more = leading_zeros(indices, smaller(longest, end - indices));
                string = runs[more], indices += more;
            }
        }
    } while (next_code == 1 << CODE_BITS);
    put_code(&writer, string, width);
    put_code(&writer, clear + 1, width + (next_code == 1u << width));
    put_code(&writer, 0, 7);
    return into_sub_blocks(output, writer.next - output);
}
