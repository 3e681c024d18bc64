/* Choosing one of a program's subcommands, and running it. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "buffer.h"

alias_list osu = {"m message-size", "i iterations", "x warmup",
                  "M memory-limit", "c validate",   "u validations",
                  "T layout",       "z tails",      NULL};
alias_list osu_version = {"v version", NULL};

const struct command *find_command(int argc, char **argv)
{
    const char *name = argc > 1 ? argv[1] : "";
    for (int i = 0; i < program.count; i++)
        if (strcmp(name, program.commands[i].name) == 0)
            return &program.commands[i];
    if (strcmp(name, "--version") == 0)
        print_version();

    bool asks = strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0;
    if (argc > 1 && !asks)
        errx(USAGE_ERROR, "\"%s\" is no subcommand; --help lists them", name);
    FILE *out = asks ? stdout : stderr;
    fprintf(out, "Usage: %s\n\n", program.usage);
    for (int i = 0; i < program.count; i++)
        fprintf(out, "  %-14s %s\n", program.commands[i].name, program.commands[i].summary);
    fprintf(out, "\n%s\nSUBCOMMAND --help lists the options.\n", program.advice);
    exit(asks ? EXIT_SUCCESS : USAGE_ERROR);
}

void run_command(const struct command *command)
{
    report_begin(command->name, command->summary);
    if (world.transport) {
        report_note("Provider", "%s", world.transport);
        report_note("Ranks", "%d", world.ranks);
    }
    report_note("Memory", "%s", settings.on_device ? "device" : "host");
    report_note("Kernels", "%s", pk_isa());
    if (!settings.on_device || !report_skipped(open_device()))
        command->run();
    barrier();
    report_end();
}
