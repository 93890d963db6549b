#include "recorder/vm/kernel.h"

#include "base/paths.h"
#include "recorder/vm/cached.h"
#include "recorder/vm/debian.h"
#include "recorder/vm/tool.h"

#include <archive.h>
#include <elf.h>
#include <stdio.h>
#include <unistd.h>

#define TREE_IMAGE "arch/x86/boot/bzImage"

/* Offsets in a bzImage, from the x86 boot protocol. */
enum {
	SETUP_SECTORS_AT = 0x1f1,
	PAYLOAD_OFFSET_AT = 0x248,
	PAYLOAD_LENGTH_AT = 0x24c,
	SECTOR_BYTES = 512,
};

void guest_kernel_free(GuestKernel *kernel)
{
	if (!kernel)
		return;
	g_free(kernel->release);
	g_free(kernel->folder);
	g_free(kernel->image);
	g_free(kernel->headers);
	g_free(kernel);
}

GBytes *guest_kernel_decompress(const void *data, size_t size)
{
	struct archive *reader = archive_read_new();
	archive_read_support_filter_all(reader);
	archive_read_support_format_raw(reader);
	g_autoptr(GByteArray) plain = g_byte_array_new();
	struct archive_entry *entry;
	la_ssize_t got = -1;
	if (archive_read_open_memory(reader, data, size) == ARCHIVE_OK &&
	    archive_read_next_header(reader, &entry) == ARCHIVE_OK) {
		guint8 chunk[1 << 16];
		while ((got = archive_read_data(reader, chunk, sizeof chunk)) > 0)
			g_byte_array_append(plain, chunk, got);
	}
	archive_read_free(reader);
	return got == 0 ? g_byte_array_free_to_bytes(g_steal_pointer(&plain)) : NULL;
}

/* The ELF file inside a bzImage, or NULL. */
static GBytes *extract_elf(const char *image, size_t size)
{
	uint32_t offset, length;
	if (size < PAYLOAD_LENGTH_AT + sizeof length)
		return NULL;
	memcpy(&offset, image + PAYLOAD_OFFSET_AT, sizeof offset);
	memcpy(&length, image + PAYLOAD_LENGTH_AT, sizeof length);
	size_t start = ((size_t)(uint8_t)image[SETUP_SECTORS_AT] + 1) * SECTOR_BYTES + offset;
	if (length <= sizeof(uint32_t) || start + length > size)
		return NULL;
	/* The plain size follows the stream, except with gzip, where it is part of it. */
	bool gzip = image[start] == 0x1f;
	g_autoptr(GBytes) elf =
	        guest_kernel_decompress(image + start, length - (gzip ? 0 : sizeof(uint32_t)));
	if (!elf || g_bytes_get_size(elf) < SELFMAG ||
	    memcmp(g_bytes_get_data(elf, NULL), ELFMAG, SELFMAG) != 0)
		return NULL;
	return g_steal_pointer(&elf);
}

static bool config_has(const char *config, const char *option)
{
	g_autofree char *line = g_strdup_printf("\nCONFIG_%s=", option);
	return strstr(config, line) != NULL;
}

static bool check_config(const char *config, const char *release, GError **error)
{
	static const char *const needed[] = { "MODULES", "KPROBES",       "BLK_DEV_INITRD", "DEVTMPFS",
		                              "TMPFS",   "OVERLAY_FS",    "VIRTIO_PCI",     "VIRTIO_CONSOLE",
		                              "9P_FS",   "NET_9P_VIRTIO", "BINFMT_SCRIPT" };
	g_autoptr(GString) missing = g_string_new(NULL);
	for (size_t i = 0; i < G_N_ELEMENTS(needed); i++)
		if (!config_has(config, needed[i]))
			g_string_append_printf(missing, "%sCONFIG_%s", missing->len ? ", " : "", needed[i]);
	return !missing->len || td_fail(error, TD_ERROR_INPUT,
	                                "Linux %s lacks %s, which the guest needs; build it with them, or "
	                                "choose another kernel",
	                                release, missing->str);
}

/* Writes folder/image. With a PVH entry point QEMU starts the ELF file, and no emulated CPU has to
 * decompress. */
static bool write_image(const char *folder, const char *release, const char *image_path,
                        const char *config_path, GError **error)
{
	g_autofree char *config = NULL, *image = NULL;
	size_t size;
	if (!g_file_get_contents(config_path, &config, NULL, error) ||
	    !check_config(config, release, error) || !g_file_get_contents(image_path, &image, &size, error))
		return false;
	g_autoptr(GBytes) elf = config_has(config, "PVH") ? extract_elf(image, size) : NULL;
	const char *bytes = elf ? g_bytes_get_data(elf, &size) : image;
	g_autofree char *path = g_build_filename(folder, "image", NULL);
	return g_file_set_contents(path, bytes, size, error);
}

static bool index_modules(const char *folder, const char *release, GError **error)
{
	g_autofree char *depmod = tool_find("depmod", "kmod", error);
	if (!depmod)
		return false;
	g_autofree char *done =
	        tool_run(NULL, (const char *[]){ depmod, "-b", folder, release, NULL }, error);
	if (!done)
		g_prefix_error(error, "cannot index the modules of Linux %s: ", release);
	return done != NULL;
}

static bool fill_from_package(const char *folder, const void *data, GError **error)
{
	const char *release = data;
	g_autofree char *image = g_strconcat(folder, "/boot/vmlinuz-", release, NULL);
	g_autofree char *config = g_strconcat(folder, "/boot/config-", release, NULL);
	return debian_unpack_image(release, folder, error) &&
	       write_image(folder, release, image, config, error) && index_modules(folder, release, error);
}

