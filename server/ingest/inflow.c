#include "ingest/inflow.h"

#include <inttypes.h>

#define MAX_WARNINGS 100
#define MAX_MARKS 10000

void ledger_warn(Ledger *ledger, const char *sentence, bool is_failure)
{
	if (is_failure && !ledger->first_failure)
		ledger->first_failure = g_strdup(sentence);
	if (!ledger->first_failure && !ledger->first_remark)
		ledger->first_remark = g_strdup(sentence);
	if (ledger->warning_count++ < MAX_WARNINGS)
		store_writer_add_warning(ledger->writer, sentence);
}

static void add_total(Ledger *ledger, const char *before, uint64_t count, const char *after)
{
	g_autofree char *sentence = g_strdup_printf("%s%" PRIu64 "%s", before, count, after);
	if (count > 0)
		store_writer_add_warning(ledger->writer, sentence);
}

#define REMEDY "; record with larger buffers or fewer events to lose none"

void ledger_close(Ledger *ledger)
{
	add_total(ledger, "", ledger->warning_count - MIN(ledger->warning_count, MAX_WARNINGS),
	          " more warnings about the trace's files are not listed");
	add_total(ledger, "the tracer lost ", ledger->lost_events, " events" REMEDY);
	add_total(ledger, "", ledger->lost_packets, " packets are missing from the streams");
	add_total(ledger, "the tracer lost an unknown number of events in ", ledger->uncounted_losses,
	          " places" REMEDY);
}

static void add_mark(Ledger *ledger, Loss loss)
{
	if (ledger->mark_count++ < MAX_MARKS)
		store_writer_add_loss(ledger->writer, loss);
}

static void forget_runner(Ledger *ledger, const Inflow *inflow)
{
	if (inflow->carries_switches)
		attribution_forget_cpu(ledger->attribution, inflow->cpu);
}

static void loss_clear(void *loss)
{
	g_free((char *)((Loss *)loss)->cause);
}

/* Takes the sentence. */
static void add_damage(Ledger *ledger, Inflow *inflow, LossKind kind, char *sentence)
{
	ledger_warn(ledger, sentence, kind == LOSS_DAMAGE);
	if (kind == LOSS_DAMAGE)
		forget_runner(ledger, inflow);
	Loss loss = { .stream = inflow->index,
		      .cpu = inflow->cpu,
		      .begin_ns = inflow->last_ns,
		      .kind = kind,
		      .cause = sentence };
	if (inflow->damage->len < MAX_MARKS)
		g_array_append_val(inflow->damage, loss);
	else
		g_free(sentence);
}

static void mark_damage(Ledger *ledger, Inflow *inflow)
{
	for (unsigned i = 0; i < inflow->damage->len; i++) {
		Loss loss = g_array_index(inflow->damage, Loss, i);
		loss.end_ns = inflow->state == INFLOW_ENDED ? TIME_NONE : inflow->next_ns;
		if (loss.kind == LOSS_TIME)
			loss.begin_ns = loss.end_ns = MAX(loss.begin_ns, loss.end_ns);
		add_mark(ledger, loss);
	}
	g_array_set_size(inflow->damage, 0);
}

static void fail(Ledger *ledger, Inflow *inflow, const char *phrase)
{
	add_damage(ledger, inflow, LOSS_DAMAGE,
	           g_strdup_printf("the stream %s cannot be read past its first %" PRIu64
	                           " events (%s); if it was cut short, copy it again",
	                           inflow->name, inflow->event_count, phrase));
}

static bool fetch_batch(Ledger *ledger, Inflow *inflow)
{
	g_autoptr(GError) error = NULL;
	g_bytes_unref(inflow->batch);
	inflow->batch = inflow->reader->next_batch(inflow->reader, inflow->source, &error);
	if (inflow->batch)
		inflow->unread = cursor_of_bytes(inflow->batch);
	else if (!g_error_matches(error, TD_ERROR, TD_ERROR_SYSTEM))
		fail(ledger, inflow, error->message);
	else if (!ledger->interruption)
		ledger->interruption = g_steal_pointer(&error);
	return inflow->batch != NULL;
}

