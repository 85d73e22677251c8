/* Finding a call's values from its description. model/traffic/forms.py of bindgen explains the records. */

#define BINDGEN_LOCAL static __attribute__((unused))

enum bindgen_kind {
    BINDGEN_SIGNED, BINDGEN_UNSIGNED, BINDGEN_CHAR, BINDGEN_BOOL, BINDGEN_REAL,
    BINDGEN_ADDRESS, BINDGEN_STRING, BINDGEN_ARRAY, BINDGEN_RECORD
};
enum bindgen_reach { BINDGEN_INLINE, BINDGEN_ONE, BINDGEN_MANY, BINDGEN_LENT, BINDGEN_SELECTED };

struct bindgen_member {
    const char *name;
    unsigned long long value;
    const struct bindgen_form *selects;
};

/* A parameter or a field. Its neighbours are counted from 1, and 0 is none. */
struct bindgen_slot {
    const char *name;
    const struct bindgen_form *form;
    unsigned use;
    enum bindgen_reach reach;
    size_t bit, bits;
    /* The room is the counter's value, or what `asked` told, or 1; times `times`, divided by `per`. */
    size_t counter, times, per;
    const char *asked;
    size_t filled, selector;
    const struct bindgen_form *const *accepts;
    long long unused;
};

struct bindgen_form {
    enum bindgen_kind kind;
    size_t size;
    size_t count; /* of its items, slots or members */
    const struct bindgen_form *item;
    const struct bindgen_slot *slots;
    const struct bindgen_member *members;
    unsigned long long version;
};

struct bindgen_call {
    const char *symbol, *name;
    const struct bindgen_form *result;
    struct bindgen_slot status; /* it has no form if the result is no status */
    int counting_succeeds, tells_size;
    size_t count;
    const struct bindgen_slot *slots;
};

/* The arguments of a call, or the fields of a struct. */
struct bindgen_frame {
    const struct bindgen_slot *slots;
    size_t count;
    void **arguments;
    unsigned char *base;
};

/* One value, or a list of them. `at` is null if there is none that can be reached. */
struct bindgen_place {
    const struct bindgen_form *form; /* of a list, that of its items */
    unsigned char *at;
    int is_list;
    size_t count, bit, bits;
};

#define BINDGEN_EACH(slot, frame) \
    for (const struct bindgen_slot *slot = (frame).slots; slot && slot < (frame).slots + (frame).count; slot++)

static const struct bindgen_form bindgen_any_address = {.kind = BINDGEN_ADDRESS, .size = sizeof(void *)};

/* A child that is forked while another thread holds the lock must not inherit it held. */
static pthread_mutex_t bindgen_mutex = PTHREAD_MUTEX_INITIALIZER;
static void bindgen_lock(void) { pthread_mutex_lock(&bindgen_mutex); }
static void bindgen_unlock(void) { pthread_mutex_unlock(&bindgen_mutex); }
__attribute__((constructor)) static void bindgen_guard_forks(void) {
    pthread_atfork(bindgen_lock, bindgen_unlock, bindgen_unlock);
}

BINDGEN_LOCAL struct bindgen_place bindgen_list(const struct bindgen_form *item, void *at, size_t count) {
    return (struct bindgen_place){.form = item, .at = at, .is_list = 1, .count = at ? count : 0};
}

BINDGEN_LOCAL struct bindgen_place bindgen_place(const struct bindgen_form *form, void *at) {
    if (form->kind == BINDGEN_ARRAY) return bindgen_list(form->item, at, form->count);
    return (struct bindgen_place){.form = form, .at = at};
}

BINDGEN_LOCAL struct bindgen_place bindgen_item(struct bindgen_place list, size_t index) {
    return bindgen_place(list.form, list.at + index * list.form->size);
}

BINDGEN_LOCAL int bindgen_is_record(struct bindgen_place place) {
    return place.at && !place.is_list && place.form->kind == BINDGEN_RECORD;
}

BINDGEN_LOCAL struct bindgen_frame bindgen_fields(struct bindgen_place record) {
    return (struct bindgen_frame){.slots = record.form->slots, .count = record.form->count, .base = record.at};
}

BINDGEN_LOCAL struct bindgen_frame bindgen_parameters(const struct bindgen_call *call, void **arguments) {
    return (struct bindgen_frame){.slots = call->slots, .count = call->count, .arguments = arguments};
}

