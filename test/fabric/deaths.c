/* With no timeout, a wait outlasts a slow peer and ends on a dead one. The peer is a process. */
#include <glob.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fabric/state.h"
#include "ranks.h"

enum { BYTES = 1 << 20, GIVE_UP_SECONDS = 60 };

struct pair {
    pk_fabric *fabric;
    pk_fabric_segment *segment;
    pid_t child; /* 0 in the child, which is rank 1 */
    int link;
};

static struct pair start_pair(void)
{
    int links[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, links), 0);
    struct pair pair = {.child = fork()};
    int rank = pair.child == 0;
    pair.link = links[rank];
    close(links[!rank]);
    alarm(GIVE_UP_SECONDS);
    signal(SIGALRM, SIG_DFL);

    pk_fabric_options options = test_options();
    pk_fabric_address all[2];
    options.timeout_seconds = 0;
    FABRIC_OK(pk_fabric_open(&options, &all[rank], &pair.fabric));
    REQUIRE(write(pair.link, &all[rank], sizeof *all) == sizeof *all &&
                read(pair.link, &all[!rank], sizeof *all) == sizeof *all,
            "no address came");
    FABRIC_OK(pk_fabric_join(pair.fabric, rank, 2, all));
    FABRIC_OK(pk_fabric_allocate(pair.fabric, 2 * (int64_t)BYTES, &pair.segment));
    return pair;
}

/* The child stops outside the provider, whose locks it would otherwise take with it. */
static void stop_child(const struct pair *pair)
{
    char byte = 0;
    if (pair->child == 0) {
        while (recv(pair->link, &byte, 1, MSG_DONTWAIT) < 0)
            FABRIC_OK(pk_fabric_progress(pair->fabric));
        raise(SIGSTOP);
        return;
    }
    ck_assert_int_eq(write(pair->link, &byte, 1), 1);
    ck_assert_int_eq(waitpid(pair->child, NULL, WUNTRACED), pair->child);
}

static void end_pair(const struct pair *pair)
{
    char pattern[40];
    glob_t files;
    FABRIC_OK(pk_fabric_close(pair->fabric));
    snprintf(pattern, sizeof pattern, "/dev/shm/%d:%d:*", pair->child, getuid());
    if (glob(pattern, 0, NULL, &files) == 0) {
        for (size_t i = 0; i < files.gl_pathc; i++)
            unlink(files.gl_pathv[i]);
        globfree(&files);
    }
    waitpid(pair->child, NULL, 0);
}

enum wait { RECEIVE, RECEIVE_FROM_ANY, SEND, BARRIER, PUT, NOTICE, WAITS };

static pk_status wait_for_peer(const struct pair *pair, enum wait wait)
{
    pk_fabric *f = pair->fabric;
    pk_fabric_request *request = NULL;
    char *memory = pk_fabric_segment_memory(pair->segment);
    pk_fabric_target target = {pair->segment, 1, 0, BYTES, type_of("resized(byte,0,2)")};
    pk_status status = wait == BARRIER  ? pk_fabric_barrier(f)
                       : wait == NOTICE ? pk_fabric_await(f, 0, &(uint32_t){0})
                       : wait == PUT ? pk_fabric_put(memory, BYTES, PK_BYTE, &target, 0, &request)
                       : wait == SEND
                           ? pk_fabric_send(f, memory, BYTES, PK_BYTE, 1, 0, 0, &request)
                           : pk_fabric_receive(f, memory, BYTES, PK_BYTE,
                                               wait == RECEIVE ? 1 : PK_FABRIC_ANY, 0, 0, &request);
    return status == PK_OK ? finish(request) : status;
}

/* Nobody reaps the child meanwhile. A provider may fail a send before libpack looks. */
START_TEST(a_killed_peer_ends_every_wait)
{
    struct pair pair = start_pair();
    stop_child(&pair);
    kill(pair.child, SIGKILL);
    pk_status status = wait_for_peer(&pair, (enum wait)_i);
    if (status != PK_ERR_FABRIC)
        FABRIC_ERROR(status, PK_ERR_TIMEOUT, "rank 1 is gone");
    end_pair(&pair);
}
END_TEST

static pid_t stopped_child;

static void resume_child(int signal_number)
{
    (void)signal_number;
    kill(stopped_child, SIGCONT);
}

/* As between hosts, the peer's process cannot be seen in round 1. It is stopped for several checks,
 * and then comes to the barrier; later it is killed. */
START_TEST(a_slow_peer_is_waited_for)
{
    struct pair pair = start_pair();
    ck_assert(isinf(pair.fabric->timeout));
    bool is_remote = _i && !is_on_shm();
    if (is_remote)
        pair.fabric->identity.process_space = 0;
    stop_child(&pair);
    if (pair.child) {
        stopped_child = pair.child;
        sigaction(SIGALRM,
                  &(struct sigaction){.sa_handler = resume_child, .sa_flags = (int)SA_RESETHAND},
                  NULL);
        alarm(2);
    }
    FABRIC_OK(pk_fabric_barrier(pair.fabric));
    alarm(GIVE_UP_SECONDS);
    stop_child(&pair);
    kill(pair.child, SIGKILL);
    FABRIC_ERROR(wait_for_peer(&pair, RECEIVE), PK_ERR_TIMEOUT,
                 is_remote ? "takes no connection" : "is gone");
    end_pair(&pair);
}
END_TEST

/* As on a network card, there is neither a process to see nor a port to reach. */
START_TEST(a_probe_that_fails_is_evidence)
{
    if (strcmp(test_options().provider, "sockets") != 0)
        SKIP("only sockets fails a send to a dead peer");
    struct pair pair = start_pair();
    stop_child(&pair);
    kill(pair.child, SIGKILL);
    pair.fabric->peers[1].liveness.identity = (struct pkf_identity){0};
    FABRIC_ERROR(wait_for_peer(&pair, RECEIVE), PK_ERR_TIMEOUT, "the provider cannot reach it");
    end_pair(&pair);
}
END_TEST

SUITE("deaths", {a_killed_peer_ends_every_wait, WAITS}, {a_slow_peer_is_waited_for, 2},
      {a_probe_that_fails_is_evidence})
