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

/* What an entry writes of the `size` bytes at target `start`. */
static struct line_write find_write(const struct koma *koma, const struct line_entry *entry,
                                    int start, int size) {
    int first = entry->target - start;
    int left = most(first, 0), right = least(first + entry_size(entry), size);
    if (left >= right) return (struct line_write){0};
    const uint8_t *value = entry->lines ? bus_at(koma, get_address(entry->data)) : entry->data;
    return (struct line_write){value + (left - first), left, right - left, entry->line,
                               entry_size(entry)};
}

/* Write line y's value into `copy`. Returns the bytes that it may have changed: where a table
 * repeats itself, lines stay in one band. */
HOT struct span write_line(const struct line_write *write, int y, void *copy) {
    if (!write->size) return (struct span){0, 0};
    const uint8_t *value = write->value + (y - write->first_line) * write->stride;
    struct span bytes = {write->offset, write->offset + write->size};
    uint8_t *old = copy;
    if (write->size == 2) { /* most often a scroll */
        if (AT(uint16_t, old + bytes.left) == AT(const uint16_t, value)) return (struct span){0, 0};
        AT(uint16_t, old + bytes.left) = AT(const uint16_t, value);
        return bytes;
    }
    for (; old[bytes.left] == *value; value++)
        if (++bytes.left == bytes.right) return (struct span){0, 0};
    __builtin_memcpy(old + bytes.left, value, bytes.right - bytes.left);
    return bytes;
}

void lines_clear(struct line_list *list) {
    __builtin_memset(list, 0, offsetof(struct line_list, writes));
}

void lines_begin(struct scene *scene) {
    const struct koma *koma = scene->koma;
    const struct video *video = REGISTERS(koma, video, VIDEO);
    const struct line_entry *entry = (const void *)bus_at(koma, get_address(video->line_list));
    struct line_list *list = &scene->lines;
    lines_clear(list);
    for (int n = 0; n < least(video->line_count, MAX_LINE_ENTRIES); n++, entry++) {
        struct entry_writes *writes = &list->writes[n];
        writes->layers = find_write(koma, entry, LAYER0, LAYERS_SIZE);
        writes->screen = find_write(koma, entry, VIDEO_BACKDROP, SCREEN_SIZE);
        writes->rgb = find_write(koma, entry, LINE_COLOURS, COLOURS_SIZE);
        uint64_t to_layers = writes->layers.size != 0;
        uint64_t to_colours = writes->screen.size || writes->rgb.size;
        list->changes_colours |= to_colours;
        int end = least(entry->line + most(entry->lines, 1), SCREEN_HEIGHT);
        for (int y = entry->line; y < end; y++) {
            list->to_layers[y] |= to_layers << n;
            list->to_colours[y] |= to_colours << n;
        }
    }
}

struct layer_changes lines_change_layers(struct scene *scene, int y) {
    const unsigned size = sizeof(struct layer), scroll_x = offsetof(struct layer, scroll_x);
    struct layer_changes changes = {0};
    for (uint64_t due = scene->lines.to_layers[y]; due; due &= due - 1) {
        const struct entry_writes *writes = &scene->lines.writes[__builtin_ctzll(due)];
        struct span bytes = write_line(&writes->layers, y, scene->layers);
        if (bytes.left == bytes.right) continue;
        unsigned first = bytes.left / size, last = (bytes.right - 1) / size;
        if (bytes.left % size >= scroll_x && bytes.right - first * size <= scroll_x + 2)
            changes.scrolled |= 1u << first;
        else changes.changed |= 1u << first | 1u << last;
    }
    return changes;
}

/* The bands of the strip that starts at line `top`. Returns how many. */
int lines_cut_bands(struct scene *scene, int top, struct band *bands) {
    struct band *open[LAYERS] = {0};
    int count = 0, bottom = top + STRIP_LINES;
    for (int y = top; y < bottom; y++) {
        struct layer_changes changes = {0};
        if (scene->lines.to_layers[y]) changes = lines_change_layers(scene, y);
        if (y == top) changes.changed = SHOW_LAYERS;
        for (unsigned due = changes.changed; due; due &= due - 1) {
            int n = __builtin_ctz(due);
            if (open[n]) open[n]->bottom = (uint8_t)y;
            open[n] = scene->layers[n].control & LAYER_KIND ? &bands[count++] : NULL;
            if (open[n]) *open[n] = (struct band){scene->layers[n], {0}, false, n, y, bottom};
        }
        UNROLLED for (int n = 0; n < LAYERS; n++) {
            if (!open[n]) continue;
            open[n]->scroll_x[y - top] = scene->layers[n].scroll_x;
            if ((changes.scrolled & ~changes.changed) >> n & 1) open[n]->scrolls_by_line = true;
        }
    }
    return count;
}

void lines_change_colours(struct scene *scene, int y) {
    struct colours *colours = &scene->colours;
    for (uint64_t due = scene->lines.to_colours[y]; due; due &= due - 1) {
        const struct entry_writes *writes = &scene->lines.writes[__builtin_ctzll(due)];
        write_line(&writes->screen, y, &colours->screen);
        struct span bytes = write_line(&writes->rgb, y, colours->rgb);
        colours_convert(colours, bytes.left / 3, (bytes.right + 2) / 3);
    }
}