/* An integer or an address, extended to 64 bits. Every target is little-endian. */
BINDGEN_LOCAL unsigned long long bindgen_load(struct bindgen_place place) {
    size_t width = place.bits ? place.bits : 8 * place.form->size;
    unsigned long long number = 0;
    if (!place.at || place.is_list || width > 64) return 0;
    if (!place.bits) memcpy(&number, place.at, place.form->size);
    for (size_t index = 0; index < place.bits; index++)
        number |= (unsigned long long)(place.at[(place.bit + index) / 8] >> (place.bit + index) % 8 & 1) << index;
    if (place.form->kind == BINDGEN_SIGNED && width < 64 && number >> (width - 1)) number |= ~0ULL << width;
    return number;
}

BINDGEN_LOCAL void bindgen_store(struct bindgen_place place, unsigned long long number) {
    if (!place.at || place.is_list || place.form->size > sizeof number) return;
    if (!place.bits) memcpy(place.at, &number, place.form->size);
    for (size_t index = 0; index < place.bits; index++) {
        unsigned char *byte = &place.at[(place.bit + index) / 8], mask = (unsigned char)(1 << (place.bit + index) % 8);
        *byte = (unsigned char)(number >> index & 1 ? *byte | mask : *byte & ~mask);
    }
}

BINDGEN_LOCAL double bindgen_load_real(struct bindgen_place place) {
    union { float single; double twice; long double extended; } real;
    memcpy(&real, place.at, place.form->size);
    if (place.form->size == sizeof(float)) return real.single;
    return place.form->size == sizeof(double) ? real.twice : (double)real.extended;
}

/* What a slot holds itself, which may be a pointer. */
BINDGEN_LOCAL struct bindgen_place bindgen_held(struct bindgen_frame frame, const struct bindgen_slot *slot) {
    void *at = frame.arguments ? frame.arguments[slot - frame.slots] : frame.base + slot->bit / 8;
    struct bindgen_place place = bindgen_place(slot->reach == BINDGEN_INLINE ? slot->form : &bindgen_any_address, at);
    place.bit = slot->bit % 8;
    place.bits = slot->bits;
    return place;
}

BINDGEN_LOCAL void *bindgen_pointer(struct bindgen_place place) { return (void *)(uintptr_t)bindgen_load(place); }

static struct bindgen_place bindgen_open(struct bindgen_frame frame, const struct bindgen_slot *slot);

BINDGEN_LOCAL struct bindgen_place bindgen_neighbour(struct bindgen_frame frame, size_t number) {
    return bindgen_open(frame, &frame.slots[number - 1]);
}

BINDGEN_LOCAL size_t bindgen_count_in(struct bindgen_frame frame, size_t neighbour) {
    long long count = (long long)bindgen_load(bindgen_neighbour(frame, neighbour));
    return count < 0 ? 0 : (size_t)count;
}

/* What each function that tells a size said last, for each first argument. Use them under the lock. */
static struct bindgen_told {
    struct bindgen_told *next;
    const char *symbol;
    unsigned long long subject;
    size_t size; /* SIZE_MAX if it has not */
} *bindgen_sizes;

BINDGEN_LOCAL struct bindgen_told *bindgen_told(const char *symbol, struct bindgen_frame frame) {
    unsigned long long subject = frame.slots->use & BINDGEN_KEY ? bindgen_load(bindgen_held(frame, frame.slots)) : 0;
    struct bindgen_told *told = bindgen_sizes;
    while (told && (told->subject != subject || strcmp(told->symbol, symbol))) told = told->next;
    if (!told && (told = malloc(sizeof *told))) {
        *told = (struct bindgen_told){bindgen_sizes, symbol, subject, SIZE_MAX};
        bindgen_sizes = told;
    }
    return told;
}

BINDGEN_LOCAL void bindgen_note_size(const struct bindgen_call *call, struct bindgen_frame frame) {
    struct bindgen_told *told = call->tells_size ? bindgen_told(call->symbol, frame) : NULL;
    if (told) told->size = bindgen_count_in(frame, frame.count);
}

