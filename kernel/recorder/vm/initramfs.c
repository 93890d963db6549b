#include "recorder/vm/initramfs.h"

#include "base/cleanup.h"
#include "recorder/vm/job.h"
#include "recorder/vm/tool.h"

#include <archive.h>
#include <archive_entry.h>
#include <elf.h>
#include <sys/mman.h>
#include <sys/stat.h>

typedef struct archive Writer;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Writer, archive_write_free)

static bool add(Writer *writer, const char *name, mode_t mode, const void *data, size_t size, GError **error)
{
	struct archive_entry *entry = archive_entry_new();
	archive_entry_set_pathname(entry, name);
	archive_entry_set_mode(entry, mode);
	archive_entry_set_nlink(entry, 1);
	archive_entry_set_size(entry, (la_int64_t)size);
	bool done = archive_write_header(writer, entry) == ARCHIVE_OK &&
	            (size == 0 || archive_write_data(writer, data, size) == (la_ssize_t)size);
	archive_entry_free(entry);
	return done || td_fail(error, TD_ERROR_SYSTEM, "cannot make the guest's initramfs: %s",
	                       archive_error_string(writer));
}

static bool is_static_program(const char *program, size_t size)
{
	Elf64_Ehdr file;
	Elf64_Phdr segment;
	if (size < sizeof file || memcmp(program, ELFMAG, SELFMAG) != 0)
		return false;
	memcpy(&file, program, sizeof file);
	if (file.e_phoff > size || file.e_phnum * sizeof segment > size - file.e_phoff)
		return false;
	for (size_t i = 0; i < file.e_phnum; i++) {
		memcpy(&segment, program + file.e_phoff + i * sizeof segment, sizeof segment);
		if (segment.p_type == PT_INTERP)
			return false;
	}
	return true;
}

char *initramfs_find_busybox(GError **error)
{
	g_autofree char *path = tool_find("busybox", "busybox-static", error);
	g_autoptr(GMappedFile) file = path ? g_mapped_file_new(path, false, error) : NULL;
	if (!file)
		return NULL;
	if (is_static_program(g_mapped_file_get_contents(file), g_mapped_file_get_length(file)))
		return g_steal_pointer(&path);
	td_fail(error, TD_ERROR_SYSTEM,
	        "the guest needs a statically linked busybox, which %s is not; run 'sudo apt install "
	        "busybox-static'",
	        path);
	return NULL;
}

static bool add_busybox(Writer *writer, GError **error)
{
	g_autofree char *path = initramfs_find_busybox(error);
	g_autofree char *program = NULL;
	size_t size;
	if (!path || !g_file_get_contents(path, &program, &size, error))
		return false;
	return add(writer, "busybox", S_IFREG | 0755, program, size, error);
}

/* Adds the modules that reach the host, uncompressed, and the lines that load them. */
static bool add_modules(Writer *writer, const GuestKernel *kernel, GString *script, GError **error)
{
	static const char *const names[] = { "virtio_pci", "virtio_console", "9pnet_virtio", "9p",
		                             "overlay" };
	g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
	for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
		if (!guest_kernel_find_module(kernel, names[i], files, error))
			return false;
	for (guint i = 0; i < files->len; i++) {
		g_autofree char *packed = NULL, *name = g_strdup_printf("%u.ko", i);
		size_t size;
		if (!g_file_get_contents(files->pdata[i], &packed, &size, error))
			return false;
		g_autoptr(GBytes) module = guest_kernel_decompress(packed, size);
		if (!module)
			return td_fail(error, TD_ERROR_INPUT, "%s is damaged; remove %s and try again",
			               (char *)files->pdata[i], kernel->folder);
		if (!add(writer, name, S_IFREG | 0644, g_bytes_get_data(module, NULL),
		         g_bytes_get_size(module), error))
			return false;
		g_string_append_printf(script, "/busybox insmod /%s\n", name);
	}
	return true;
}

static void append_handover(GString *script, const char *program)
{
	const char *libraries = g_getenv("LD_LIBRARY_PATH");
	g_autofree char *quoted_libraries = g_shell_quote(libraries ? libraries : "");
	g_autofree char *quoted_program = g_shell_quote(program);
	g_string_append_printf(script,
	                       "/busybox mount -t 9p -o ro,cache=loose," GUEST_9P_OPTIONS " host /host\n"
	                       "export " GUEST_INIT_VARIABLE "=1 LD_LIBRARY_PATH=%s\n"
	                       "exec /busybox switch_root /host %s guest-init\n",
	                       quoted_libraries, quoted_program);
}

int initramfs_create(const GuestKernel *kernel, const char *program, GError **error)
{
	g_auto(Fd) fd = memfd_create("initramfs", MFD_CLOEXEC);
	g_autoptr(Writer) writer = archive_write_new();
	archive_write_set_format_cpio_newc(writer);
	if (fd < 0 || archive_write_open_fd(writer, fd) != ARCHIVE_OK) {
		td_fail_errno(error, "cannot make the guest's initramfs");
		return -1;
	}
	g_autoptr(GString) script = g_string_new("#!/busybox sh\n");
	if (!add_busybox(writer, error) || !add_modules(writer, kernel, script, error))
		return -1;
	append_handover(script, program);
	if (!add(writer, "host", S_IFDIR | 0755, NULL, 0, error) ||
	    !add(writer, "init", S_IFREG | 0755, script->str, script->len, error))
		return -1;
	if (archive_write_close(writer) == ARCHIVE_OK)
		return g_steal_fd(&fd);
	td_fail_errno(error, "cannot make the guest's initramfs");
	return -1;
}
