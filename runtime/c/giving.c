/* Matches an answer's inputs against a call's arguments, and writes its outputs through them. */

static const struct bindgen_value *const bindgen_no_fields = &bindgen_values[0];

BINDGEN_LOCAL const struct bindgen_value *bindgen_child(const struct bindgen_value *value, size_t index) {
    return &bindgen_values[value->number + index];
}

/* Returns the value that `fields` gives for a parameter or field, or NULL. */
BINDGEN_LOCAL const struct bindgen_value *bindgen_given(
    const struct bindgen_value *fields, const struct bindgen_value_descriptor *descriptor
) {
    for (size_t index = 0; fields->kind == BINDGEN_SOME_FIELDS && index < fields->count; index++)
        if (!strcmp(bindgen_texts[bindgen_child(fields, index)->name], descriptor->name))
            return bindgen_child(fields, index);
    return NULL;
}

BINDGEN_LOCAL size_t bindgen_size(struct bindgen_place place) {
    return place.type->size * (place.is_list ? place.count : 1);
}

BINDGEN_LOCAL int bindgen_is_whole_number(struct bindgen_place place) {
    return !place.is_list && place.type->kind <= BINDGEN_ADDRESS && place.type->kind != BINDGEN_REAL;
}

BINDGEN_LOCAL void bindgen_zero(struct bindgen_place place) {
    if (place.bits) bindgen_store(place, 0);
    else if (place.at) memset(place.at, 0, bindgen_size(place));
}

BINDGEN_LOCAL double bindgen_real(const struct bindgen_value *value) {
    double real = (double)(long long)value->number;
    if (value->kind == BINDGEN_A_REAL) memcpy(&real, &value->number, sizeof real);
    return real;
}

BINDGEN_LOCAL void bindgen_put_scalar(struct bindgen_place place, const struct bindgen_value *value) {
    if (place.type->kind == BINDGEN_REAL && value->kind <= BINDGEN_A_REAL) {
        union { float single; double twice; long double extended; } real = {.extended = bindgen_real(value)};
        if (place.type->size == sizeof(float)) real.single = (float)bindgen_real(value);
        if (place.type->size == sizeof(double)) real.twice = bindgen_real(value);
        memcpy(place.at, &real, place.type->size);
    } else if (place.type->kind == BINDGEN_STRING) {
        bindgen_store(place, value->kind == BINDGEN_A_TEXT ? (uintptr_t)bindgen_texts[value->number] : 0);
    } else if (place.type->kind <= BINDGEN_ADDRESS && value->kind == BINDGEN_AN_INTEGER) {
        bindgen_store(place, value->number);
    }
}

static int bindgen_all_fit(struct bindgen_frame frame, const struct bindgen_value *fields);

/* Returns true if the value at `place` equals the answer's. A list matches if it starts with the answer's items. */
static int bindgen_fits(struct bindgen_place place, const struct bindgen_value *value) {
    const char *text = value->kind == BINDGEN_A_TEXT ? bindgen_texts[value->number] : NULL;
    if (!place.at) return 0;
    if (place.is_list && text) {
        size_t size = place.count * place.type->size;
        return value->count <= size && !memcmp(place.at, text, bindgen_least(value->count + 1, size));
    }
    if (place.is_list) {
        int fits = value->kind == BINDGEN_A_LIST && value->count <= place.count;
        for (size_t index = 0; fits && index < value->count; index++)
            fits = bindgen_fits(bindgen_item(place, index), bindgen_child(value, index));
        return fits;
    }
    if (place.type->kind == BINDGEN_RECORD) return bindgen_all_fit(bindgen_fields(place), value);
    if (place.type->kind == BINDGEN_STRING) {
        const char *string = bindgen_pointer(place);
        return text && string ? !strcmp(text, string) : !text && !string;
    }
    unsigned char bytes[sizeof(long double) + 1] = {0};
    struct bindgen_place wanted = place;
    wanted.at = bytes;
    bindgen_put_scalar(wanted, value);
    if (place.type->kind != BINDGEN_REAL)
        return value->kind == BINDGEN_AN_INTEGER && bindgen_load(wanted) == bindgen_load(place);
    return bindgen_load_real(wanted) == bindgen_load_real(place) ||
           (isnan(bindgen_real(value)) && isnan(bindgen_load_real(place)));
}