BINDGEN_LOCAL size_t bindgen_room(struct bindgen_frame frame, const struct bindgen_slot *slot) {
    size_t number = slot->counter ? bindgen_count_in(frame, slot->counter) : 1;
    if (slot->asked) {
        const struct bindgen_told *told = bindgen_told(slot->asked, frame);
        number = told ? told->size : 0;
        if (number == SIZE_MAX) number = slot->use & BINDGEN_READ ? 0 : BINDGEN_UNTOLD_ROOM;
    }
    return number * slot->times / slot->per;
}

BINDGEN_LOCAL int bindgen_has_version(const struct bindgen_form *form, void *at) {
    struct bindgen_frame frame = bindgen_fields(bindgen_place(form, at));
    BINDGEN_EACH(slot, frame)
        if (slot->use & BINDGEN_VERSION) return bindgen_load(bindgen_held(frame, slot)) == form->version;
    return 0;
}

/* A struct with a version word that no known struct has may be of any size, and so is out of reach. */
BINDGEN_LOCAL struct bindgen_place bindgen_one(const struct bindgen_slot *slot, void *at) {
    if (!at || !slot->form->version || !(slot->use & BINDGEN_READ) || bindgen_has_version(slot->form, at))
        return bindgen_place(slot->form, at);
    for (const struct bindgen_form *const *other = slot->accepts; other && *other; other++)
        if (bindgen_has_version(*other, at)) return bindgen_place(*other, at);
    return bindgen_place(slot->form, NULL);
}

BINDGEN_LOCAL const struct bindgen_member *bindgen_member(struct bindgen_place place) {
    for (size_t index = 0; place.form->members && index < place.form->count; index++)
        if (place.form->members[index].value == bindgen_load(place)) return &place.form->members[index];
    return NULL;
}

/* It is out of reach if its type is not known, or if the caller's size is too small for that. */
BINDGEN_LOCAL struct bindgen_place bindgen_selected(
    struct bindgen_frame frame, const struct bindgen_slot *slot, void *at
) {
    const struct bindgen_member *member = bindgen_member(bindgen_neighbour(frame, slot->selector));
    const struct bindgen_form *form = member ? member->selects : NULL;
    size_t bytes = slot->counter ? bindgen_room(frame, slot) : 0;
    if (!form) return bindgen_place(slot->form, NULL);
    if (form->kind == BINDGEN_ARRAY && !form->count) return bindgen_list(form->item, at, bytes / form->item->size);
    return bindgen_place(form, slot->counter && bytes < form->size ? NULL : at);
}

/* What a slot stands for. A list has as many items as there is room for. */
static struct bindgen_place bindgen_open(struct bindgen_frame frame, const struct bindgen_slot *slot) {
    struct bindgen_place held = bindgen_held(frame, slot);
    switch (slot->reach) {
    case BINDGEN_ONE:
        return bindgen_one(slot, bindgen_pointer(held));
    case BINDGEN_MANY:
        return bindgen_list(slot->form, bindgen_pointer(held), bindgen_room(frame, slot));
    case BINDGEN_LENT:
        return bindgen_place(&bindgen_any_address, bindgen_pointer(held));
    case BINDGEN_SELECTED:
        return bindgen_selected(frame, slot, bindgen_pointer(held));
    default:
        return held;
    }
}

BINDGEN_LOCAL int bindgen_has_wrong_version(struct bindgen_frame frame) {
    BINDGEN_EACH(slot, frame) {
        int is_versioned = slot->reach == BINDGEN_ONE && slot->form->version;
        if (is_versioned && bindgen_pointer(bindgen_held(frame, slot)) && !bindgen_open(frame, slot).at) return 1;
    }
    return 0;
}

BINDGEN_LOCAL struct bindgen_place bindgen_status(const struct bindgen_call *call, void *result) {
    if (!call->status.form) return bindgen_place(&bindgen_any_address, NULL);
    return bindgen_place(call->status.form, (unsigned char *)result + call->status.bit / 8);
}

/* Zero, but for its status. */
BINDGEN_LOCAL void bindgen_return(const struct bindgen_call *call, void *result, unsigned long long status) {
    if (call->result) memset(result, 0, call->result->size);
    if (call->result && call->result->kind == BINDGEN_STRING) *(const char **)result = "";
    bindgen_store(bindgen_status(call, result), status);
}