GArray *inflow_classes_new(void)
{
	return g_array_new(false, true, sizeof(InflowClass));
}

Inflow *inflow_new(Ledger *ledger, Reader *reader, uint32_t source, GArray *classes)
{
	Inflow *inflow = g_new(Inflow, 1);
	*inflow = (Inflow){ .next_ns = TIME_NONE,
		            .first_ns = TIME_NONE,
		            .last_ns = TIME_NONE,
		            .classes = g_array_ref(classes),
		            .cpu = ID_NONE,
		            .reader = reader,
		            .source = source,
		            .name = g_strdup_printf("number %u", source + 1),
		            .damage = g_array_new(false, false, sizeof(Loss)) };
	g_array_set_clear_func(inflow->damage, loss_clear);
	inflow->state = fetch_batch(ledger, inflow) ? INFLOW_WAITS : INFLOW_ENDED;
	Cursor *unread = &inflow->unread;
	if (unread->at < unread->end && *unread->at == BATCH_STREAM) {
		unpack_count(unread);
		g_free(inflow->name);
		inflow->name = unpack_text(unread);
		inflow->environment =
		        store_writer_environment(ledger->writer, unpack_bytes(unread, unpack_count(unread)));
	}
	return inflow;
}

void inflow_free(Inflow *inflow)
{
	g_array_unref(inflow->classes);
	g_free(inflow->name);
	g_bytes_unref(inflow->batch);
	g_free(inflow->new_class);
	g_free(inflow->file);
	g_array_unref(inflow->damage);
	g_free(inflow->first_clamped);
	g_free(inflow);
}

static void read_loss(Ledger *ledger, Inflow *inflow)
{
	Loss loss = { .stream = inflow->index, .cpu = inflow->cpu };
	loss.events = unpack_count(&inflow->unread);
	loss.packets = unpack_count(&inflow->unread);
	loss.begin_ns = inflow_shifted(inflow, (int64_t)unpack_integer(&inflow->unread));
	loss.end_ns = inflow_shifted(inflow, (int64_t)unpack_integer(&inflow->unread));
	store_writer_add_loss(ledger->writer, loss);
	ledger->lost_events += loss.events;
	ledger->lost_packets += loss.packets;
	ledger->uncounted_losses += !loss.events && !loss.packets;
	forget_runner(ledger, inflow);
}

static char *place_of(const Inflow *inflow)
{
	return inflow->file ? g_strdup_printf("%s at byte %" PRIu64, inflow->file, inflow->offset)
	                    : g_strdup(inflow->name);
}

static void read_damage(Ledger *ledger, Inflow *inflow)
{
	LossKind kind = unpack_count(&inflow->unread);
	g_autofree char *phrase = unpack_text(&inflow->unread), *place = place_of(inflow);
	add_damage(ledger, inflow, kind, g_strdup_printf("in %s: %s", place, phrase));
}

static void read_record(Ledger *ledger, Inflow *inflow, BatchKind kind)
{
	Cursor *unread = &inflow->unread;
	if (kind == BATCH_CLASS) {
		g_free(inflow->new_class);
		inflow->new_class = unpack_text(unread);
	} else if (kind == BATCH_CPU) {
		inflow->cpu = store_cpu_number((int64_t)unpack_integer(unread));
		inflow->runner = NULL;
	} else if (kind == BATCH_LOSS) {
		read_loss(ledger, inflow);
	} else if (kind == BATCH_PROGRESS) {
		ledger->bytes_read += unpack_count(unread);
	} else if (kind == BATCH_PLACE) {
		g_free(inflow->file);
		inflow->file = unpack_text(unread);
		inflow->offset = unpack_count(unread);
		inflow->packed_ns = 0;
	} else if (kind == BATCH_DAMAGE) {
		read_damage(ledger, inflow);
	} else if (kind == BATCH_FAILURE) {
		g_autofree char *phrase = unpack_text(unread);
		fail(ledger, inflow, phrase);
	}
}

