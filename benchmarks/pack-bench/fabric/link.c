#include "link.h"

#include <errno.h>
#include <inttypes.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { SUCCESS = '+', RETRY_MICROSECONDS = 50000 };

/* The time limits hold for accept() and connect() too. */
static int make_socket(const struct addrinfo *address)
{
    struct timeval limit = {settings.timeout, 0};
    int link = socket(address->ai_family, SOCK_STREAM, 0);
    if (link < 0 || setsockopt(link, SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit) ||
        setsockopt(link, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit) ||
        setsockopt(link, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)))
        fail("cannot make a socket: %m");
    return link;
}

static int await_host(const struct addrinfo *address)
{
    int listener = make_socket(address);
    if (bind(listener, address->ai_addr, address->ai_addrlen) || listen(listener, 1))
        fail("cannot listen on %s, port %" PRId64 ": %m", settings.listen, settings.port);
    int link = accept(listener, NULL, NULL);
    if (link < 0)
        fail("no host has connected to %s, port %" PRId64 ", in %" PRId64 " s", settings.listen,
             settings.port, settings.timeout);
    close(listener);
    return link;
}

/* The other host may not be listening yet. */
static int call_host(const struct addrinfo *addresses)
{
    int error = 0;
    for (double deadline = now() + (double)settings.timeout; now() < deadline;
         usleep(RETRY_MICROSECONDS)) {
        for (const struct addrinfo *address = addresses; address; address = address->ai_next) {
            int link = make_socket(address);
            if (connect(link, address->ai_addr, address->ai_addrlen) == 0)
                return link;
            error = errno == EINPROGRESS ? ETIMEDOUT : errno;
            close(link);
        }
    }
    fail("cannot reach %s, port %" PRId64 ": %s", settings.host, settings.port, strerror(error));
}

/* FNV-1a. */
static uint64_t hash_on(uint64_t hash, const void *data, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        hash = (hash ^ ((const unsigned char *)data)[i]) * 0x100000001B3;
    return hash;
}

/* A hash of the options, which two hosts compare to be sure that they will run the same steps. */
static uint64_t digest_of(const struct command *command)
{
    size_t first = offsetof(struct settings, ranks);
    uint64_t hash = hash_on(0xCBF29CE484222325, (char *)&settings + first, sizeof settings - first);
    char *layout = text_of(settings.layout ? settings.layout : PK_EMPTY);
    const char *const texts[] = {command->name, settings.provider, layout};
    for (int i = 0; i < LENGTH(texts); i++)
        hash = hash_on(hash, texts[i], strlen(texts[i]));
    free(layout);
    return hash_on(hash, &timer_options, sizeof timer_options);
}

int open_link(const struct command *command, char *node, size_t room)
{
    const char *host = settings.listen ? settings.listen : settings.host;
    char port[8];
    struct addrinfo *addresses;
    snprintf(port, sizeof port, "%d", (int)settings.port);
    int error = getaddrinfo(host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &addresses);
    if (error)
        fail("%s: %s", host, gai_strerror(error));
    int link = settings.listen ? await_host(addresses) : call_host(addresses);
    freeaddrinfo(addresses);

    uint64_t digest = digest_of(command), other;
    swap_over_link(link, &digest, sizeof digest, &other, sizeof other);
    if (other != digest)
        fail("the other host has another subcommand or other options; give both the same");

    struct sockaddr_storage own;
    socklen_t length = sizeof own;
    if (getsockname(link, (struct sockaddr *)&own, &length) ||
        getnameinfo((struct sockaddr *)&own, length, node, (socklen_t)room, NULL, 0,
                    NI_NUMERICHOST))
        fail("cannot tell this host's address");
    return link;
}

/* Both hosts send first. That cannot deadlock, as the socket's buffer holds all the addresses. */
void swap_over_link(int link, const void *own, size_t own_bytes, void *other, size_t other_bytes)
{
    errno = 0;
    if (send(link, own, own_bytes, MSG_NOSIGNAL) != (ssize_t)own_bytes ||
        recv(link, other, other_bytes, MSG_WAITALL) != (ssize_t)other_bytes)
        fail("the other host has %s",
             errno == EAGAIN ? "not answered in time" : "closed the connection");
}

void close_link(int link, bool succeeded)
{
    if (succeeded)
        send(link, &(char){SUCCESS}, 1, MSG_NOSIGNAL);
    close(link);
}

bool other_host_succeeded(int link)
{
    char rest[2];
    return recv(link, rest, sizeof rest, MSG_DONTWAIT) == 1 && rest[0] == SUCCESS;
}
