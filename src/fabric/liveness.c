#include "liveness.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <rdma/fi_cm.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "message.h"

enum {
    MOST_ASKED = 16,      /* ranks of one wait that get a lifeline or a probe */
    CHECKS_PER_PROBE = 8, /* a peer that computes must keep each probe until it polls */

    /* A host that is cut off shows after 40 s. */
    KEEPALIVE_SECONDS = 10,
    KEEPALIVE_PROBES = 3,
};

/* ---- A process on this host ---- */

static bool read_line(const char *path, char *line, int room)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    bool has_line = fgets(line, room, file);
    fclose(file);
    return has_line;
}

struct process {
    int pid, threads;
    char state;
    uint64_t start;
};

/* proc(5) has the fields. The second is the program's name, which may hold any character. */
static bool read_process(const char *path, struct process *process)
{
    char line[1024];
    const char *rest = read_line(path, line, sizeof line) ? strrchr(line, ')') : NULL;
    return rest && sscanf(line, "%d", &process->pid) == 1 &&
           sscanf(rest,
                  ") %c %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %d %*s "
                  "%" SCNu64,
                  &process->state, &process->threads, &process->start) == 3;
}

/* Equal for two processes only if they read ids and start times alike; 0 if that is unknown. */
static uint64_t process_space(void)
{
    const uint64_t prime = 0x100000001B3;
    char boot[64];
    struct stat ids, times = {0};
    if (!read_line("/proc/sys/kernel/random/boot_id", boot, sizeof boot) ||
        stat("/proc/self/ns/pid", &ids) != 0)
        return 0;
    stat("/proc/self/ns/time", &times); /* older kernels have only one clock */
    uint64_t hash = ids.st_ino * prime ^ times.st_ino;
    for (const char *c = boot; *c; c++)
        hash = (hash ^ (unsigned char)*c) * prime;
    return hash | 1;
}

/* One that nobody has reaped has ended too, and a later start means that its id was reused. */
static bool has_ended(const struct pkf_identity *identity)
{
    if (kill(identity->pid, 0) != 0 && errno == ESRCH)
        return true;
    char path[32];
    struct process process;
    snprintf(path, sizeof path, "/proc/%d/stat", identity->pid);
    return read_process(path, &process) &&
           (process.start != identity->start || (process.state == 'Z' && process.threads <= 1));
}

bool pkf_is_process_here(const pk_fabric *fabric, const struct pkf_identity *identity)
{
    return identity->process_space && identity->pid > 0 &&
           identity->process_space == fabric->identity.process_space;
}

void pkf_identify(pk_fabric *fabric)
{
    struct pkf_identity *own = &fabric->identity;
    struct process self;
    if (read_process("/proc/self/stat", &self) && self.pid == getpid())
        *own = (struct pkf_identity){process_space(), self.start, self.pid};
    struct fid *endpoint = &fabric->endpoint.transmit->fid;
    if (!pkf_listens_on_tcp(fabric->traits.name) || endpoint->fclass != FI_CLASS_EP ||
        fi_getname(endpoint, &own->listener, &(size_t){sizeof own->listener}) != 0)
        own->listener.any.sa_family = AF_UNSPEC;
}

/* ---- A lifeline is an idle connection to the port on which the peer's provider listens. The
 * peer's kernel keeps it up, whatever the peer is doing. ---- */

