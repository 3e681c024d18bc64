#include "loans.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "liveness.h"

/* A file's pages take memory only once they are used. */
enum { BUFFERS = 64, SEALS = F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL };

_Static_assert(sizeof((struct pkf_loan *)NULL)->buffers == PKF_PIPELINE_DEPTH,
               "one for each chunk in flight");

/* The seals show that it is such a file, and keep it from shrinking under the mapping. */
static void map_file(struct pkf_mapping *mapping, int file)
{
    struct stat status;
    int seals = fcntl(file, F_GET_SEALS);
    if (seals < 0 || (seals & SEALS) != SEALS || fstat(file, &status) != 0)
        return;
    void *memory = mmap(NULL, (size_t)status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    mapping->memory = memory == MAP_FAILED ? NULL : memory;
    mapping->inode = (uint32_t)status.st_ino;
    mapping->buffer_bytes = status.st_size / BUFFERS;
}

/* ---- The receiver ---- */

static void make_file(pk_fabric *fabric)
{
    struct pkf_lender *lender = &fabric->lender;
    lender->mapping.was_tried = true;
    lender->file = memfd_create("libpack", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (lender->file < 0)
        return;
    if (ftruncate(lender->file, BUFFERS * fabric->chunk_bytes) == 0 &&
        fcntl(lender->file, F_ADD_SEALS, SEALS) == 0)
        map_file(&lender->mapping, lender->file);
    if (lender->mapping.memory)
        lender->free_buffers = UINT64_MAX;
    else
        close(lender->file);
}

void *pkf_lend_buffer(pk_fabric *fabric, struct pkf_loan *loan, int64_t chunk)
{
    struct pkf_lender *lender = &fabric->lender;
    if (!lender->mapping.was_tried)
        make_file(fabric);
    if (!lender->free_buffers)
        return NULL;
    int number = __builtin_ctzll(lender->free_buffers);
    lender->free_buffers &= lender->free_buffers - 1;
    loan->file = lender->file;
    loan->inode = lender->mapping.inode;
    loan->buffers[chunk % PKF_PIPELINE_DEPTH] = (uint8_t)(number + 1);
    return lender->mapping.memory + number * fabric->chunk_bytes;
}

void pkf_take_buffer_back(pk_fabric *fabric, const void *memory)
{
    fabric->lender.free_buffers |=
        (uint64_t)1 << ((const char *)memory - fabric->lender.mapping.memory) / fabric->chunk_bytes;
}

/* ---- The sender ---- */

static void map_peers_file(const pk_fabric *fabric, struct pkf_peer *peer, int its_file)
{
    const struct pkf_identity *identity = &peer->liveness.identity;
    peer->borrowed.was_tried = true;
    if (!pkf_is_process_here(fabric, identity))
        return;
    char path[48];
    snprintf(path, sizeof path, "/proc/%d/fd/%d", identity->pid, its_file);
    int file = open(path, O_RDWR | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    if (file < 0)
        return;
    map_file(&peer->borrowed, file);
    close(file);
}

void *pkf_borrow_buffer(pk_fabric *fabric, int rank, const struct pkf_loan *loan, int64_t chunk,
                        int64_t bytes)
{
    struct pkf_peer *peer = &fabric->peers[rank];
    int number = loan->buffers[chunk % PKF_PIPELINE_DEPTH] - 1;
    if (number < 0 || number >= BUFFERS)
        return NULL;
    if (!peer->borrowed.was_tried)
        map_peers_file(fabric, peer, loan->file);
    const struct pkf_mapping *mapping = &peer->borrowed;
    return mapping->memory && mapping->inode == loan->inode && bytes <= mapping->buffer_bytes
               ? mapping->memory + number * mapping->buffer_bytes
               : NULL;
}

static void unmap(const struct pkf_mapping *mapping)
{
    if (mapping->memory)
        munmap(mapping->memory, (size_t)(BUFFERS * mapping->buffer_bytes));
}

void pkf_unmap_loans(pk_fabric *fabric)
{
    for (int rank = 0; fabric->peers && rank < fabric->endpoint.ranks; rank++)
        unmap(&fabric->peers[rank].borrowed);
    unmap(&fabric->lender.mapping);
    if (fabric->lender.mapping.memory)
        close(fabric->lender.file);
}