/* Returns true if every value in `fields` matches the frame. Names that this version of the function lacks are
 * ignored. A list behind a pointer must also have the same length. */
static int bindgen_all_fit(struct bindgen_frame frame, const struct bindgen_value *fields) {
    BINDGEN_EACH(descriptor, frame) {
        const struct bindgen_value *value = bindgen_given(fields, descriptor);
        if (!value) continue;
        struct bindgen_place place =
            descriptor->use & BINDGEN_READ ? bindgen_open(frame, descriptor) : bindgen_held(frame, descriptor);
        if (descriptor->indirection == BINDGEN_MANY && value->kind == BINDGEN_A_LIST && value->count != place.count)
            return 0;
        if (!bindgen_fits(place, value)) return 0;
    }
    return 1;
}

/* Returns true if the call has outputs and all of them are null. One null output is no error: some are optional. */
BINDGEN_LOCAL int bindgen_lacks_outputs(struct bindgen_frame frame) {
    int has_any = 0;
    BINDGEN_EACH(descriptor, frame) {
        if (!(descriptor->use & (BINDGEN_CLEARED | BINDGEN_TEXT | BINDGEN_COUNT))) continue;
        if (bindgen_pointer(bindgen_held(frame, descriptor))) return 0;
        has_any = 1;
    }
    return has_any;
}

/* For the lists that share one count: how many items the answer has, and how many the caller's buffer holds. */
struct bindgen_tally {
    size_t needed, capacity;
    int has_memory;
};

BINDGEN_LOCAL struct bindgen_tally bindgen_tally(
    struct bindgen_frame frame, const struct bindgen_value_descriptor *list, const struct bindgen_value *fields
) {
    struct bindgen_tally tally = {0, 0, 0};
    BINDGEN_EACH(descriptor, frame) {
        if (descriptor != list && !(list->filled && descriptor->filled == list->filled)) continue;
        const struct bindgen_value *value = bindgen_given(fields, descriptor);
        struct bindgen_place place = bindgen_open(frame, descriptor);
        size_t length = value ? value->count + (descriptor->use & BINDGEN_TEXT && value->kind == BINDGEN_A_TEXT) : 0;
        if (length > tally.needed) tally.needed = length;
        if (place.at) tally.has_memory = 1, tally.capacity = place.count;
    }
    const struct bindgen_value *count =
        list->filled ? bindgen_given(fields, &frame.descriptors[list->filled - 1]) : NULL;
    if (count && count->number > tally.needed) tally.needed = (size_t)count->number;
    return tally;
}

enum bindgen_verdict { BINDGEN_HAS_CAPACITY, BINDGEN_COUNTED, BINDGEN_LACKS_CAPACITY };

/* Compares the answer's lists with the capacity of the caller's buffers. The verdict is that they fit, that the
 * caller only asks for the count, or that a buffer is too small. A library with no status for a short buffer
 * truncates the list instead. */
static enum bindgen_verdict bindgen_measure(
    struct bindgen_frame frame, const struct bindgen_value *fields, int counting_succeeds
) {
    enum bindgen_verdict verdict = BINDGEN_HAS_CAPACITY;
    BINDGEN_EACH(descriptor, frame) {
        const struct bindgen_value *value = bindgen_given(fields, descriptor);
        if (!(descriptor->use & BINDGEN_WRITTEN)) continue;
        struct bindgen_place place = bindgen_open(frame, descriptor);
        enum bindgen_verdict own = BINDGEN_HAS_CAPACITY;
        if (descriptor->indirection == BINDGEN_MANY && !(descriptor->use & BINDGEN_READ)) {
            struct bindgen_tally tally = bindgen_tally(frame, descriptor, fields);
            int is_asking =
                descriptor->filled && (BINDGEN_TOO_SMALL ? counting_succeeds && !tally.capacity : !tally.has_memory);
            if (tally.needed > tally.capacity && is_asking) own = BINDGEN_COUNTED;
            else if (tally.needed > tally.capacity && BINDGEN_TOO_SMALL != 0) own = BINDGEN_LACKS_CAPACITY;
        } else if (value && bindgen_is_record(place) && (frame.base || descriptor->use & BINDGEN_READ)) {
            own = bindgen_measure(bindgen_fields(place), value, counting_succeeds);
        }
        if (own > verdict) verdict = own;
    }
    return verdict;
}