static int open_lifeline(struct pkf_liveness *peer)
{
    const struct sockaddr *address = &peer->identity.listener.any;
    int line = socket(address->sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (line < 0)
        return 0;
    peer->lifeline = line;
    peer->line_state = PKF_CONNECTING;
    setsockopt(line, SOL_SOCKET, SO_KEEPALIVE, &(int){1}, sizeof(int));
    setsockopt(line, IPPROTO_TCP, TCP_KEEPIDLE, &(int){KEEPALIVE_SECONDS}, sizeof(int));
    setsockopt(line, IPPROTO_TCP, TCP_KEEPINTVL, &(int){KEEPALIVE_SECONDS}, sizeof(int));
    setsockopt(line, IPPROTO_TCP, TCP_KEEPCNT, &(int){KEEPALIVE_PROBES}, sizeof(int));
    return connect(line, address, sizeof peer->identity.listener) == 0 || errno == EINPROGRESS
               ? 0
               : errno;
}

static void close_lifeline(struct pkf_liveness *peer)
{
    if (peer->line_state != PKF_NO_LINE)
        close(peer->lifeline);
    peer->line_state = PKF_NO_LINE;
}

/* A line that is merely dropped, or never accepted, proves nothing. The next check opens another.
 */
static bool has_lost_lifeline(struct pkf_liveness *peer)
{
    int error = peer->line_state == PKF_NO_LINE ? open_lifeline(peer) : 0;
    struct pollfd events = {peer->lifeline, POLLOUT | POLLRDHUP};
    if (peer->line_state == PKF_NO_LINE || (!error && poll(&events, 1, 0) <= 0))
        return false;
    if (events.revents == POLLOUT) {
        peer->line_state = PKF_CONNECTED;
        return false;
    }
    if (!error)
        getsockopt(peer->lifeline, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error});
    bool was_connected = peer->line_state == PKF_CONNECTED;
    close_lifeline(peer);
    return error == ECONNREFUSED || error == EHOSTUNREACH || (error == ETIMEDOUT && was_connected);
}

void pkf_drop_lifeline(pk_fabric *fabric, int rank)
{
    close_lifeline(&fabric->peers[rank].liveness);
}

void pkf_close_lifelines(pk_fabric *fabric)
{
    for (int rank = 0; fabric->peers && rank < fabric->endpoint.ranks; rank++)
        close_lifeline(&fabric->peers[rank].liveness);
}

/* ---- A greeting carries this rank's identity. It is also the probe on a network card, whose
 * provider fails a send that it cannot deliver. ---- */

static pk_status greeted(pk_fabric *fabric, struct pkf_operation *operation,
                         const struct fi_cq_err_entry *entry)
{
    struct pkf_liveness *peer = &fabric->peers[operation->rank].liveness;
    peer->is_being_greeted = false;
    if (entry->err)
        peer->fate = "the provider cannot reach it";
    return PK_OK;
}

static pk_status send_greeting(pk_fabric *fabric, int rank)
{
    struct pkf_liveness *peer = &fabric->peers[rank].liveness;
    struct pkf_operation *operation;
    PKF_TRY(pkf_new_control(fabric, rank, (struct pkf_control){PKF_GREETING}, &operation));
    operation->message.identity = fabric->identity;
    pkf_lengthen_control(operation, sizeof fabric->identity);
    operation->completed = greeted;
    peer->knows_us = peer->is_being_greeted = true;
    return pkf_post(fabric, operation);
}

pk_status pkf_greet(pk_fabric *fabric, int rank)
{
    return fabric->peers[rank].liveness.knows_us || rank == fabric->endpoint.rank
               ? PK_OK
               : pkf_break(fabric, send_greeting(fabric, rank));
}

pk_status pkf_handle_greeting(pk_fabric *fabric, int rank, const struct pkf_identity *identity)
{
    fabric->peers[rank].liveness.identity = *identity;
    return pkf_greet(fabric, rank);
}

/* ---- All of it together ---- */

static void check_rank(pk_fabric *fabric, int rank, bool may_ask)
{
    struct pkf_liveness *peer = &fabric->peers[rank].liveness;
    const struct pkf_identity *identity = &peer->identity;
    bool listens = identity->listener.any.sa_family != AF_UNSPEC;
    if (pkf_is_process_here(fabric, identity))
        peer->fate = has_ended(identity) ? "its process has ended" : NULL;
    else if (may_ask && listens && has_lost_lifeline(peer))
        peer->fate = "its address takes no connection";
    else if (may_ask && !listens && !peer->is_being_greeted && !fabric->is_closing &&
             peer->checks++ % CHECKS_PER_PROBE == 0)
        pkf_break(fabric, send_greeting(fabric, rank));
}

int pkf_find_lost_rank(pk_fabric *fabric, struct pkf_ranks ranks)
{
    for (int i = 0; i < ranks.count - ranks.optional; i++) {
        int rank = (ranks.first + i) % fabric->endpoint.ranks;
        if (rank != fabric->endpoint.rank && !fabric->peers[rank].liveness.fate)
            check_rank(fabric, rank, i < MOST_ASKED);
        if (fabric->peers[rank].liveness.fate)
            return rank;
    }
    return -1;
}
