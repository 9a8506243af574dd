#include "gif.h"

#include "../integers.h"
#include "../vectors.h"
#include "registers.h"

enum { COLOUR_SLOT_BITS = 11, STRING_SLOT_BITS = 14, CODE_BITS = 12, SUB_BLOCK_BYTES = 255 };

static inline uint32_t hash(uint32_t key, int bits) { return key * 0x9e3779b1u >> (32 - bits); }

static inline bool four_differ(const uint32_t *a, const uint32_t *b) {
    u64x2 difference = AT(const u64x2, a) ^ AT(const u64x2, b);
    return difference[0] | difference[1];
}

static bool find_rectangle(const uint32_t *pixels, const uint32_t *shown, struct gif_change *change) {
    int left = SCREEN_WIDTH, right = 0, top = SCREEN_HEIGHT, bottom = 0;
    for (int y = 0; y < SCREEN_HEIGHT; y++, pixels += SCREEN_WIDTH, shown += SCREEN_WIDTH) {
        int first = 0, end = SCREEN_WIDTH;
        while (first < end && !four_differ(pixels + first, shown + first))
            first += 4;
        if (first == end)
            continue;
        while (end > right && !four_differ(pixels + end - 4, shown + end - 4))
            end -= 4;
        left = smaller(left, first), right = end, top = smaller(top, y), bottom = y + 1;
    }
    change->left = left, change->width = right - left;
    change->top = top, change->height = bottom - top;
    return bottom;
}

int gif_find_change(const uint32_t *pixels, uint32_t *shown, struct gif_change *change,
                    uint8_t *indices) {
    if (!find_rectangle(pixels, shown, change))
        return false;
    /* A slot is a colour's 24 bits over its index, or 0 while it is free. */
    uint32_t slots[1 << COLOUR_SLOT_BITS] = {0}, count = 1, width = change->width;
    change->colours[0] = 0;
    for (int y = change->top; y < change->top + change->height; y++) {
        uint32_t start = y * SCREEN_WIDTH + change->left;
        for (uint32_t at = start; at < start + width; at++) {
            uint32_t pixel = pixels[at], changed = -(pixel != shown[at]), key = pixel << 8;
            uint32_t slot = hash(key, COLOUR_SLOT_BITS), index = slots[slot] ^ key;
            shown[at] = pixel;
            if (__builtin_expect((index - 1 >= 255) & changed, 0)) {
                while (slots[slot] && (slots[slot] ^ key) > 255)
                    slot = (slot + 1) % (1 << COLOUR_SLOT_BITS);
                if (!slots[slot] && count++ < 256) {
                    change->colours[count - 1] = pixel;
                    slots[slot] = key | (count - 1);
                }
                index = slots[slot] ? slots[slot] : 1;
            }
            *indices++ = index & changed;
        }
    }
    change->colour_count = count;
    return true;
}

struct bit_writer {
    uint8_t *next, *length; /* the open sub-block's first byte */
    uint32_t bits, count;
};

static inline void put_code(struct bit_writer *writer, uint32_t code, uint32_t width) {
    writer->bits |= code << writer->count;
    for (writer->count += width; writer->count >= 8; writer->count -= 8, writer->bits >>= 8) {
        if (writer->next - writer->length > SUB_BLOCK_BYTES) {
            *writer->length = SUB_BLOCK_BYTES;
            writer->length = writer->next++;
        }
        *writer->next++ = writer->bits;
    }
}

uint32_t gif_compress(const uint8_t *indices, uint32_t count, uint32_t bits, uint8_t *output) {
    /* A slot is a string's last index and the code of the rest of it, over its own code. */
    uint32_t slots[1 << STRING_SLOT_BITS], clear = 1 << bits, width = bits + 1;
    struct bit_writer writer = {.next = output + 1, .length = output};
    const uint8_t *end = indices + count;
    uint32_t string = *indices++, next_code;
    do {
        put_code(&writer, clear, width);
        __builtin_memset(slots, 0, sizeof slots);
        width = bits + 1, next_code = clear + 2;
        while (indices < end && next_code < 1 << CODE_BITS) {
            uint32_t index = *indices++, key = (index << CODE_BITS | string) << CODE_BITS;
            uint32_t slot = hash(index, STRING_SLOT_BITS) ^ string;
            while (slots[slot] && (slots[slot] ^ key) >> CODE_BITS)
                slot = (slot + 4099) % (1 << STRING_SLOT_BITS);
            if (slots[slot]) {
                string = slots[slot] ^ key;
                continue;
            }
            put_code(&writer, string, width);
            width += next_code == 1u << width;
            slots[slot] = key | next_code++;
            string = index;
        }
    } while (next_code == 1 << CODE_BITS);
    put_code(&writer, string, width);
    put_code(&writer, clear + 1, width + (next_code == 1u << width));
    put_code(&writer, 0, 7);
    *writer.length = writer.next - writer.length - 1;
    *writer.next++ = 0;
    return writer.next - output;
}
