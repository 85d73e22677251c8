/* Comparing an answer's values with a call's, and writing them there. */

static const struct bindgen_value *const bindgen_no_fields = &bindgen_values[0];

BINDGEN_LOCAL const struct bindgen_value *bindgen_child(const struct bindgen_value *value, size_t index) {
    return &bindgen_values[value->number + index];
}

BINDGEN_LOCAL const struct bindgen_value *bindgen_given(
    const struct bindgen_value *fields, const struct bindgen_slot *slot
) {
    for (size_t index = 0; fields->kind == BINDGEN_SOME_FIELDS && index < fields->count; index++)
        if (!strcmp(bindgen_texts[bindgen_child(fields, index)->name], slot->name)) return bindgen_child(fields, index);
    return NULL;
}

BINDGEN_LOCAL size_t bindgen_least(size_t one, size_t other) { return one < other ? one : other; }

BINDGEN_LOCAL double bindgen_real(const struct bindgen_value *value) {
    double real = (double)(long long)value->number;
    if (value->kind == BINDGEN_A_REAL) memcpy(&real, &value->number, sizeof real);
    return real;
}

BINDGEN_LOCAL void bindgen_put_scalar(struct bindgen_place place, const struct bindgen_value *value) {
    if (place.form->kind == BINDGEN_REAL && value->kind <= BINDGEN_A_REAL) {
        union { float single; double twice; long double extended; } real = {.extended = bindgen_real(value)};
        if (place.form->size == sizeof(float)) real.single = (float)bindgen_real(value);
        if (place.form->size == sizeof(double)) real.twice = bindgen_real(value);
        memcpy(place.at, &real, place.form->size);
    } else if (place.form->kind == BINDGEN_STRING) {
        bindgen_store(place, value->kind == BINDGEN_A_TEXT ? (uintptr_t)bindgen_texts[value->number] : 0);
    } else if (place.form->kind <= BINDGEN_ADDRESS && value->kind == BINDGEN_AN_INTEGER) {
        bindgen_store(place, value->number);
    }
}

static int bindgen_all_fit(struct bindgen_frame frame, const struct bindgen_value *fields);

/* A list fits if it starts with the items that are given. */
static int bindgen_fits(struct bindgen_place place, const struct bindgen_value *value) {
    const char *text = value->kind == BINDGEN_A_TEXT ? bindgen_texts[value->number] : NULL;
    if (!place.at) return 0;
    if (place.is_list && text) {
        size_t size = place.count * place.form->size;
        return value->count <= size && !memcmp(place.at, text, bindgen_least(value->count + 1, size));
    }
    if (place.is_list) {
        int fits = value->kind == BINDGEN_A_LIST && value->count <= place.count;
        for (size_t index = 0; fits && index < value->count; index++)
            fits = bindgen_fits(bindgen_item(place, index), bindgen_child(value, index));
        return fits;
    }
    if (place.form->kind == BINDGEN_RECORD) return bindgen_all_fit(bindgen_fields(place), value);
    if (place.form->kind == BINDGEN_STRING) {
        const char *string = bindgen_pointer(place);
        return text && string ? !strcmp(text, string) : !text && !string;
    }
    unsigned char bytes[sizeof(long double) + 1] = {0};
    struct bindgen_place wanted = place;
    wanted.at = bytes;
    bindgen_put_scalar(wanted, value);
    if (place.form->kind != BINDGEN_REAL)
        return value->kind == BINDGEN_AN_INTEGER && bindgen_load(wanted) == bindgen_load(place);
    return bindgen_load_real(wanted) == bindgen_load_real(place) ||
           (isnan(bindgen_real(value)) && isnan(bindgen_load_real(place)));
}

/* A name that this version lacks is passed over. A list behind a pointer must also have the same length. */
static int bindgen_all_fit(struct bindgen_frame frame, const struct bindgen_value *fields) {
    BINDGEN_EACH(slot, frame) {
        const struct bindgen_value *value = bindgen_given(fields, slot);
        if (!value) continue;
        struct bindgen_place place = slot->use & BINDGEN_READ ? bindgen_open(frame, slot) : bindgen_held(frame, slot);
        if (slot->reach == BINDGEN_MANY && value->kind == BINDGEN_A_LIST && value->count != place.count) return 0;
        if (!bindgen_fits(place, value)) return 0;
    }
    return 1;
}

/* Of the lists that share one count. */
struct bindgen_tally {
    size_t needed, room;
    int has_memory;
};

