/* A type carries the number of its translation as an attribute, so a handle that the MPI reuses
 * starts without one. The attribute has no delete callback, for the reason in layouts.h, and so the
 * number may outlive the translation. */
#include "shared.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

struct shared {
    uintptr_t number;
    int64_t holders;
    struct pkm_member member;
};

struct pkm_holds {
    struct shared *shared;
    struct pkm_holds *next;
};

static int key = MPI_KEYVAL_INVALID;

/* It is never held in a call to the MPI. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *tree;
static uintptr_t last_number;

static int by_number(const void *one, const void *other)
{
    uintptr_t a = ((const struct shared *)one)->number, b = ((const struct shared *)other)->number;
    return (a > b) - (a < b);
}

/* Under the lock. */
static bool hold(struct shared *shared, struct pkm_holds **holds)
{
    struct pkm_holds *added = malloc(sizeof *added);
    if (added) {
        *added = (struct pkm_holds){shared, *holds};
        *holds = added;
        shared->holders++;
    }
    return added;
}

const struct pkm_member *pkm_find_member(MPI_Datatype type, struct pkm_holds **holds)
{
    void *number;
    int is_found = 0;
    if (key != MPI_KEYVAL_INVALID)
        mpi()->Type_get_attr(type, key, (void *)&number, &is_found);
    if (!is_found)
        return NULL;
    pthread_mutex_lock(&lock);
    struct shared **found = tfind(&(struct shared){(uintptr_t)number}, &tree, by_number);
    const struct pkm_member *member = found && hold(*found, holds) ? &(*found)->member : NULL;
    pthread_mutex_unlock(&lock);
    return member;
}

void pkm_share_member(MPI_Datatype type, struct pkm_member member, struct pkm_holds **holds)
{
    struct shared *shared = key == MPI_KEYVAL_INVALID ? NULL : malloc(sizeof *shared);
    if (!shared)
        return;
    pthread_mutex_lock(&lock);
    *shared = (struct shared){++last_number, .member = member};
    bool is_held = hold(shared, holds), is_findable = is_held && tsearch(shared, &tree, by_number);
    pthread_mutex_unlock(&lock);
    if (is_findable)
        mpi()->Type_set_attr(type, key, (void *)shared->number);
    if (is_held)
        pk_type_ref(member.type);
    else
        free(shared);
}

void pkm_release_members(struct pkm_holds *holds)
{
    for (struct pkm_holds *next; holds; holds = next) {
        struct shared *shared = holds->shared;
        pthread_mutex_lock(&lock);
        bool is_last = --shared->holders == 0;
        if (is_last)
            tdelete(shared, &tree, by_number);
        pthread_mutex_unlock(&lock);
        if (is_last) {
            pk_type_unref(shared->member.type);
            free(shared);
        }
        next = holds->next;
        free(holds);
    }
}

/* Open MPI's own is a symbol, and this library is linked to no MPI. */
#ifdef OPEN_MPI
static int delete_nothing(MPI_Datatype type, int unused_key, void *value, void *state)
{
    return MPI_SUCCESS;
}
#else
#define delete_nothing MPI_TYPE_NULL_DELETE_FN
#endif

void pkm_open_members(void)
{
    mpi()->Type_create_keyval(pkm_copy_nothing, delete_nothing, &key, NULL);
}

void pkm_close_members(void)
{
    if (key != MPI_KEYVAL_INVALID)
        mpi()->Type_free_keyval(&key);
}
