/* Chooses the answer to a call, and replies with it. */

/* The entries that answer one function: a slice of `bindgen_order`. */
struct bindgen_script {
    unsigned first, count;
    int is_disjoint, looks_up;
    unsigned latest;
};

/* For each entry: the index of its current reply, and how often that reply has been given. */
static struct {
    unsigned reply;
    unsigned long long times;
} bindgen_progress[sizeof bindgen_entries / sizeof *bindgen_entries];

/* A function that the library's look-up function returns for `version` and later. */
struct bindgen_offer {
    const char *name;
    int version, is_per_thread;
    void (*function)(void);
};
static const struct bindgen_offer *bindgen_offers(void);

/* Returns the index of the first entry that matches the call, or -1. If at most one entry can match, the search
 * starts at the previous match. */
BINDGEN_LOCAL long bindgen_choose(struct bindgen_script *script, struct bindgen_frame frame) {
    for (unsigned step = 0; step < script->count; step++) {
        unsigned at = script->is_disjoint ? (script->latest + step) % script->count : step;
        unsigned index = bindgen_order[script->first + at];
        const struct bindgen_entry *entry = &bindgen_entries[index];
        if (entry->applies && bindgen_progress[index].reply < entry->replies &&
            bindgen_all_fit(frame, &bindgen_values[entry->when])) {
            script->latest = at;
            return index;
        }
    }
    return -1;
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

/* Counts one use of a reply, and moves the entry on to its next reply after the last use. */
BINDGEN_LOCAL void bindgen_use_up(long index, const struct bindgen_reply *reply) {
    if (++bindgen_progress[index].times != reply->times) return;
    bindgen_progress[index].reply++;
    bindgen_progress[index].times = 0;
}

/* Returns the entry's current reply. A reply recorded from a call whose buffer was too small is skipped if this
 * call's buffer is large enough, unless it is the last reply. */
BINDGEN_LOCAL const struct bindgen_reply *bindgen_next_reply(long index, struct bindgen_frame frame) {
    const struct bindgen_entry *entry = &bindgen_entries[index];
    for (;; bindgen_progress[index].reply++, bindgen_progress[index].times = 0) {
        const struct bindgen_reply *reply = &bindgen_replies[entry->first_reply + bindgen_progress[index].reply];
        if (!reply->only_counts || bindgen_progress[index].reply + 1 == entry->replies) return reply;
        if (bindgen_measure(frame, &bindgen_values[reply->gives], 0) != BINDGEN_HAS_CAPACITY) return reply;
    }
}

/* Writes an entry's reply to the call's outputs and result. A call that is refused, or that only learns the length
 * of a list, does not consume the reply that holds the list. */
BINDGEN_LOCAL void bindgen_reply(
    const struct bindgen_call *call, long index, struct bindgen_frame frame, void *result
) {
    const struct bindgen_reply *reply = bindgen_next_reply(index, frame);
    const struct bindgen_value *gives = &bindgen_values[reply->gives];
    unsigned long long status = reply->only_counts && gives->count ? 0 : reply->status;
    if (!status && gives->count && bindgen_lacks_outputs(frame)) {
        bindgen_return(call, result, BINDGEN_INVALID_ARGUMENT);
        return;
    }
    enum bindgen_verdict verdict =
        status ? BINDGEN_HAS_CAPACITY : bindgen_measure(frame, gives, call->counting_succeeds);
    if (verdict == BINDGEN_HAS_CAPACITY) {
        bindgen_return(call, result, status);
        bindgen_put_all(frame, gives, !status);
        if (reply->returns && call->result)
            bindgen_put(bindgen_place(call->result, result), &bindgen_values[reply->returns], 0);
        if (!status) bindgen_note_size(call, frame);
    } else {
        status = reply->only_counts ? reply->status : verdict == BINDGEN_LACKS_CAPACITY ? BINDGEN_TOO_SMALL : 0;
        bindgen_return(call, result, status);
        bindgen_put_counts(frame, gives, !status);
    }
    if (verdict == BINDGEN_HAS_CAPACITY || reply->only_counts) bindgen_use_up(index, reply);
}

BINDGEN_LOCAL int bindgen_has_per_thread_variant(const char *name) {
    for (const struct bindgen_offer *offer = bindgen_offers(); offer->name; offer++)
        if (offer->is_per_thread && !strcmp(offer->name, name)) return 1;
    return 0;
}

/* Implements the library's look-up function: gives the newest version of a function that is not newer than the
 * version requested. Returns the status. */
BINDGEN_LOCAL unsigned long long bindgen_look_up(struct bindgen_frame frame) {
    enum { FOUND, UNKNOWN, TOO_NEW } outcome = UNKNOWN;
    const char *name = bindgen_pointer(bindgen_held(frame, &frame.descriptors[0]));
    void (**function)(void) = bindgen_pointer(bindgen_held(frame, &frame.descriptors[1]));
    long long version = (long long)bindgen_load(bindgen_held(frame, &frame.descriptors[2]));
    int is_per_thread = !!(bindgen_load(bindgen_held(frame, &frame.descriptors[3])) & BINDGEN_PER_THREAD_FLAG);
    const struct bindgen_offer *best = NULL;
    if (!name || !function || (BINDGEN_NEWEST_VERSION && version > BINDGEN_NEWEST_VERSION))
        return BINDGEN_INVALID_ARGUMENT;
    is_per_thread = is_per_thread && bindgen_has_per_thread_variant(name);
    for (const struct bindgen_offer *offer = bindgen_offers(); offer->name; offer++) {
        if (strcmp(offer->name, name) || offer->is_per_thread != is_per_thread) continue;
        if (offer->version > version) outcome = TOO_NEW;
        else if (!best || offer->version > best->version) best = offer;
    }
    *function = best ? best->function : NULL;
    if (frame.count < 5) return best ? 0 : BINDGEN_NOT_FOUND;
    bindgen_store(bindgen_neighbour(frame, 5), best ? FOUND : outcome);
    return 0;
}

/* With BINDGEN_FAKE_VERBOSE set, reports a call that has no answer by printing the start of the missing entry. */
BINDGEN_LOCAL void bindgen_report_unanswered(const struct bindgen_call *call, struct bindgen_frame frame) {
    const char *verbose = getenv("BINDGEN_FAKE_VERBOSE");
    struct bindgen_writer writer;
    if (!verbose || !*verbose || !strcmp(verbose, "0")) return;
    bindgen_start_entry(&writer, call, frame);
    fprintf(stderr, "fake " BINDGEN_LIBRARY ": no answer for %.*s}\n", (int)writer.text.size, writer.text.data);
    bindgen_free_text(&writer.text);
}

/* Answers one call. Every exported function of the fake calls this. */
BINDGEN_LOCAL void bindgen_answer(
    const struct bindgen_call *call, struct bindgen_script *script, void **arguments, void *result
) {
    struct bindgen_frame frame = bindgen_parameters(call, arguments);
    long index;
    bindgen_lock();
    if (script->count && bindgen_has_wrong_version(frame)) {
        bindgen_return(call, result, BINDGEN_WRONG_VERSION);
    } else if ((index = bindgen_choose(script, frame)) >= 0) {
        bindgen_reply(call, index, frame, result);
    } else if (script->looks_up) {
        bindgen_return(call, result, bindgen_look_up(frame));
    } else {
        bindgen_report_unanswered(call, frame);
        bindgen_return(call, result, BINDGEN_NOT_SUPPORTED);
    }
    bindgen_unlock();
}
