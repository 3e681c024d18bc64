/* pack-info: reports on this machine, or on a layout. */
#include <err.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "common/arguments.h"
#include "common/output.h"
#include "machine.h"
#include "report.h"
#include "svg.h"

static const char usage[] =
    "Usage: pack-info [OPTION]... [LAYOUT | @FILE]\n"
    "Shows a layout, such as 'vector(1024,3,4,float)': its size and bounds, its plan and kernels,\n"
    "its runs, and a map of its bytes. With none, shows what libpack finds on this machine.\n"
    "\n"
    "  --count N     of copies of the layout; may end in K, M or G [1]\n"
    "  --svg FILE    draw the map there, with the order of packing; - writes only that\n"
    "  --json        write the same facts for a script\n"
    "  --version     of libpack\n"
    "  -h, --help    this\n";

struct request {
    const char *count, *svg;
    bool as_json;
};

static struct request parse_options(int argc, char **argv)
{
    static const struct option options[] = {
        {"count", required_argument, NULL, 'c'}, {"svg", required_argument, NULL, 's'},
        {"json", no_argument, NULL, 'j'},        {"version", no_argument, NULL, 'v'},
        {"help", no_argument, NULL, 'h'},        {0}};
    struct request request = {0};
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        request.count = option == 'c' ? optarg : request.count;
        request.svg = option == 's' ? optarg : request.svg;
        request.as_json |= option == 'j';
        if (option == 'v')
            print_version();
        if (option == 'h')
            exit(fputs(usage, stdout) < 0);
        if (option == '?')
            errx(USAGE_ERROR, "--help lists the options");
    }
    if (argc - optind > 1)
        errx(USAGE_ERROR, "there is more than one layout; put one that has spaces in quotes");
    if (optind == argc && (request.count || request.svg))
        errx(USAGE_ERROR, "--%s needs a layout", request.svg ? "svg" : "count");
    return request;
}

static void show_layout(const char *text, struct request request)
{
    int64_t count = request.count ? number_in("count", request.count, 0, INT64_MAX) : 1;
    static struct analysis analysis;
    analyze(&analysis, read_layout(text), count);
    bool draws_instead = request.svg && strcmp(request.svg, "-") == 0;
    if (request.svg)
        save_svg(&analysis, request.svg);
    if (!draws_instead)
        (request.as_json ? print_as_json : print_as_text)(&analysis);
}

int main(int argc, char **argv)
{
    struct request request = parse_options(argc, argv);
    if (!pk_isa())
        errx(USAGE_ERROR, "%s", pk_last_error());
    if (optind < argc)
        show_layout(argv[optind], request);
    else
        print_machine(request.as_json);
    if (fflush(stdout) != 0 || ferror(stdout))
        err(EXIT_FAILURE, "cannot write the report");
    return EXIT_SUCCESS;
}
