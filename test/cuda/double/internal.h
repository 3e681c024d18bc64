/* What the parts of the double share. One lock guards it all, and is held while work runs. */
#ifndef DOUBLE_INTERNAL_H
#define DOUBLE_INTERNAL_H

#include <stddef.h>

#include "double.h"

enum { DEVICES = 2 };

struct CUctx_st {
    int device, references;
    unsigned long long id; /* 0 while it is not active */
    CUresult sticky_error;
    bool has_peer_access;
    CUstream streams, legacy;
};

/* The context of a handle, with its id, which shows whether it has been reset since. */
struct owner {
    CUcontext context;
    unsigned long long id;
};

extern struct double_counts counts;
extern struct double_settings settings;

__attribute__((noreturn, format(printf, 1, 2))) void misuse(const char *format, ...);
void *allocate(size_t bytes);

/* ---- Calls ---- */

enum needs { NEEDS_NOTHING, NEEDS_INIT, NEEDS_CONTEXT, CANNOT_FAIL };

CUresult begin_call(const char *function, enum needs needs);
void end_call(const CUresult *began);

#define TRY(call)                                                                                  \
    do {                                                                                           \
        CUresult tried = (call);                                                                   \
        if (tried != CUDA_SUCCESS)                                                                 \
            return tried;                                                                          \
    } while (0)

/* Holds the lock until the function returns. */
#define CALL(needs)                                                                                \
    __attribute__((cleanup(end_call))) const CUresult began = begin_call(__func__, needs);         \
    TRY(began)

void call_back(CUhostFn function, void *argument);

CUcontext current_context(void);
struct owner current_owner(void);

/* Ends the program if that context has been reset. */
CUcontext context_of(struct owner owner);

/* ---- Memory ---- */

/* The host address of bytes that a context's kernel accesses; NULL if it may not access them. */
void *kernel_view(CUcontext context, uint64_t address, size_t bytes);
void free_memory_of(CUcontext context);

/* ---- Work ---- */

struct work {
    CUresult (*run)(const struct work *work, CUcontext context); /* CUDA_ERROR_NOT_READY to stall */
    void (*dispose)(struct work *work);
    struct work *next;
    _Alignas(16) char arguments[];
};

#define ARGUMENTS(T, work) ((T *)(work)->arguments)

struct work *make_work(CUresult (*run)(const struct work *, CUcontext), const void *arguments,
                       size_t bytes);
void free_work(struct work *work);

struct CUstream_st {
    struct owner owner;
    unsigned long long id;
    bool blocking;
    struct work *oldest, *newest;
    int64_t queued, done;
    CUgraph capture;
    CUstream next;
};

/* Replaces NULL and CU_STREAM_LEGACY by the current context's legacy stream. */
CUresult find_stream(CUstream *stream);

/* These take ownership of the work. The stream must be in the current context. */
CUresult submit(CUstream stream, struct work *work);
CUresult submit_and_wait(CUstream stream, struct work *work);
CUresult finish_stream(CUstream stream);
CUresult finish_context(CUcontext context);

/* ---- Captures ---- */

void capture_work(CUgraph graph, struct work *work);
CUresult invalidate_capture(CUgraph graph);
CUresult check_capture_is_valid(CUgraph graph);

/* For the legacy stream: the graph that is capturing a blocking one. Otherwise NULL. */
CUgraph implicit_capture(CUstream stream);

/* For a call that is unsafe while any stream is being captured. */
CUresult check_captures(void);

#endif
