/*
 * GLib locks with futexes and atomics that ThreadSanitizer cannot see. Linked into a TSan build, these
 * stand in for GLib's functions, call the real ones, and tell TSan which order they guarantee.
 */
#include <dlfcn.h>
#include <glib.h>
#include <sanitizer/tsan_interface.h>
#include <stdlib.h>

/* Relaxed, or every call would order the threads that make it, and hide their races. */
#define REAL(name)                                                                                           \
	({                                                                                                   \
		static void *kept;                                                                           \
		void *real = __atomic_load_n(&kept, __ATOMIC_RELAXED);                                       \
		if (!real) {                                                                                 \
			real = dlsym(RTLD_NEXT, #name);                                                      \
			__atomic_store_n(&kept, real, __ATOMIC_RELAXED);                                     \
		}                                                                                            \
		(__typeof__(name) *)real;                                                                    \
	})

/* NOLINTBEGIN(bugprone-macro-parentheses): Lock is a type. */
#define LOCKING(take, give, Lock)                                                                            \
	void take(Lock *lock)                                                                                \
	{                                                                                                    \
		REAL(take)(lock);                                                                            \
		__tsan_acquire(lock);                                                                        \
	}                                                                                                    \
	void give(Lock *lock)                                                                                \
	{                                                                                                    \
		__tsan_release(lock);                                                                        \
		REAL(give)(lock);                                                                            \
	}
/* NOLINTEND(bugprone-macro-parentheses) */

LOCKING(g_mutex_lock, g_mutex_unlock, GMutex)
LOCKING(g_rw_lock_reader_lock, g_rw_lock_reader_unlock, GRWLock)
LOCKING(g_rw_lock_writer_lock, g_rw_lock_writer_unlock, GRWLock)

gboolean g_mutex_trylock(GMutex *mutex)
{
	gboolean is_taken = REAL(g_mutex_trylock)(mutex);
	if (is_taken)
		__tsan_acquire(mutex);
	return is_taken;
}

void g_cond_wait(GCond *cond, GMutex *mutex)
{
	__tsan_release(mutex);
	REAL(g_cond_wait)(cond, mutex);
	__tsan_acquire(mutex);
}

gboolean g_cond_wait_until(GCond *cond, GMutex *mutex, gint64 end_time)
{
	__tsan_release(mutex);
	gboolean is_signalled = REAL(g_cond_wait_until)(cond, mutex, end_time);
	__tsan_acquire(mutex);
	return is_signalled;
}

gboolean(g_once_init_enter)(volatile void *location)
{
	gboolean is_first = REAL(g_once_init_enter)(location);
	__tsan_acquire((void *)location);
	return is_first;
}

void(g_once_init_leave)(volatile void *location, gsize result)
{
	__tsan_release((void *)location);
	REAL(g_once_init_leave)(location, result);
}

/* GLib's own calls of free() are not watched, so ours go there directly. */
void(g_free)(gpointer mem)
{
	free(mem);
}

static _Thread_local GDestroyNotify clear_box;

static void clear_last(gpointer box)
{
	__tsan_acquire(box);
	clear_box(box);
}

void g_atomic_rc_box_release_full(gpointer mem_block, GDestroyNotify clear_func)
{
	clear_box = clear_func;
	__tsan_release(mem_block);
	REAL(g_atomic_rc_box_release_full)(mem_block, clear_func ? clear_last : NULL);
}

typedef struct {
	GFunc run;
	gpointer context;
} Work;

static void run_task(gpointer task, gpointer data)
{
	Work *work = data;
	__tsan_acquire(task);
	work->run(task, work->context);
	__tsan_release(work);
}

GThreadPool *g_thread_pool_new(GFunc func, gpointer user_data, gint max_threads, gboolean exclusive,
                               GError **error)
{
	Work *work = g_new(Work, 1);
	*work = (Work){ func, user_data };
	return REAL(g_thread_pool_new)(run_task, work, max_threads, exclusive, error);
}

gboolean g_thread_pool_push(GThreadPool *pool, gpointer data, GError **error)
{
	__tsan_release(data);
	return REAL(g_thread_pool_push)(pool, data, error);
}

void g_thread_pool_free(GThreadPool *pool, gboolean immediate, gboolean wait_)
{
	Work *work = pool->user_data;
	REAL(g_thread_pool_free)(pool, immediate, wait_);
	__tsan_acquire(work);
	if (wait_)
		free(work);
}
