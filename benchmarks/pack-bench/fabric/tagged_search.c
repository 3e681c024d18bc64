/* tagged-search: rank 0 looks for messages before it receives them. Every step is checked. */
#include "commands.h"
#include "network.h"

enum { TAG = 1, NEXT_TAG, CLAIMED_TAG };

static void step(const struct buffer *buffer, const char *name, bool passed)
{
    if (!passed)
        fail("the step \"%s\" has failed", name);
    put_count(buffer->pattern.bytes);
    put_text(name);
    put_text("passed");
    end_row();
}

static bool misses(int64_t tag)
{
    int found = pk_fabric_peek(fabric, 1, tag, NULL, NULL);
    check(found);
    return !found;
}

/* The message may still be on its way. */
static bool finds(int64_t tag, pk_fabric_envelope *envelope, pk_fabric_request **claim)
{
    int found = 0;
    for (double deadline = now() + (double)settings.timeout; !found && now() < deadline;)
        check(found = pk_fabric_peek(fabric, PK_FABRIC_ANY, tag, envelope, claim));
    return found && envelope->source == 1 && envelope->tag == tag;
}

static void search(const struct buffer *buffer)
{
    const struct pattern *p = &buffer->pattern;
    pk_fabric_envelope envelope;
    step(buffer, "peek T misses", misses(TAG));
    pk_fabric_request *request = start_receive(fabric, buffer, 1, NEXT_TAG, chosen_method());
    step(buffer, "post T+1", true);
    barrier();
    finish(request);
    verify(buffer, NEXT_TAG, "the message T+1");
    step(buffer, "T+1 completes", true);

    step(buffer, "peek T hits", finds(TAG, &envelope, NULL));
    finish(start_receive(fabric, buffer, 1, TAG, chosen_method()));
    verify(buffer, TAG, "the message T");
    step(buffer, "receive T", true);

    step(buffer, "claim T+2",
         finds(CLAIMED_TAG, &envelope, &request) && envelope.bytes == p->bytes);
    step(buffer, "peek T+2 misses", misses(CLAIMED_TAG));
    check(pk_fabric_accept(request, buffer->base, p->count, p->type, chosen_method()));
    finish(request);
    verify(buffer, CLAIMED_TAG, "the claimed message");
    step(buffer, "receive T+2", true);
}

static void send_all(struct pattern pattern)
{
    struct buffer buffers[CLAIMED_TAG];
    pk_fabric_request *requests[CLAIMED_TAG];
    barrier();
    for (int i = 0; i < CLAIMED_TAG; i++) {
        buffers[i] = make_buffer(pattern);
        fill(&buffers[i], TAG + (uint64_t)i);
        requests[i] = start_send(fabric, &buffers[i], 0, TAG + i, chosen_method());
    }
    finish_all(requests, CLAIMED_TAG);
    for (int i = 0; i < CLAIMED_TAG; i++)
        free_buffer(&buffers[i]);
}

void run_tagged_search(void)
{
    pk_type *type = layout_or(EVERY_OTHER_DOUBLE);
    report_table("Tagged search", false, COLUMNS("Size", "Step", "Result"));
    for (struct sweep sweep = {0}; next_pattern(&sweep, type);) {
        if (world.rank == 1) {
            send_all(sweep.pattern);
            continue;
        }
        struct buffer buffer = make_buffer(sweep.pattern);
        search(&buffer);
        free_buffer(&buffer);
    }
}
