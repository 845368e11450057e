/* A plain counter of square edge-matching layouts: row by row, with a lookup on the top and left
 * labels. It reads "width height labels border kinds pieces", then each label's mate, each kind's
 * copies, whether the border label also occurs inside, and each piece as "kind top right bottom
 * left". The border is -1 if there is none. It prints the number of layouts. */
#include <stdio.h>
#include <stdlib.h>

#define MOST 256
#define LABELS 40

typedef struct { int kind, wanted_right, wanted_below; } Entry;
typedef struct { int length; Entry *entries; } List;

static int width, cells, any, rim, copies[MOST], wanted_top[2 * MOST], place[MOST];
/* By whether the cell is in the last column (1) or row (2), and by its top and left labels. */
static List lists[4][LABELS + 1][LABELS + 1];
static long long layouts;

static void fill(int cell, int left) {
    if (cell == cells) { layouts++; return; }
    const List *list = &lists[place[cell]][wanted_top[cell]][left];
    for (const Entry *e = list->entries; e < list->entries + list->length; e++) {
        if (!copies[e->kind]) continue;
        copies[e->kind]--;
        wanted_top[cell + width] = e->wanted_below;
        fill(cell + 1, place[cell] & 1 ? rim : e->wanted_right);
        copies[e->kind]++;
    }
}

static void add(List *list, Entry entry) {
    list->entries = realloc(list->entries, (list->length + 1) * sizeof entry);
    list->entries[list->length++] = entry;
}

static int number(void) {
    int value;
    if (scanf("%d", &value) != 1) exit(2);
    return value;
}

int main(void) {
    int mate[LABELS];
    width = number();
    int height = number(), labels = number(), border = number(), kinds = number(), pieces = number();
    if (labels > LABELS || width * height > MOST) return 2;
    cells = width * height, any = labels, rim = border < 0 ? any : border;
    for (int label = 0; label < labels; label++) mate[label] = number();
    for (int kind = 0; kind < kinds; kind++) copies[kind] = number();
    int inner_border = number();
    for (int piece = 0; piece < pieces; piece++) {
        int kind = number(), top = number(), right = number(), bottom = number(), left = number();
        Entry entry = {kind, mate[right], mate[bottom]};
        for (int at = 0; at < 4; at++) {
            if (border >= 0) {
                if (at & 1 ? right != border : right == border && !inner_border) continue;
                if (at & 2 ? bottom != border : bottom == border && !inner_border) continue;
            }
            add(&lists[at][top][left], entry), add(&lists[at][any][left], entry);
            add(&lists[at][top][any], entry), add(&lists[at][any][any], entry);
        }
    }
    for (int cell = 0; cell < cells; cell++)
        place[cell] = (cell % width == width - 1) + 2 * (cell / width == height - 1);
    for (int x = 0; x < width; x++) wanted_top[x] = rim;
    fill(0, rim);
    printf("%lld\n", layouts);
    return 0;
}
