#include "recorder/vm/init.h"
#include "recorder/vm/kernel.h"
#include "recorder/vm/tool.h"

#include <errno.h>
#include <glob.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
	USB_TIMEOUT_US = 30 * G_USEC_PER_SEC,
	USB_PAUSE_US = 50000
};

static bool load_module(const char *file, const char *parameters, GError **error)
{
	g_autofree char *packed = NULL;
	size_t size;
	if (!g_file_get_contents(file, &packed, &size, error))
		return false;
	g_autoptr(GBytes) module = guest_kernel_decompress(packed, size);
	g_autofree char *name = g_path_get_basename(file);
	if (!module)
		return td_fail(error, TD_ERROR_INPUT, "%s is damaged; build it again", file);
	if (syscall(SYS_init_module, g_bytes_get_data(module, NULL), g_bytes_get_size(module), parameters) ==
	            0 ||
	    errno == EEXIST)
		return true;
	return td_fail(error, TD_ERROR_SYSTEM,
	               "the guest cannot load %s (%s); check its parameters, and name the modules it needs "
	               "before it",
	               name, errno == ENOENT ? "it uses an unknown symbol" : g_strerror(errno));
}

/* Asks modprobe for drivers of the devices that have none. False if all of them were asked for before. */
static bool load_drivers(const char *modprobe, GHashTable *asked)
{
	g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
	g_strv_builder_add_many(builder, modprobe, "-C", "/dev/null", "-qa", "evdev", NULL);
	bool any = false;
	glob_t found;
	glob("/sys/bus/{pci,usb,hid,virtio,scsi}/devices/*", GLOB_BRACE, NULL, &found);
	for (size_t i = 0; i < found.gl_pathc; i++) {
		const char *device = found.gl_pathv[i];
		g_autofree char *driver = g_build_filename(device, "driver", NULL);
		g_autofree char *alias_path = g_build_filename(device, "modalias", NULL);
		g_autofree char *alias = NULL;
		bool chipset = strstr(device, "/0000:00:00.") || strstr(device, "/0000:00:1f.");
		if (chipset || g_file_test(driver, G_FILE_TEST_EXISTS) ||
		    !g_file_get_contents(alias_path, &alias, NULL, NULL) ||
		    !g_hash_table_add(asked, g_strdup(device)))
			continue;
		g_strv_builder_add(builder, g_strstrip(alias));
		any = true;
	}
	globfree(&found);
	g_auto(GStrv) argv = g_strv_builder_end(builder);
	if (any)
		g_free(tool_run(NULL, (const char *const *)argv, NULL));
	return any;
}

/* Counts first interfaces, other than those of root hubs. Reading "manufacturer" waits for a probe to end. */
static size_t count_usb_devices(void)
{
	glob_t found;
	glob("/sys/bus/usb/devices/*-[1-9]*:*.0/../manufacturer", 0, NULL, &found);
	size_t count = found.gl_pathc;
	for (size_t i = 0; i < count; i++) {
		g_autofree char *text = NULL;
		g_file_get_contents(found.gl_pathv[i], &text, NULL, NULL);
	}
	globfree(&found);
	return count;
}

static bool start_devices(const JobSettings *settings, GError **error)
{
	g_autofree char *modprobe = tool_find("modprobe", "kmod", error);
	if (!modprobe)
		return false;
	g_autoptr(GHashTable) asked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	load_drivers(modprobe, asked);
	int64_t deadline = g_get_monotonic_time() + USB_TIMEOUT_US;
	while (count_usb_devices() < settings->usb_devices && g_get_monotonic_time() < deadline)
		g_usleep(USB_PAUSE_US);
	while (load_drivers(modprobe, asked))
		continue;
	return true;
}

bool init_load_modules(const Job *job, GError **error)
{
	for (char **module = job->modules; *module; module += 2)
		if (!load_module(module[0], module[1], error))
			return false;
	return !job->settings.devices || start_devices(&job->settings, error);
}
