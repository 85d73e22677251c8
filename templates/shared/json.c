/* Writing values as JSON. */

struct bindgen_text {
    char *data;
    size_t size, room;
    int has_failed; /* for want of memory */
    char first_room[1024];
};

BINDGEN_LOCAL void bindgen_start_text(struct bindgen_text *text) {
    text->data = text->first_room;
    text->room = sizeof text->first_room;
    text->size = 0;
    text->has_failed = 0;
}

BINDGEN_LOCAL void bindgen_free_text(struct bindgen_text *text) {
    if (text->data != text->first_room) free(text->data);
}

BINDGEN_LOCAL void bindgen_add_bytes(struct bindgen_text *text, const void *bytes, size_t size) {
    if (text->size + size > text->room) {
        char *larger = malloc(2 * (text->size + size));
        text->has_failed |= !larger;
        if (!larger) return;
        memcpy(larger, text->data, text->size);
        bindgen_free_text(text);
        text->data = larger;
        text->room = 2 * (text->size + size);
    }
    memcpy(text->data + text->size, bytes, size);
    text->size += size;
}

BINDGEN_LOCAL void bindgen_add(struct bindgen_text *text, const char *part) {
    bindgen_add_bytes(text, part, strlen(part));
}

BINDGEN_LOCAL void bindgen_add_comma(struct bindgen_text *text) {
    if (!strchr("{[", text->data[text->size - 1])) bindgen_add(text, ",");
}

BINDGEN_LOCAL void bindgen_add_name(struct bindgen_text *text, const char *name) {
    bindgen_add(text, "\"");
    bindgen_add(text, name);
    bindgen_add(text, "\"");
}

BINDGEN_LOCAL void bindgen_add_key(struct bindgen_text *text, const char *name) {
    bindgen_add_comma(text);
    bindgen_add_name(text, name);
    bindgen_add(text, ":");
}

BINDGEN_LOCAL void bindgen_add_number(struct bindgen_text *text, unsigned long long number) {
    char digits[20], *first = digits + sizeof digits;
    do *--first = (char)('0' + number % 10);
    while (number /= 10);
    bindgen_add_bytes(text, first, (size_t)(digits + sizeof digits - first));
}

/* Of the character beyond ASCII that starts here, or 0 if that is no UTF-8. */
BINDGEN_LOCAL size_t bindgen_utf8_length(const unsigned char *bytes, size_t size) {
    unsigned first = bytes[0];
    size_t length = first < 0xC2 || first > 0xF4 ? 0 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    unsigned lowest = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
    unsigned highest = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
    if (!length || length > size || bytes[1] < lowest || bytes[1] > highest) return 0;
    for (size_t index = 2; index < length; index++)
        if ((bytes[index] & 0xC0) != 0x80) return 0;
    return length;
}

/* A byte that is no UTF-8 is escaped as Python's `surrogateescape` does it. */
BINDGEN_LOCAL void bindgen_add_string(struct bindgen_text *text, const unsigned char *bytes, size_t size) {
    bindgen_add(text, "\"");
    for (size_t index = 0, length; index < size; index += length ? length : 1) {
        unsigned byte = bytes[index];
        char escape[8];
        length = byte >= 0x80 ? bindgen_utf8_length(bytes + index, size - index)
                              : byte >= ' ' && byte != '"' && byte != '\\';
        if (length) {
            bindgen_add_bytes(text, bytes + index, length);
        } else {
            snprintf(escape, sizeof escape, "\\u%s%02x", byte >= 0x80 ? "dc" : "00", byte);
            bindgen_add(text, escape);
        }
    }
    bindgen_add(text, "\"");
}

/* JSON has no infinity, and the program's locale may have a decimal comma. */
BINDGEN_LOCAL void bindgen_add_real(struct bindgen_text *text, double real) {
    char digits[40];
    snprintf(digits, sizeof digits, "%.17g", real);
    if (strchr(digits, ',')) *strchr(digits, ',') = '.';
    if (isfinite(real)) bindgen_add(text, digits);
    else bindgen_add_name(text, digits);
}

BINDGEN_LOCAL void bindgen_add_scalar(struct bindgen_text *text, struct bindgen_place place) {
    unsigned long long number = bindgen_load(place);
    const struct bindgen_member *member = bindgen_member(place);
    if (member) {
        bindgen_add_name(text, member->name);
    } else if (place.form->kind == BINDGEN_REAL) {
        bindgen_add_real(text, bindgen_load_real(place));
    } else if (place.form->kind == BINDGEN_STRING) {
        const char *string = bindgen_pointer(place);
        if (string) bindgen_add_string(text, (const unsigned char *)string, strlen(string));
        else bindgen_add(text, "null");
    } else if (place.form->kind == BINDGEN_SIGNED && (long long)number < 0) {
        bindgen_add(text, "-");
        bindgen_add_number(text, -number);
    } else {
        bindgen_add_number(text, number);
    }
}

/* Which fields to write. */
enum bindgen_part {
    BINDGEN_KEYS, /* those that the caller sets in a struct that the call fills */
    BINDGEN_SHALLOW, /* all, but no list behind a pointer, since its length may be why the call failed */
    BINDGEN_INPUTS,
    BINDGEN_OUTPUTS
};

