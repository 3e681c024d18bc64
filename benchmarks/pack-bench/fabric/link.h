/* The TCP connection between two hosts' launchers. It carries the ranks' addresses, and then tells
 * each how the other has ended. These fail once --timeout has passed. */
#ifndef BENCH_LINK_H
#define BENCH_LINK_H

#include "settings.h"

/* Listens or connects, and fails unless the other host has the same subcommand and options. Returns
 * the socket, and writes this host's address on it to `node`. */
int open_link(const struct command *command, char *node, size_t room);

void swap_over_link(int link, const void *own, size_t own_bytes, void *other, size_t other_bytes);

void close_link(int link, bool succeeded);

/* Call this only after the other host has closed the link. */
bool other_host_succeeded(int link);

#endif
