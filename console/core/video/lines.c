/* The line list. It is played twice: for layers before a strip is drawn, and for colours as each
 * of its lines is painted. */
#include "video/scene.h"

#define MAX_TABLE_SIZE 64
#define LAYERS_SIZE (LAYERS * (int)sizeof(struct layer))
#define COLOURS_SIZE (PALETTES * PALETTE_COLOURS * 3)
#define SCREEN_SIZE (VIDEO_FADE + 1 - VIDEO_BACKDROP)

_Static_assert(MAX_LINE_ENTRIES <= 64, "an entry is a bit of a uint64_t");

static int entry_size(const struct line_entry *entry) {
    return least(entry->size, entry->lines ? MAX_TABLE_SIZE : (int)sizeof entry->data);
}

/* The bytes that an entry writes of the `size` at target `start`, counted from there. */
static struct span overlap(const struct line_entry *entry, int start, int size) {
    int first = entry->target - start;
    return (struct span){most(first, 0), least(first + entry_size(entry), size)};
}

static bool touches(const struct line_entry *entry, int start, int size) {
    struct span bytes = overlap(entry, start, size);
    return bytes.left < bytes.right;
}

/* Write line y's value into `copy`, which stands for the `size` bytes at target `start`.
 * Returns the bytes that it changed: where a table repeats itself, lines stay in one band. */
static struct span write_entry(const struct koma *koma, const struct line_entry *entry, int y,
                               int start, int size, void *copy) {
    struct span bytes = overlap(entry, start, size);
    if (bytes.left >= bytes.right) return (struct span){0, 0};
    const uint8_t *value = entry->data;
    if (entry->lines)
        value = bus_at(koma, get_address(value) + (y - entry->line) * entry_size(entry));
    value += start + bytes.left - entry->target;
    uint8_t *old = copy;
    for (; old[bytes.left] == *value; value++)
        if (++bytes.left == bytes.right) return (struct span){0, 0};
    __builtin_memcpy(old + bytes.left, value, bytes.right - bytes.left);
    return bytes;
}

void lines_begin(struct scene *scene) {
    const struct video *video = REGISTERS(scene->koma, video, VIDEO);
    struct line_list *list = &scene->lines;
    __builtin_memset(list, 0, sizeof *list);
    list->entries = (const struct line_entry *)bus_at(scene->koma, get_address(video->line_list));
    for (int n = 0; n < least(video->line_count, MAX_LINE_ENTRIES); n++) {
        const struct line_entry *entry = &list->entries[n];
        uint64_t to_layers = touches(entry, LAYER0, LAYERS_SIZE);
        uint64_t to_colours = touches(entry, LINE_COLOURS, COLOURS_SIZE) ||
                              touches(entry, VIDEO_BACKDROP, SCREEN_SIZE);
        int end = least(entry->line + most(entry->lines, 1), SCREEN_HEIGHT);
        for (int y = entry->line; y < end; y++) {
            list->to_layers[y] |= to_layers << n;
            list->to_colours[y] |= to_colours << n;
        }
    }
}

/* Returns a bit for each layer written to. */
unsigned lines_change_layers(struct scene *scene, int y) {
    unsigned changed = 0;
    for (uint64_t due = scene->lines.to_layers[y]; due; due &= due - 1) {
        const struct line_entry *entry = &scene->lines.entries[__builtin_ctzll(due)];
        struct span bytes = write_entry(scene->koma, entry, y, LAYER0, LAYERS_SIZE, scene->layers);
        if (bytes.left == bytes.right) continue;
        changed |= 1u << bytes.left / sizeof(struct layer);
        changed |= 1u << (bytes.right - 1) / sizeof(struct layer);
    }
    return changed;
}

/* The bands of the strip that starts at line `top`. Returns how many. */
int lines_cut_bands(struct scene *scene, int top, struct band *bands) {
    struct band *open[LAYERS] = {0};
    int count = 0, bottom = top + STRIP_LINES;
    for (int y = top; y < bottom; y++) {
        unsigned changed = lines_change_layers(scene, y);
        if (y == top) changed = SHOW_LAYERS;
        for (; changed; changed &= changed - 1) {
            int n = __builtin_ctz(changed);
            if (open[n]) open[n]->bottom = (uint8_t)y;
            open[n] = scene->layers[n].control & LAYER_KIND ? &bands[count++] : NULL;
            if (open[n]) *open[n] = (struct band){scene->layers[n], n, y, bottom};
        }
    }
    return count;
}

void lines_change_colours(struct scene *scene, int y) {
    struct colours *colours = &scene->colours;
    for (uint64_t due = scene->lines.to_colours[y]; due; due &= due - 1) {
        const struct line_entry *entry = &scene->lines.entries[__builtin_ctzll(due)];
        write_entry(scene->koma, entry, y, VIDEO_BACKDROP, SCREEN_SIZE, &colours->screen);
        struct span bytes =
            write_entry(scene->koma, entry, y, LINE_COLOURS, COLOURS_SIZE, colours->rgb);
        colours_convert(colours, bytes.left / 3, (bytes.right + 2) / 3);
    }
}
