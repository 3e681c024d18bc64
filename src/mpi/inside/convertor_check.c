/* Checks Open MPI's convertor before libpack steps in. Open MPI is made to pack and unpack the
 * known type, which needs no communicator, and the convertors that it prepares for that are
 * inspected. */
#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

#include "convertor.h"
#include "known.h"

enum { FIRST_FRAGMENT = 17 };

static struct pkm_known known;
static uint8_t data[PKM_KNOWN_SPAN], stream[PKM_KNOWN_BYTES];

static pthread_t checker;
static uint32_t direction;
static const char *obstacle;

static bool is_open_mpi_code(pkm_advance_function *function)
{
    Dl_info found, wanted;
    return dladdr(function, &found) && dladdr(PKM_REAL(opal_convertor_pack), &wanted) &&
           found.dli_fbase == wanted.dli_fbase;
}

/* It only reads, and less than any release's convertor holds. */
static bool has_known_layout(const struct pkm_convertor *c)
{
    uint32_t known_flags = PKM_CONVERTOR_RECEIVES | PKM_CONVERTOR_SENDS |
                           PKM_CONVERTOR_HOMOGENEOUS | PKM_CONVERTOR_NO_OP |
                           PKM_CONVERTOR_CHECKSUM | PKM_CONVERTOR_ON_GPU | PKM_CONVERTOR_COMPLETED;
    return (c->flags & known_flags) == (direction | PKM_CONVERTOR_HOMOGENEOUS) &&
           c->local_size == PKM_KNOWN_BYTES && c->remote_size == PKM_KNOWN_BYTES &&
           c->type == known.type && c->count == PKM_KNOWN_COUNT && c->base == data &&
           c->position == 0 && is_open_mpi_code(c->advance);
}

static pkm_advance_function *real_advance;
static int advances;

static int32_t count_advance(struct pkm_convertor *c, struct iovec *fragments, uint32_t *count,
                             size_t *bytes)
{
    advances++;
    return real_advance(c, fragments, count, bytes);
}

/* Whether Open MPI's own code answers a fragment of `room` bytes as convertor.c would. */
static bool advances_as_known(struct pkm_convertor *c, size_t room, size_t end)
{
    uint8_t spacious[2 * PKM_KNOWN_BYTES];
    memcpy(spacious, known.stream, sizeof known.stream);
    size_t start = c->position, bytes = room;
    struct iovec fragment = {spacious + start, room};
    uint32_t count = 1;
    int32_t result = (direction == PKM_CONVERTOR_SENDS
                          ? PKM_REAL(opal_convertor_pack)
                          : PKM_REAL(opal_convertor_unpack))(c, &fragment, &count, &bytes);
    bool is_last = end == PKM_KNOWN_BYTES, is_completed = c->flags & PKM_CONVERTOR_COMPLETED;
    return result == is_last && is_completed == is_last && c->position == end && count == 1 &&
           bytes == end - start && fragment.iov_len == bytes &&
           memcmp(spacious, known.stream, sizeof known.stream) == 0;
}

/* Leaves the convertor at its start again. */
static bool has_known_behaviour(struct pkm_convertor *c)
{
    real_advance = c->advance;
    c->advance = count_advance;
    advances = 0;
    bool agrees = advances_as_known(c, FIRST_FRAGMENT, FIRST_FRAGMENT) &&
                  advances_as_known(c, PKM_KNOWN_BYTES, PKM_KNOWN_BYTES) && advances == 2;
    c->advance = real_advance;
    c->flags &= ~(uint32_t)PKM_CONVERTOR_COMPLETED;
    return PKM_REAL(opal_convertor_set_position_nocheck)(c, &(size_t){0}) == 0 &&
           c->position == 0 && agrees;
}

static void inspect(struct pkm_convertor *c)
{
    if (pthread_equal(pthread_self(), checker))
        obstacle = !has_known_layout(c) ? "its convertor is not laid out as in a release build of "
                                          "Open MPI 4.1 or 5.0"
                   : !has_known_behaviour(c)
                       ? "its convertor does not behave as that of Open MPI 4.1 or 5.0"
                       : NULL;
}

static const char *check_direction(uint32_t flag)
{
    direction = flag;
    obstacle = "its calls to the convertor cannot be intercepted";
    pkm_convertor_inspector = inspect;
    int result = flag == PKM_CONVERTOR_SENDS
                     ? PKM_REAL(ompi_datatype_sndrcv)(data, PKM_KNOWN_COUNT, known.type, stream,
                                                      PKM_KNOWN_BYTES, mpi()->packed)
                     : PKM_REAL(ompi_datatype_sndrcv)(stream, PKM_KNOWN_BYTES, mpi()->packed, data,
                                                      PKM_KNOWN_COUNT, known.type);
    pkm_convertor_inspector = NULL;
    bool is_right = result == MPI_SUCCESS && memcmp(data, known.data, sizeof data) == 0 &&
                    memcmp(stream, known.stream, sizeof stream) == 0;
    return obstacle || is_right ? obstacle : "it moves a known type otherwise than libpack does";
}

/* The hooks pass their arguments on as they are, which is right for any release so far. */
static const char *check(void)
{
    if (!pkm_next_symbol("ompi_datatype_sndrcv") || !pkm_next_symbol("opal_convertor_pack") ||
        !pkm_next_symbol("opal_convertor_unpack") ||
        !pkm_next_symbol("opal_convertor_set_position_nocheck"))
        return "it does not export its convertor";
    checker = pthread_self();
    memcpy(data, known.data, sizeof data);
    const char *found = check_direction(PKM_CONVERTOR_SENDS);
    memset(data, 0, sizeof data);
    found = found ? found : check_direction(PKM_CONVERTOR_RECEIVES);

    /* A later release may have changed what no check of one small type can show. */
    return found || mpi()->release == 4 || mpi()->release == 5
               ? found
               : "libpack knows only the convertors of Open MPI 4 and 5";
}

/* That is a question about MPICH. */
bool pkm_may_receive_by_ucx(MPI_Comm comm, int sender)
{
    return true;
}

const char *pkm_step_inside(bool is_world_idle)
{
    const char *found = pkm_open_known(&known) ? check() : "libpack cannot read its types";
    pkm_close_known(&known);
    pkm_is_inside = !found;
    return found;
}