BINDGEN_LOCAL struct bindgen_tally bindgen_tally(
    struct bindgen_frame frame, const struct bindgen_slot *list, const struct bindgen_value *fields
) {
    struct bindgen_tally tally = {0, 0, 0};
    BINDGEN_EACH(slot, frame) {
        if (slot != list && !(list->filled && slot->filled == list->filled)) continue;
        const struct bindgen_value *value = bindgen_given(fields, slot);
        struct bindgen_place place = bindgen_open(frame, slot);
        size_t length = value ? value->count + (slot->use & BINDGEN_TEXT && value->kind == BINDGEN_A_TEXT) : 0;
        if (length > tally.needed) tally.needed = length;
        if (place.at) tally.has_memory = 1, tally.room = place.count;
    }
    const struct bindgen_value *count = list->filled ? bindgen_given(fields, &frame.slots[list->filled - 1]) : NULL;
    if (count && count->number > tally.needed) tally.needed = (size_t)count->number;
    return tally;
}

enum bindgen_verdict { BINDGEN_HAS_ROOM, BINDGEN_COUNTED, BINDGEN_LACKS_ROOM };

/* A library with no status for a lack of room cuts a list short. */
static enum bindgen_verdict bindgen_measure(
    struct bindgen_frame frame, const struct bindgen_value *fields, int counting_succeeds
) {
    enum bindgen_verdict verdict = BINDGEN_HAS_ROOM;
    BINDGEN_EACH(slot, frame) {
        const struct bindgen_value *value = bindgen_given(fields, slot);
        if (!(slot->use & BINDGEN_WRITTEN)) continue;
        struct bindgen_place place = bindgen_open(frame, slot);
        enum bindgen_verdict own = BINDGEN_HAS_ROOM;
        if (slot->reach == BINDGEN_MANY && !(slot->use & BINDGEN_READ)) {
            struct bindgen_tally tally = bindgen_tally(frame, slot, fields);
            int is_asking = slot->filled && (BINDGEN_TOO_SMALL ? counting_succeeds && !tally.room : !tally.has_memory);
            if (tally.needed > tally.room && is_asking) own = BINDGEN_COUNTED;
            else if (tally.needed > tally.room && BINDGEN_TOO_SMALL != 0) own = BINDGEN_LACKS_ROOM;
        } else if (value && bindgen_is_record(place) && (frame.base || slot->use & BINDGEN_READ)) {
            own = bindgen_measure(bindgen_fields(place), value, counting_succeeds);
        }
        if (own > verdict) verdict = own;
    }
    return verdict;
}

/* For a call that lacks room: how much each list needs, and if the call succeeds, the other numbers. */
static void bindgen_put_counts(struct bindgen_frame frame, const struct bindgen_value *fields, int succeeds) {
    BINDGEN_EACH(slot, frame) {
        const struct bindgen_value *value = bindgen_given(fields, slot);
        if (!(slot->use & BINDGEN_WRITTEN) || slot->use & BINDGEN_COUNT) continue;
        struct bindgen_place place = bindgen_open(frame, slot);
        if (slot->reach == BINDGEN_MANY && slot->filled)
            bindgen_store(bindgen_neighbour(frame, slot->filled), bindgen_tally(frame, slot, fields).needed);
        else if (value && bindgen_is_record(place) && (frame.base || slot->use & BINDGEN_READ))
            bindgen_put_counts(bindgen_fields(place), value, succeeds);
        else if (value && succeeds && place.at && !place.is_list && slot->reach != BINDGEN_LENT)
            bindgen_put_scalar(place, value);
    }
}

BINDGEN_LOCAL void bindgen_zero(struct bindgen_place place) {
    if (place.bits) bindgen_store(place, 0);
    else if (place.at) memset(place.at, 0, place.form->size * (place.is_list ? place.count : 1));
}

/* All but what the caller has set there. */
static void bindgen_clear(struct bindgen_place place) {
    if (place.form->kind != BINDGEN_RECORD) {
        bindgen_zero(place);
    } else if (place.is_list) {
        for (size_t index = 0; index < place.count; index++) bindgen_clear(bindgen_item(place, index));
    } else if (place.at) {
        struct bindgen_frame fields = bindgen_fields(place);
        BINDGEN_EACH(slot, fields)
            if (slot->use & BINDGEN_CLEARED && slot->reach == BINDGEN_INLINE) bindgen_clear(bindgen_held(fields, slot));
    }
}

