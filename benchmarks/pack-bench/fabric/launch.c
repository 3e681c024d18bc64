/* The ranks are forked before any call to libfabric or CUDA, and swap addresses on a shared page.
 * The launcher ends them all if one fails, and removes their files. */
#include <err.h>
#include <glob.h>
#include <netdb.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "commands.h"
#include "link.h"
#include "network.h"

struct address_table {
    atomic_int posted; /* how many are filled in */
    pk_fabric_address addresses[MAX_RANKS];
};

static struct {
    int first, count; /* this host's ranks */
    pid_t pids[MAX_RANKS];
    int link;
    struct address_table *table;
} host = {.link = -1};

/* ---- A rank ---- */

/* Two spinning ranks on one core would take milliseconds for each message. */
static void pin(int number)
{
    cpu_set_t allowed, own;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0 || CPU_COUNT(&allowed) < host.count)
        return;
    CPU_ZERO(&own);
    for (size_t cpu = 0; number >= 0; cpu++)
        if (CPU_ISSET(cpu, &allowed) && number-- == 0)
            CPU_SET(cpu, &own);
    sched_setaffinity(0, sizeof own, &own);
}

static void await_addresses(int count)
{
    for (double deadline = now() + (double)settings.timeout; host.table->posted < count;
         usleep(200))
        if (now() > deadline)
            fail("the other ranks have not started in time");
}

static void join_world(void)
{
    pk_fabric_address *addresses = host.table->addresses;
    open_fabric(&addresses[world.rank]);
    host.table->posted++;
    if (host.link >= 0 && world.rank == host.first) {
        int others = world.ranks - host.count;
        await_addresses(host.count);
        swap_over_link(host.link, addresses + host.first, (size_t)host.count * sizeof *addresses,
                       addresses + (host.first > 0 ? 0 : host.count),
                       (size_t)others * sizeof *addresses);
        host.table->posted += others;
    }
    if (host.link >= 0)
        close(host.link);
    await_addresses(world.ranks);
    check(pk_fabric_join(fabric, world.rank, world.ranks, addresses));
    use_fabric();
}

/* SIGINT stays blocked, since the launcher handles Ctrl-C. If the launcher is killed, the rank gets
 * SIGTERM, on which the shm provider removes its file. */
__attribute__((noreturn)) static void run_rank(const struct command *command, int number,
                                               pid_t launcher)
{
    sigset_t term;
    sigemptyset(&term);
    sigaddset(&term, SIGTERM);
    sigprocmask(SIG_UNBLOCK, &term, NULL);
    if (prctl(PR_SET_PDEATHSIG, SIGTERM) != 0 || getppid() != launcher)
        _exit(EXIT_FAILURE);

    world = (struct world){host.first + number, (int)settings.ranks};
    if (host.link < 0 || host.count > 1)
        pin(number);
    join_world();
    run_command(command);
    check(pk_fabric_close(fabric));
    exit(EXIT_SUCCESS);
}

/* ---- The launcher ---- */

/* The shm provider names its files by process id. Call this before the rank is reaped, while no
 * other process can have its id. */
static void remove_files_of(pid_t pid)
{
    char pattern[40];
    glob_t found;
    snprintf(pattern, sizeof pattern, "/dev/shm/%d:%d:*", pid, getuid());
    if (glob(pattern, 0, NULL, &found) != 0)
        return;
    for (size_t i = 0; i < found.gl_pathc; i++)
        unlink(found.gl_pathv[i]);
    globfree(&found);
}

/* Returns false if the rank is still running. */
static bool reap(int number, int flags, siginfo_t *end)
{
    pid_t pid = host.pids[number];
    *end = (siginfo_t){0};
    if (pid <= 0 || waitid(P_PID, (id_t)pid, end, WEXITED | WNOWAIT | flags) != 0 ||
        end->si_pid == 0)
        return false;
    remove_files_of(pid);
    waitpid(pid, NULL, 0);
    host.pids[number] = 0;
    return true;
}