/* Replies to a call whose buffers are too small: writes the length that each list needs and, if the call succeeds,
 * the scalar outputs. */
static void bindgen_put_counts(struct bindgen_frame frame, const struct bindgen_value *fields, int succeeds) {
    BINDGEN_EACH(descriptor, frame) {
        const struct bindgen_value *value = bindgen_given(fields, descriptor);
        if (!(descriptor->use & BINDGEN_WRITTEN) || descriptor->use & BINDGEN_COUNT) continue;
        struct bindgen_place place = bindgen_open(frame, descriptor);
        if (descriptor->indirection == BINDGEN_MANY && descriptor->filled)
            bindgen_store(
                bindgen_neighbour(frame, descriptor->filled), bindgen_tally(frame, descriptor, fields).needed
            );
        else if (value && bindgen_is_record(place) && (frame.base || descriptor->use & BINDGEN_READ))
            bindgen_put_counts(bindgen_fields(place), value, succeeds);
        else if (value && succeeds && place.at && !place.is_list && descriptor->indirection != BINDGEN_LENT)
            bindgen_put_scalar(place, value);
        else if (succeeds && descriptor->use & BINDGEN_CLEARED && !place.is_list && place.type->kind < BINDGEN_ARRAY)
            bindgen_zero(place);
    }
}

/* Zeroes a value, except for the struct fields that the caller sets. */
static void bindgen_clear(struct bindgen_place place) {
    if (place.type->kind != BINDGEN_RECORD) {
        bindgen_zero(place);
    } else if (place.is_list) {
        for (size_t index = 0; index < place.count; index++) bindgen_clear(bindgen_item(place, index));
    } else if (place.at) {
        struct bindgen_frame fields = bindgen_fields(place);
        BINDGEN_EACH(descriptor, fields)
            if (descriptor->use & BINDGEN_CLEARED && descriptor->indirection == BINDGEN_INLINE)
                bindgen_clear(bindgen_held(fields, descriptor));
    }
}

static void bindgen_put_all(struct bindgen_frame frame, const struct bindgen_value *fields, int succeeds);

/* Writes an answer's value to `place`. Truncated text still ends in a zero byte. */
static void bindgen_put(struct bindgen_place place, const struct bindgen_value *value, int is_text) {
    if (!place.at) return;
    if (place.is_list && value->kind == BINDGEN_A_TEXT) {
        size_t capacity = place.count * place.type->size;
        size_t size = bindgen_least(value->count + (size_t)is_text, capacity);
        memcpy(place.at, bindgen_texts[value->number], size);
        if (is_text && size) place.at[size - 1] = 0;
    } else if (place.is_list) {
        for (size_t index = 0; value->kind == BINDGEN_A_LIST && index < bindgen_least(value->count, place.count);
             index++)
            bindgen_put(bindgen_item(place, index), bindgen_child(value, index), 0);
    } else if (place.type->kind == BINDGEN_RECORD) {
        bindgen_put_all(bindgen_fields(place), value, 1);
    } else {
        bindgen_put_scalar(place, value);
    }
}

/* Stores the address of a list that the library owns in the caller's pointer. Nothing says when the caller is done with
 * it, so each answer has one list for good, unless the caller is to free it. */
BINDGEN_LOCAL struct bindgen_place bindgen_lend(
    struct bindgen_frame frame, const struct bindgen_value_descriptor *descriptor, const struct bindgen_value *fields
) {
    struct bindgen_place pointer = bindgen_open(frame, descriptor);
    size_t count = pointer.at ? bindgen_tally(frame, descriptor, fields).needed : 0;
    struct bindgen_key key = {.parts = {(uintptr_t)fields, (uintptr_t)descriptor}, .length = BINDGEN_KEY_PARTS};
    void *items = NULL;
    if (count && descriptor->use & BINDGEN_FREED) {
        items = calloc(count, descriptor->type->size);
    } else if (count && count < SIZE_MAX / descriptor->type->size) {
        struct bindgen_note *note = bindgen_find_note(&key);
        if (!note) note = bindgen_new_note(&key, count * descriptor->type->size);
        if (note) items = note->bytes;
    }
    bindgen_store(pointer, (uintptr_t)items);
    return bindgen_list(descriptor->type, items, count);
}