static void bindgen_put_all(struct bindgen_frame frame, const struct bindgen_value *fields, int succeeds);

/* Text that is cut short still ends in a zero. */
static void bindgen_put(struct bindgen_place place, const struct bindgen_value *value, int is_text) {
    if (!place.at) return;
    if (place.is_list && value->kind == BINDGEN_A_TEXT) {
        size_t room = place.count * place.form->size, size = bindgen_least(value->count + (size_t)is_text, room);
        memcpy(place.at, bindgen_texts[value->number], size);
        if (is_text && size) place.at[size - 1] = 0;
    } else if (place.is_list) {
        for (size_t index = 0; value->kind == BINDGEN_A_LIST && index < bindgen_least(value->count, place.count);
             index++)
            bindgen_put(bindgen_item(place, index), bindgen_child(value, index), 0);
    } else if (place.form->kind == BINDGEN_RECORD) {
        bindgen_put_all(bindgen_fields(place), value, 1);
    } else {
        bindgen_put_scalar(place, value);
    }
}

/* What is lent is never freed: nothing says when the caller is done with it. */
BINDGEN_LOCAL struct bindgen_place bindgen_lend(
    struct bindgen_place pointer, const struct bindgen_form *item, size_t count
) {
    void *items = pointer.at && count ? calloc(count, item->size) : NULL;
    bindgen_store(pointer, (uintptr_t)items);
    return bindgen_list(item, items, count);
}

/* An output as it is before the answer's values go in. */
BINDGEN_LOCAL struct bindgen_place bindgen_blank(
    struct bindgen_frame frame, const struct bindgen_slot *slot, const struct bindgen_value *fields
) {
    struct bindgen_place place = bindgen_open(frame, slot);
    if (slot->reach == BINDGEN_LENT) return bindgen_lend(place, slot->form, bindgen_tally(frame, slot, fields).needed);
    if (slot->reach == BINDGEN_MANY && !(slot->use & (BINDGEN_READ | BINDGEN_UNLOGGED))) {
        size_t is_empty_text = slot->use & BINDGEN_TEXT && !bindgen_given(fields, slot);
        if (slot->filled || slot->asked || !(slot->use & BINDGEN_CLEARED))
            place.count = bindgen_least(place.count, bindgen_tally(frame, slot, fields).needed + is_empty_text);
        bindgen_zero(place);
        for (size_t index = 0; slot->unused && index < place.count; index++)
            bindgen_store(bindgen_item(place, index), (unsigned long long)slot->unused);
    } else if (frame.arguments && slot->use & BINDGEN_CLEARED) {
        if (slot->use & BINDGEN_READ) bindgen_clear(place);
        else bindgen_zero(place);
    }
    return place;
}

/* The counts come last: until then they say how much room there is. A call that fails writes only what is given. */
static void bindgen_put_all(struct bindgen_frame frame, const struct bindgen_value *fields, int succeeds) {
    BINDGEN_EACH(slot, frame) {
        const struct bindgen_value *value = bindgen_given(fields, slot);
        if (!(slot->use & BINDGEN_WRITTEN) || slot->use & BINDGEN_COUNT || !(value || succeeds)) continue;
        struct bindgen_place place =
            succeeds || slot->reach == BINDGEN_LENT ? bindgen_blank(frame, slot, fields) : bindgen_open(frame, slot);
        int has_counts = bindgen_is_record(place) && !(slot->use & BINDGEN_UNLOGGED);
        if (value || has_counts) bindgen_put(place, value ? value : bindgen_no_fields, !!(slot->use & BINDGEN_TEXT));
    }
    BINDGEN_EACH(slot, frame) {
        if (!slot->filled) continue;
        const struct bindgen_value *given = bindgen_given(fields, &frame.slots[slot->filled - 1]);
        struct bindgen_tally tally = bindgen_tally(frame, slot, fields);
        struct bindgen_place place = bindgen_open(frame, slot), count = bindgen_neighbour(frame, slot->filled);
        if (!succeeds) {
            if (given) bindgen_store(count, given->number);
        } else if (slot->reach == BINDGEN_SELECTED) {
            size_t items = place.is_list ? tally.needed : 1;
            bindgen_store(count, given ? given->number : items * place.form->size);
        } else {
            bindgen_store(count, slot->reach == BINDGEN_LENT ? tally.needed : bindgen_least(tally.needed, tally.room));
        }
    }
}
