/* Writes a call's values as JSON. */

/* A growing text buffer. It uses `first_buffer` until that is full, and then the heap. */
struct bindgen_text {
    char *data;
    size_t size, capacity;
    int has_failed; /* an allocation failed */
    char first_buffer[1024];
};

BINDGEN_LOCAL void bindgen_start_text(struct bindgen_text *text) {
    text->data = text->first_buffer;
    text->capacity = sizeof text->first_buffer;
    text->size = 0;
    text->has_failed = 0;
}

BINDGEN_LOCAL void bindgen_free_text(struct bindgen_text *text) {
    if (text->data != text->first_buffer) free(text->data);
}

BINDGEN_LOCAL void bindgen_add_bytes(struct bindgen_text *text, const void *bytes, size_t size) {
    if (text->size + size > text->capacity) {
        char *larger = malloc(2 * (text->size + size));
        text->has_failed |= !larger;
        if (!larger) return;
        memcpy(larger, text->data, text->size);
        bindgen_free_text(text);
        text->data = larger;
        text->capacity = 2 * (text->size + size);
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

/* Returns the length of the multi-byte UTF-8 sequence at `bytes`, or 0 if it is not valid. */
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

/* Appends a JSON string. A byte that is not valid UTF-8 is escaped as Python's `surrogateescape` does it. */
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

/* Appends a floating-point number, with a decimal point whatever the program's locale. JSON has no infinity or NaN,
 * so those are written as strings. */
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
    } else if (place.type->kind == BINDGEN_REAL) {
        bindgen_add_real(text, bindgen_load_real(place));
    } else if (place.type->kind == BINDGEN_STRING) {
        const char *string = bindgen_pointer(place);
        if (string) bindgen_add_string(text, (const unsigned char *)string, strlen(string));
        else bindgen_add(text, "null");
    } else if (place.type->kind == BINDGEN_SIGNED && (long long)number < 0) {
        bindgen_add(text, "-");
        bindgen_add_number(text, -number);
    } else {
        bindgen_add_number(text, number);
    }
}

/* Which fields to write. */
enum bindgen_part {
    BINDGEN_KEYS, /* the fields that the caller sets in a struct that the call fills */
    BINDGEN_SHALLOW, /* all inputs except lists behind pointers: a wrong length may be why the call failed */
    BINDGEN_INPUTS,
    BINDGEN_OUTPUTS
};

/* The sizes of the outputs before the call, which may overwrite the count or version word that gives a size. */
struct bindgen_capacities {
    size_t count;
    struct { const void *pointer; struct bindgen_place place; } of[32];
};

BINDGEN_LOCAL int bindgen_has_varying_size(const struct bindgen_value_descriptor *descriptor) {
    return descriptor->indirection == BINDGEN_MANY ||
           (descriptor->indirection == BINDGEN_ONE && descriptor->type->version);
}

struct bindgen_writer {
    struct bindgen_text text;
    struct bindgen_capacities capacities;
};

static void bindgen_add_named(
    struct bindgen_writer *, struct bindgen_frame, const struct bindgen_value_descriptor *, enum bindgen_part
);

/* Returns the length of a fixed-size list without its trailing zeros, which are not written. */
BINDGEN_LOCAL size_t bindgen_without_zeros(struct bindgen_place list) {
    size_t size = list.count * list.type->size;
    while (size && !list.at[size - 1]) size--;
    return size ? (size - 1) / list.type->size + 1 : 0;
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
    } else if (place.type->kind == BINDGEN_RECORD) {
        struct bindgen_frame fields = bindgen_fields(place);
        unsigned needed = part == BINDGEN_KEYS      ? BINDGEN_KEY | BINDGEN_HAS_KEYS
                          : part == BINDGEN_OUTPUTS ? BINDGEN_WRITTEN
                                                    : ~0U;
        bindgen_add(text, "{");
        BINDGEN_EACH(descriptor, fields)
            if (descriptor->use & needed && !(descriptor->use & BINDGEN_UNLOGGED))
                bindgen_add_named(writer, fields, descriptor, part);
        bindgen_add(text, "}");
    } else {
        bindgen_add_scalar(text, place);
    }
}

/* Returns the part of an output that the call wrote. The count may now exceed the capacity, so both limit it. */
BINDGEN_LOCAL struct bindgen_place bindgen_written(
    const struct bindgen_capacities *capacities,
    struct bindgen_frame frame,
    const struct bindgen_value_descriptor *descriptor,
    struct bindgen_place place
) {
    size_t filled = descriptor->filled ? bindgen_count_in(frame, descriptor->filled) : SIZE_MAX;
    if (descriptor->indirection == BINDGEN_LENT) return bindgen_list(descriptor->type, bindgen_pointer(place), filled);
    if (descriptor->indirection == BINDGEN_SELECTED && place.is_list) filled /= place.type->size;
    if (bindgen_has_varying_size(descriptor)) {
        size_t index = 0;
        while (index < capacities->count && capacities->of[index].pointer != bindgen_held(frame, descriptor).at)
            index++;
        if (index == capacities->count) return bindgen_list(place.type, NULL, 0);
        place = capacities->of[index].place;
    }
    if (place.is_list && filled < place.count) place.count = filled;
    return place;
}

/* Appends one parameter or field as `"name":value`. An input that cannot be read is written as its address. A key or
 * an output that cannot be read is omitted. */
static void bindgen_add_named(
    struct bindgen_writer *writer,
    struct bindgen_frame frame,
    const struct bindgen_value_descriptor *descriptor,
    enum bindgen_part part
) {
    struct bindgen_place place = bindgen_open(frame, descriptor);
    int is_output = part == BINDGEN_OUTPUTS;
    if (is_output) place = bindgen_written(&writer->capacities, frame, descriptor, place);
    if ((is_output || part == BINDGEN_KEYS) && !place.at) return;
    int is_readable =
        descriptor->use & BINDGEN_READ && !(part == BINDGEN_SHALLOW && descriptor->indirection == BINDGEN_MANY);
    if (!is_output && !(place.at && is_readable)) place = bindgen_held(frame, descriptor);
    if (part == BINDGEN_KEYS && descriptor->use & BINDGEN_KEY) part = BINDGEN_INPUTS;

    bindgen_add_key(&writer->text, descriptor->name);
    if (place.is_list && descriptor->use & BINDGEN_TEXT) {
        bindgen_add_string(&writer->text, place.at, strnlen((const char *)place.at, place.count));
        return;
    }
    if (place.is_list && descriptor->indirection == BINDGEN_INLINE) {
        size_t used = descriptor->counter ? bindgen_capacity(frame, descriptor) : bindgen_without_zeros(place);
        if (used < place.count) place.count = used;
    }
    bindgen_add_value(writer, place, part);
}

/* Starts an entry of an answers file: the function's name, and under `when` the inputs that identify the call. */
BINDGEN_LOCAL void bindgen_start_entry(
    struct bindgen_writer *writer, const struct bindgen_call *call, struct bindgen_frame frame
) {
    struct bindgen_text *text = &writer->text;
    bindgen_start_text(text);
    writer->capacities.count = 0;
    bindgen_add(text, "{\"function\":");
    bindgen_add_name(text, call->name);
    bindgen_add(text, ",\"when\":{");
    BINDGEN_EACH(descriptor, frame)
        if (descriptor->use & (BINDGEN_KEY | BINDGEN_HAS_KEYS))
            bindgen_add_named(writer, frame, descriptor, BINDGEN_KEYS);
    bindgen_add(text, "}");
}
