/* Every communicator has three ranks, and this process is the last. */
enum { RANKS = 3, RANK = 2 };

static int answer_ncclCommCount(ncclComm_t comm, int *count) {
    PUT(count, RANKS);
    return ncclSuccess;
}

static int answer_ncclCommUserRank(ncclComm_t comm, int *rank) {
    PUT(rank, RANK);
    return ncclSuccess;
}

static int answer_ncclCommGetAsyncError(ncclComm_t comm, ncclResult_t *error) {
    PUT(error, ncclSuccess);
    return ncclSuccess;
}

static inline size_t end_of(const size_t *starts, const size_t *lengths) {
    size_t end = 0;
    for (int rank = 0; rank < RANKS; rank++)
        if (lengths[rank] && starts[rank] + lengths[rank] > end) end = starts[rank] + lengths[rank];
    return end;
}
