/* Too many colours for one frame: Heckbert's median cut, over the distinct colours.
 *
 * The box with the most pixels is halved until there are enough boxes, and each gives the palette
 * its mean. Up to 65,536 colours Pillow's gives the same picture, but far more slowly. */
#include "gif.h"

#include "../integers.h"
#include "../vectors.h"
#include "registers.h"

enum { BOXES = 255, SLOT_BITS = 17, PIXELS = SCREEN_WIDTH * SCREEN_HEIGHT };

/* A slot of a hash table. It is free while `pixels` is 0. */
struct colour {
    uint8_t rgb[3], index; /* which is 0 until the boxes are cut */
    uint32_t pixels;
};

struct gif_histogram {
    struct colour slots[1 << SLOT_BITS];
    struct colour *used[PIXELS];
    /* For each changed pixel, its row and column in the rectangle, and its slot. */
    struct changed_pixel {
        uint16_t y, x;
        uint32_t slot;
    } changed[PIXELS];
};

/* Some of `used`. */
struct colour_box {
    struct colour **first, **end;
    uint32_t pixels;
};

/* Boxes from 1 to `count`, with the most pixels at the top. */
struct heap {
    struct colour_box boxes[BOXES + 1];
    int count;
};

uint32_t gif_histogram_size(void) { return sizeof(struct gif_histogram); }

static inline uint32_t slot_for(const struct gif_histogram *histogram, uint32_t rgb) {
    for (uint32_t slot = gif_hash(rgb, SLOT_BITS);; slot = (slot + 1) % (1 << SLOT_BITS)) {
        const struct colour *colour = &histogram->slots[slot];
        if (AT(const uint32_t, colour) == rgb || !colour->pixels) return slot;
    }
}

static void push(struct heap *heap, struct colour_box box) {
    int place = ++heap->count;
    for (; place > 1 && heap->boxes[place / 2].pixels < box.pixels; place /= 2)
        heap->boxes[place] = heap->boxes[place / 2];
    heap->boxes[place] = box;
}

static struct colour_box pop(struct heap *heap) {
    struct colour_box *boxes = heap->boxes, top = boxes[1], last = boxes[heap->count--];
    int place = 1;
    for (int child; (child = 2 * place) <= heap->count; place = child) {
        child += child < heap->count && boxes[child].pixels < boxes[child + 1].pixels;
        if (last.pixels > boxes[child].pixels) break;
        boxes[place] = boxes[child];
    }
    boxes[place] = last;
    return top;
}

/* The channel whose range is widest to the eye. */
static int widest_channel(struct colour_box box) {
    static const int LUMA[3] = {77, 150, 29};
    int best = 0, widest = 0;
    for (int channel = 0; channel < 3; channel++) {
        int low = 255, high = 0;
        for (struct colour **colour = box.first; colour < box.end; colour++) {
            low = smaller(low, (*colour)->rgb[channel]);
            high = larger(high, (*colour)->rgb[channel]);
        }
        if ((high - low) * LUMA[channel] > widest)
            best = channel, widest = (high - low) * LUMA[channel];
    }
    return best;
}

/* Moves the brighter half of two or more colours to the front, and returns it. */
static struct colour_box brighter_half(struct colour_box box) {
    const int channel = widest_channel(box);
    uint32_t pixels_at[256] = {0}, pixels = 0;
    for (struct colour **colour = box.first; colour < box.end; colour++)
        pixels_at[(*colour)->rgb[channel]] += (*colour)->pixels;
    int level = 256;
    while (2 * pixels <= box.pixels && pixels + pixels_at[level - 1] < box.pixels)
        pixels += pixels_at[--level];

    struct colour_box half = {box.first, box.first, pixels};
    for (struct colour **place = box.first; place < box.end; place++) {
        struct colour *colour = *place;
        if (colour->rgb[channel] >= level) *place = *half.end, *half.end++ = colour;
    }
    return half;
}

/* Gives the first colour of each box an `index` of 1. There are more colours than boxes. */
static void cut(struct colour_box all) {
    struct heap heap = {.count = 0};
    push(&heap, all);
    for (int boxes = 1; boxes < BOXES;) {
        struct colour_box box = pop(&heap);
        if (box.end - box.first == 1) {
            (*box.first)->index = 1;
            continue;
        }
        struct colour_box half = brighter_half(box);
        push(&heap, half);
        push(&heap, (struct colour_box){half.end, box.end, box.pixels - half.pixels});
        boxes++;
    }
    for (int n = 1; n <= heap.count; n++) (*heap.boxes[n].first)->index = 1;
}

/* Numbers the boxes from 1, and gives each colour its box's number. */
static void find_means(struct colour_box all, uint8_t palette[BOXES + 1][4]) {
    uint32_t sums[BOXES + 1][3] = {0}, pixels[BOXES + 1] = {0};
    int number = 0;
    for (struct colour **place = all.first; place < all.end; place++) {
        struct colour *colour = *place;
        colour->index = number += colour->index;
        pixels[number] += colour->pixels;
        for (int n = 0; n < 3; n++) sums[number][n] += colour->rgb[n] * colour->pixels;
    }
    for (number = 1; number <= BOXES; number++)
        for (int n = 0; n < 3; n++)
            palette[number][n] = nearest_quotient(sums[number][n], pixels[number]);
}

static inline int distance(const uint8_t a[3], const uint8_t b[3]) {
    int red = a[0] - b[0], green = a[1] - b[1], blue = a[2] - b[2];
    return red * red + green * green + blue * blue;
}

/* Of entries that are equally near, the one nearest to the mean of the colour's own box. */
static uint8_t nearest(const struct colour *colour, uint8_t palette[BOXES + 1][4]) {
    const uint8_t *own = palette[colour->index];
    int best = colour->index, least = distance(colour->rgb, own);
    for (int n = 1; least && n <= BOXES; n++) {
        int away = distance(colour->rgb, palette[n]);
        if (away > least) continue;
        if (away < least || distance(own, palette[n]) < distance(own, palette[best]))
            best = n, least = away;
    }
    return best;
}

void gif_reduce_colours(const uint32_t *pixels, struct gif_change *change, uint8_t *indices,
                        struct gif_histogram *histogram) {
    const int width = change->width;
    pixels += change->top * SCREEN_WIDTH + change->left;
    uint32_t count = 0;
    for (int y = 0, height = change->height; y < height; y++)
        for (int x = 0; x < width; count += indices[y * width + x++] != 0)
            histogram->changed[count] = (struct changed_pixel){y, x, 0};

    __builtin_memset(histogram->slots, 0, sizeof histogram->slots);
    struct changed_pixel *const first = histogram->changed, *const end = first + count;
    struct colour_box all = {histogram->used, histogram->used, count};
    for (struct changed_pixel *at = first; at < end; at++) {
        uint32_t rgb = pixels[at->y * SCREEN_WIDTH + at->x] & 0xFFFFFF;
        struct colour *colour = &histogram->slots[at->slot = slot_for(histogram, rgb)];
        if (colour->pixels++) continue;
        *colour = (struct colour){{rgb, rgb >> 8, rgb >> 16}, 0, 1};
        *all.end++ = colour;
    }
    uint8_t(*palette)[4] = (void *)change->colours;
    cut(all);
    find_means(all, palette);
    change->colour_count = BOXES + 1;
    for (struct colour **colour = all.first; colour < all.end; colour++)
        (*colour)->index = nearest(*colour, palette);
    for (struct changed_pixel *at = first; at < end; at++)
        indices[at->y * width + at->x] = histogram->slots[at->slot].index;
}