static bool open_package(GuestKernel *kernel, const char *choice, GError **error)
{
	return (kernel->release = debian_release(choice, error)) &&
	       (kernel->folder = cached_folder("kernels", kernel->release, fill_from_package, kernel->release,
	                                       error)) &&
	       (kernel->headers = debian_headers(kernel->release, error));
}

/* The tree's modules by their paths in it. Newer kernels list them as .o files. */
static GStrv tree_modules(const char *tree)
{
	g_autofree char *path = g_build_filename(tree, "modules.order", NULL);
	g_autofree char *order = NULL;
	g_autoptr(GString) list = g_string_new(g_file_get_contents(path, &order, NULL, NULL) ? order : "");
	g_string_replace(list, ".o\n", ".ko\n", 0);
	return g_strsplit(g_strchomp(list->str), "\n", -1);
}

static bool link_from_tree(const char *tree, const char *name, const char *folder, GError **error)
{
	g_autofree char *target = g_build_filename(tree, name, NULL);
	g_autofree char *path = g_build_filename(folder, name, NULL);
	return !g_file_test(target, G_FILE_TEST_EXISTS) || g_file_test(path, G_FILE_TEST_EXISTS) ||
	       paths_link(target, path, error);
}

static bool fill_from_tree(const char *folder, const void *data, GError **error)
{
	const GuestKernel *kernel = data;
	const char *tree = kernel->headers;
	g_autofree char *image = g_build_filename(tree, TREE_IMAGE, NULL);
	g_autofree char *config = g_build_filename(tree, ".config", NULL);
	if (!write_image(folder, kernel->release, image, config, error))
		return false;

	g_autofree char *modules = g_build_filename(folder, "lib/modules", kernel->release, NULL);
	g_autofree char *files = g_build_filename(modules, "kernel", NULL);
	g_autofree char *build = g_build_filename(modules, "build", NULL);
	if (g_mkdir_with_parents(files, 0755) != 0 || symlink(tree, build) != 0)
		return td_fail_errno(error, "cannot create %s", modules);
	g_auto(GStrv) names = tree_modules(tree);
	for (char **name = names; *name; name++)
		if (!link_from_tree(tree, *name, files, error))
			return false;
	return link_from_tree(tree, "modules.builtin", modules, error) &&
	       link_from_tree(tree, "modules.builtin.modinfo", modules, error) &&
	       index_modules(folder, kernel->release, error);
}

static bool open_tree(GuestKernel *kernel, const char *choice, GError **error)
{
	kernel->headers = g_canonicalize_filename(choice, NULL);
	g_autofree char *image = g_build_filename(kernel->headers, TREE_IMAGE, NULL);
	g_autofree char *release = g_build_filename(kernel->headers, "include/config/kernel.release", NULL);
	if (!g_file_test(image, G_FILE_TEST_EXISTS) ||
	    !g_file_get_contents(release, &kernel->release, NULL, NULL))
		return td_fail(error, TD_ERROR_INPUT,
		               "%s is not a built kernel tree, as it has no " TREE_IMAGE
		               "; run 'make' in it first",
		               choice);
	g_strstrip(kernel->release);

	g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
	cached_add_stamp(checksum, image);
	g_auto(GStrv) names = tree_modules(kernel->headers);
	for (char **name = names; *name; name++) {
		g_autofree char *path = g_build_filename(kernel->headers, *name, NULL);
		cached_add_stamp(checksum, path);
	}
	g_autofree char *key = cached_name(checksum);
	kernel->folder = cached_folder("kernels", key, fill_from_tree, kernel, error);
	return kernel->folder != NULL;
}

GuestKernel *guest_kernel_open(const char *choice, GError **error)
{
	g_autoptr(GuestKernel) kernel = g_new0(GuestKernel, 1);
	g_autofree char *config = choice ? g_build_filename(choice, ".config", NULL) : NULL;
	bool tree = choice && (strchr(choice, '/') || g_file_test(config, G_FILE_TEST_IS_REGULAR));
	if (!(tree ? open_tree : open_package)(kernel, choice, error))
		return NULL;
	kernel->image = g_build_filename(kernel->folder, "image", NULL);
	return g_steal_pointer(&kernel);
}

bool guest_kernel_find_module(const GuestKernel *kernel, const char *name, GPtrArray *files, GError **error)
{
	g_autofree char *modprobe = tool_find("modprobe", "kmod", error);
	if (!modprobe)
		return false;
	const char *argv[] = { modprobe, "-C", "/dev/null", "-d", kernel->folder, "-S", kernel->release,
		               "-D",     "--", name,        NULL };
	g_autofree char *steps = tool_run(NULL, argv, NULL);
	if (!steps)
		return td_fail(error, TD_ERROR_NOT_FOUND,
		               "Linux %s has no module '%s'; for one of your own, give the path of its "
		               "source or .ko file",
		               kernel->release, name);
	g_auto(GStrv) lines = g_strsplit(steps, "\n", -1);
	for (char **line = lines; *line; line++) {
		if (!g_str_has_prefix(*line, "insmod "))
			continue;
		const char *file = g_strstrip(*line + strlen("insmod "));
		if (!g_ptr_array_find_with_equal_func(files, file, g_str_equal, NULL))
			g_ptr_array_add(files, g_strdup(file));
	}
	return true;
}