static InflowState read_records(Ledger *ledger, Inflow *inflow)
{
	Cursor *unread = &inflow->unread;
	while (unread->at < unread->end || fetch_batch(ledger, inflow)) {
		if (unread->at == unread->end)
			continue;
		if (inflow_take_short_event(inflow))
			return INFLOW_EVENT;
		uint64_t kind = unpack_count(unread);
		if (kind >= BATCH_EVENT) {
			uint64_t step_ns = unpack_integer(unread);
			inflow_set_event(inflow, kind - BATCH_EVENT, step_ns,
			                 unpack_bytes(unread, unpack_count(unread)));
			return INFLOW_EVENT;
		}
		if (kind == BATCH_WAIT) {
			int64_t promised_ns = inflow_shifted(inflow, (int64_t)unpack_integer(unread));
			if (inflow->state == INFLOW_EVENT || promised_ns > inflow->next_ns ||
			    !inflow->heard_us)
				inflow->heard_us = g_get_monotonic_time();
			inflow->next_ns = MAX(inflow->next_ns, promised_ns);
			return INFLOW_WAITS;
		}
		if (kind == BATCH_END)
			break;
		read_record(ledger, inflow, kind);
	}
	return INFLOW_ENDED;
}

void inflow_advance(Ledger *ledger, Inflow *inflow)
{
	if (inflow->state == INFLOW_ENDED)
		return;
	inflow->state = read_records(ledger, inflow);
	if (inflow->damage->len > 0)
		mark_damage(ledger, inflow);
}

bool inflow_declare_class(Ledger *ledger, Inflow *inflow, GError **error)
{
	Reader *reader = inflow->reader;
	g_autofree char *text = reader->describe_class ? reader->describe_class(reader, inflow->class_number)
	                                               : g_steal_pointer(&inflow->new_class);
	g_assert(text);
	const EventClass *class =
	        store_writer_class(ledger->writer, inflow->environment,
	                           (Cursor){ (uint8_t *)text, (uint8_t *)text + strlen(text) }, error);
	if (!class)
		return false;
	if (inflow->class_number >= inflow->classes->len)
		g_array_set_size(inflow->classes, inflow->class_number + 1);
	g_array_index(inflow->classes, InflowClass, inflow->class_number) =
	        (InflowClass){ class, class->index, attribution_ignores(class) };
	return true;
}

void inflow_note_clamp(Ledger *ledger, Inflow *inflow, int64_t time_ns)
{
	if (inflow->first_clamped && ledger->mark_count >= MAX_MARKS)
		return;
	g_autofree char *place = place_of(inflow);
	g_autofree char *sentence = g_strdup_printf("in %s: time steps back by %" PRIu64 " ns", place,
	                                            (uint64_t)time_ns - (uint64_t)inflow->own_ns);
	add_mark(ledger, (Loss){ .stream = inflow->index,
	                         .cpu = inflow->cpu,
	                         .begin_ns = time_ns,
	                         .end_ns = time_ns,
	                         .kind = LOSS_TIME,
	                         .cause = sentence });
	if (!inflow->first_clamped)
		inflow->first_clamped = g_steal_pointer(&place);
}

void inflow_close(Ledger *ledger, const Inflow *inflow)
{
	if (inflow->event_count > 0)
		store_writer_set_span(ledger->writer, inflow->index, inflow->first_ns, inflow->last_ns);
	if (inflow->clamped_count == 0)
		return;
	g_autofree char *sentence =
	        g_strdup_printf("time steps back in the stream %s; %" PRIu64
	                        " of its events were given the time of the event before them",
	                        inflow->first_clamped, inflow->clamped_count);
	ledger_warn(ledger, sentence, false);
}