/* The outputs as they were before the call, which may overwrite the count or the version word that tells their size. */
struct bindgen_rooms {
    size_t count;
    struct { const void *pointer; struct bindgen_place place; } of[32];
};

BINDGEN_LOCAL int bindgen_has_varying_size(const struct bindgen_slot *slot) {
    return slot->reach == BINDGEN_MANY || (slot->reach == BINDGEN_ONE && slot->form->version);
}

struct bindgen_writer {
    struct bindgen_text text;
    struct bindgen_rooms rooms;
};

static void bindgen_add_slot(
    struct bindgen_writer *, struct bindgen_frame, const struct bindgen_slot *, enum bindgen_part
);

/* A list of numbers that has a fixed length is written without the zeros at its end. */
BINDGEN_LOCAL size_t bindgen_without_zeros(struct bindgen_place list) {
    size_t size = list.count * list.form->size;
    while (size && !list.at[size - 1]) size--;
    return size ? (size - 1) / list.form->size + 1 : 0;
}

static void bindgen_add_value(struct bindgen_writer *writer, struct bindgen_place place, enum bindgen_part part) {
    struct bindgen_text *text = &writer->text;
    if (place.is_list) {
        bindgen_add(text, "[");
        for (size_t index = 0; index < place.count; index++) {
            bindgen_add_comma(text);
            bindgen_add_value(writer, bindgen_item(place, index), part);
        }
        bindgen_add(text, "]");
    } else if (place.form->kind == BINDGEN_RECORD) {
        struct bindgen_frame fields = bindgen_fields(place);
        unsigned needed = part == BINDGEN_KEYS      ? BINDGEN_KEY | BINDGEN_HAS_KEYS
                          : part == BINDGEN_OUTPUTS ? BINDGEN_WRITTEN
                                                    : ~0U;
        bindgen_add(text, "{");
        BINDGEN_EACH(slot, fields)
            if (slot->use & needed && !(slot->use & BINDGEN_UNLOGGED)) bindgen_add_slot(writer, fields, slot, part);
        bindgen_add(text, "}");
    } else {
        bindgen_add_scalar(text, place);
    }
}

/* The part of a list that the call wrote. Its count may by now say more than there was room for. */
BINDGEN_LOCAL struct bindgen_place bindgen_written(
    const struct bindgen_rooms *rooms,
    struct bindgen_frame frame,
    const struct bindgen_slot *slot,
    struct bindgen_place place
) {
    size_t filled = slot->filled ? bindgen_count_in(frame, slot->filled) : SIZE_MAX;
    if (slot->reach == BINDGEN_LENT) return bindgen_list(slot->form, bindgen_pointer(place), filled);
    if (slot->reach == BINDGEN_SELECTED && place.is_list) filled /= place.form->size;
    if (bindgen_has_varying_size(slot)) {
        size_t index = 0;
        while (index < rooms->count && rooms->of[index].pointer != bindgen_held(frame, slot).at) index++;
        if (index == rooms->count) return bindgen_list(place.form, NULL, 0);
        place = rooms->of[index].place;
    }
    if (place.is_list && filled < place.count) place.count = filled;
    return place;
}

/* An input that is out of reach is written as its address, and such a key or output not at all. */
static void bindgen_add_slot(
    struct bindgen_writer *writer, struct bindgen_frame frame, const struct bindgen_slot *slot, enum bindgen_part part
) {
    struct bindgen_place place = bindgen_open(frame, slot);
    int is_output = part == BINDGEN_OUTPUTS;
    if (is_output) place = bindgen_written(&writer->rooms, frame, slot, place);
    if ((is_output || part == BINDGEN_KEYS) && !place.at) return;
    int is_readable = slot->use & BINDGEN_READ && !(part == BINDGEN_SHALLOW && slot->reach == BINDGEN_MANY);
    if (!is_output && !(place.at && is_readable)) place = bindgen_held(frame, slot);
    if (part == BINDGEN_KEYS && slot->use & BINDGEN_KEY) part = BINDGEN_INPUTS;

    bindgen_add_key(&writer->text, slot->name);
    if (place.is_list && slot->use & BINDGEN_TEXT) {
        bindgen_add_string(&writer->text, place.at, strnlen((const char *)place.at, place.count));
        return;
    }
    if (place.is_list && slot->reach == BINDGEN_INLINE) {
        size_t used = slot->counter ? bindgen_room(frame, slot) : bindgen_without_zeros(place);
        if (used < place.count) place.count = used;
    }
    bindgen_add_value(writer, place, part);
}

/* The start of an entry of an answers file, up to the inputs by which a call is known again. */
BINDGEN_LOCAL void bindgen_start_entry(
    struct bindgen_writer *writer, const struct bindgen_call *call, struct bindgen_frame frame
) {
    struct bindgen_text *text = &writer->text;
    bindgen_start_text(text);
    writer->rooms.count = 0;
    bindgen_add(text, "{\"function\":");
    bindgen_add_name(text, call->name);
    bindgen_add(text, ",\"when\":{");
    BINDGEN_EACH(slot, frame)
        if (slot->use & (BINDGEN_KEY | BINDGEN_HAS_KEYS)) bindgen_add_slot(writer, frame, slot, BINDGEN_KEYS);
    bindgen_add(text, "}");
}
