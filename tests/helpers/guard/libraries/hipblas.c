/* The pointer mode of every handle, and the sizes that hipblas.yaml counts with. */
STATE(pointer_mode, HIPBLAS_POINTER_MODE_HOST);

static int answer_hipblasGetPointerMode(hipblasHandle_t handle, hipblasPointerMode_t *mode) {
    PUT(mode, (hipblasPointerMode_t)pointer_mode);
    return HIPBLAS_STATUS_SUCCESS;
}

#define VECTOR(count, increment) (1 + ((count) - 1) * (increment))
#define MATRIX(rows, columns, ld) ((ld) * ((columns) - 1) + (rows))
#define IF_PLAIN(op, plain, transposed) ((op) == HIPBLAS_OP_N ? (plain) : (transposed))
#define OPERAND(op, rows, columns, ld) IF_PLAIN(op, MATRIX(rows, columns, ld), MATRIX(columns, rows, ld))
#define SIDE(side, left, right) ((side) == HIPBLAS_SIDE_LEFT ? (left) : (right))
#define SQUARE(order, ld) MATRIX(order, order, ld)
#define LATER(count, stride) (((count) - 1) * (stride))
#define LEAST(a, b) ((a) < (b) ? (a) : (b))
#define MOST(a, b) ((a) < (b) ? (b) : (a))
#define BYTES(type) ((type) == (size_t)HIPBLAS_R_32F ? 4 : (type) == (size_t)HIPBLAS_R_64F ? 8 : 2)
#if hipblasVersionMajor < 2
#define SCALE_BYTES(type) BYTES(type)
#else
#define SCALE_BYTES(type) ((type) == HIPBLAS_COMPUTE_64F ? 8 : (type) == HIPBLAS_COMPUTE_16F ? 2 : 4)
#endif