/* Only a signal needs a message here: a rank that fails prints its own. */
static int reap_exited(int *running)
{
    int status = EXIT_SUCCESS;
    siginfo_t end;
    for (int i = 0; i < host.count; i++) {
        if (!reap(i, WNOHANG, &end))
            continue;
        --*running;
        if (end.si_code != CLD_EXITED && end.si_status != SIGPIPE)
            warnx("rank %d was killed by signal %d (%s)", host.first + i, end.si_status,
                  strsignal(end.si_status));
        if (end.si_code != CLD_EXITED || end.si_status != EXIT_SUCCESS)
            status = EXIT_FAILURE;
    }
    return status;
}

static int watch(int signals)
{
    struct pollfd events[] = {{signals, POLLIN}, {host.link, POLLRDHUP}};
    int status = EXIT_SUCCESS;
    for (int running = host.count; running > 0 && status == EXIT_SUCCESS;) {
        struct signalfd_siginfo signal = {.ssi_signo = SIGCHLD};
        if (poll(events, LENGTH(events), -1) > 0 && events[0].revents &&
            read(signals, &signal, sizeof signal) < 0)
            return EXIT_FAILURE;
        if (signal.ssi_signo != SIGCHLD) {
            warnx("stopped by signal %u (%s)", signal.ssi_signo, strsignal((int)signal.ssi_signo));
            return 128 + (int)signal.ssi_signo;
        }
        status = reap_exited(&running);
        if (status == EXIT_SUCCESS && events[1].revents && !other_host_succeeded(host.link)) {
            warnx("the other host has failed, or the connection to it is lost");
            return EXIT_FAILURE;
        }
        events[1].fd = events[1].revents ? -1 : events[1].fd;
    }
    return status;
}

static int start_ranks(const struct command *command)
{
    sigset_t signals;
    sigemptyset(&signals);
    const int watched[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    for (int i = 0; i < LENGTH(watched); i++)
        sigaddset(&signals, watched[i]);
    struct sigaction on_hangup;
    if (sigaction(SIGHUP, NULL, &on_hangup) == 0 && on_hangup.sa_handler == SIG_IGN)
        sigdelset(&signals, SIGHUP); /* under nohup */
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &signals, NULL);

    pid_t launcher = getpid();
    for (int i = 0; i < host.count; i++) {
        host.pids[i] = fork();
        if (host.pids[i] == 0)
            run_rank(command, i, launcher);
        if (host.pids[i] < 0) {
            warn("cannot start rank %d", host.first + i);
            return EXIT_FAILURE;
        }
    }
    int events = signalfd(-1, &signals, 0);
    if (events < 0)
        warn("cannot watch the ranks");
    return events < 0 ? EXIT_FAILURE : watch(events);
}

const char launch_advice[] =
    "With no HOST and no --listen, it starts all its ranks here, on loopback.";

int count_started_ranks(void)
{
    return 0;
}

int launch(const struct command *command)
{
    if (command->max_ranks == 0) {
        run_command(command);
        return EXIT_SUCCESS;
    }
    static char node[NI_MAXHOST];
    int ranks = (int)settings.ranks, lower = ranks - ranks / 2;
    use_settings(settings.listen || settings.host ? "tcp" : "shm");
    host.first = settings.host ? lower : 0;
    host.count = settings.listen ? lower : ranks - host.first;
    if (settings.listen || settings.host) {
        host.link = open_link(command, node, sizeof node);
        fabric_options.node = node;
    }
    host.table =
        mmap(NULL, sizeof *host.table, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (host.table == MAP_FAILED)
        fail("out of memory");
    if (command->before_ranks)
        command->before_ranks();

    int status = start_ranks(command);
    for (int i = 0; i < host.count; i++)
        if (host.pids[i] > 0)
            kill(host.pids[i], SIGKILL);
    for (int i = 0; i < host.count; i++)
        reap(i, 0, &(siginfo_t){0});
    if (host.link >= 0)
        close_link(host.link, status == EXIT_SUCCESS);
    if (settings.host && status == EXIT_SUCCESS)
        warnx("done; the results are on %s", settings.host);
    return status;
}