/* Returns true if the caller may read the whole of a list, and not only the items that the answer has. */
BINDGEN_LOCAL int bindgen_is_read_whole(struct bindgen_frame frame, const struct bindgen_value_descriptor *list) {
    if (list->asked) return bindgen_known_size(list->asked, frame) != NULL;
    return !list->filled && !(list->use & BINDGEN_TEXT);
}

/* Prepares an output for the answer's values, by allocating or clearing it, and returns its place. */
BINDGEN_LOCAL struct bindgen_place bindgen_blank(
    struct bindgen_frame frame, const struct bindgen_value_descriptor *descriptor, const struct bindgen_value *fields
) {
    struct bindgen_place place = bindgen_open(frame, descriptor);
    if (descriptor->indirection == BINDGEN_LENT) return bindgen_lend(frame, descriptor, fields);
    if (descriptor->indirection == BINDGEN_MANY && !(descriptor->use & (BINDGEN_READ | BINDGEN_UNLOGGED))) {
        size_t is_empty_text = descriptor->use & BINDGEN_TEXT && !bindgen_given(fields, descriptor);
        if (!bindgen_is_read_whole(frame, descriptor))
            place.count = bindgen_least(place.count, bindgen_tally(frame, descriptor, fields).needed + is_empty_text);
        bindgen_zero(place);
        for (size_t index = 0; descriptor->unused && index < place.count; index++)
            bindgen_store(bindgen_item(place, index), (unsigned long long)descriptor->unused);
    } else if (descriptor->indirection == BINDGEN_MANY && descriptor->use & BINDGEN_HAS_KEYS) {
        if (place.type->kind == BINDGEN_RECORD) bindgen_clear(place); /* a list of requests */
    } else if (frame.arguments && descriptor->use & BINDGEN_CLEARED) {
        if (descriptor->use & BINDGEN_READ) bindgen_clear(place);
        else bindgen_zero(place);
    }
    return place;
}

/* Writes an answer's outputs to a frame. The counts are written last, because until then they hold the capacities. A
 * call that fails writes only the values that the answer gives. */
static void bindgen_put_all(struct bindgen_frame frame, const struct bindgen_value *fields, int succeeds) {
    BINDGEN_EACH(descriptor, frame) {
        const struct bindgen_value *value = bindgen_given(fields, descriptor);
        if (!(descriptor->use & BINDGEN_WRITTEN) || descriptor->use & BINDGEN_COUNT || !(value || succeeds)) continue;
        struct bindgen_place place =
            succeeds || descriptor->indirection == BINDGEN_LENT ? bindgen_blank(frame, descriptor, fields)
                                                                : bindgen_open(frame, descriptor);
        int has_counts = bindgen_is_record(place) && !(descriptor->use & BINDGEN_UNLOGGED);
        if (value || has_counts)
            bindgen_put(place, value ? value : bindgen_no_fields, !!(descriptor->use & BINDGEN_TEXT));
    }
    BINDGEN_EACH(descriptor, frame) {
        if (!descriptor->filled) continue;
        const struct bindgen_value *given = bindgen_given(fields, &frame.descriptors[descriptor->filled - 1]);
        struct bindgen_tally tally = bindgen_tally(frame, descriptor, fields);
        struct bindgen_place place = bindgen_open(frame, descriptor);
        struct bindgen_place count = bindgen_neighbour(frame, descriptor->filled);
        if (!succeeds) {
            if (given) bindgen_store(count, given->number);
        } else if (descriptor->indirection == BINDGEN_SELECTED) {
            size_t items = place.is_list ? tally.needed : 1;
            bindgen_store(count, given ? given->number : items * place.type->size);
        } else {
            bindgen_store(
                count,
                descriptor->indirection == BINDGEN_LENT ? tally.needed : bindgen_least(tally.needed, tally.capacity)
            );
        }
    }
}
