#include "source/target.h"

#include "source/symbols.h"

/* How LTTng renames tracepoints: the start of its name, and what the kernel has there instead. */
static const char *const lttng_prefixes[][2] = {
	{ "asoc_", "" },
	{ "irq_", "" },
	{ "kmem_", "" },
	{ "kvm_mmu_", "" },
	{ "kvm_x86_", "kvm_" },
	{ "kvm_arm64_", "kvm_" },
	{ "lock_", "" },
	{ "net_if_", "netif_" },
	{ "net_", "" },
	{ "power_", "" },
	{ "preemptirq_", "" },
	{ "printk_", "" },
	{ "random_", "" },
	{ "regmap_", "" },
	{ "rpc_", "" },
	{ "skb_consume", "consume_skb" },
	{ "skb_kfree", "kfree_skb" },
	{ "timer_", "" },
	{ "writeback_", "" },
	{ "x86_exceptions_", "" },
	{ "x86_irq_vectors_", "" },
};

static void add_tracepoint_names(Target *target, const char *symbol)
{
	target->kind = HIT_TRACE_CALL;
	g_ptr_array_add(target->names, g_strdup(symbol));
	for (size_t i = 0; i < G_N_ELEMENTS(lttng_prefixes); i++)
		if (g_str_has_prefix(symbol, lttng_prefixes[i][0]))
			g_ptr_array_add(target->names,
			                g_strconcat(lttng_prefixes[i][1],
			                            symbol + strlen(lttng_prefixes[i][0]), NULL));
}

static void add_function_name(Target *target, const char *symbol)
{
	static const char *const wrappers[] = { "__x64_",   "__ia32_", "__x32_", "__arm64_",
		                                "__riscv_", "__se_",   "__do_" };
	g_autofree char *plain = symbol_plain_name(symbol);
	const char *name = plain;
	target->kind = HIT_FUNCTION;
	for (size_t i = 0; i < G_N_ELEMENTS(wrappers); i++) {
		const char *rest = g_str_has_prefix(plain, wrappers[i]) ? plain + strlen(wrappers[i]) : "";
		if (g_str_has_prefix(rest, "sys_") || g_str_has_prefix(rest, "compat_sys_")) {
			target->kind = *rest == 'c' ? HIT_COMPAT_SYSCALL : HIT_SYSCALL;
			name = strstr(rest, "sys_") + strlen("sys_");
		}
	}
	g_ptr_array_add(target->names, g_strdup(name));
}

static void add_syscall_names(Target *target, const char *symbol, const char *event_name)
{
	/* Where a call's name in the table of numbers is not the name of its definition. */
	static const char *const renamed[][2] = {
		{ "stat", "newstat" },   { "lstat", "newlstat" }, { "fstat", "newfstat" },
		{ "uname", "newuname" }, { "umount2", "umount" }, { "_llseek", "llseek" },
	};
	target->kind =
	        event_name && g_str_has_prefix(event_name, "compat_") ? HIT_COMPAT_SYSCALL : HIT_SYSCALL;
	g_ptr_array_add(target->names, g_strdup(symbol));
	for (size_t i = 0; i < G_N_ELEMENTS(renamed); i++)
		if (g_str_equal(symbol, renamed[i][0]))
			g_ptr_array_insert(target->names, 0, g_strdup(renamed[i][1]));
}

void target_init(Target *target, const Site *site, const char *event_name)
{
	target->names = g_ptr_array_new_with_free_func(g_free);
	target->module = site->module;
	if (site->kind == SITE_TRACEPOINT)
		add_tracepoint_names(target, site->symbol);
	else if (site->kind == SITE_SYSCALL_ENTRY || site->kind == SITE_SYSCALL_EXIT)
		add_syscall_names(target, site->symbol, event_name);
	else
		add_function_name(target, site->symbol);
}

void target_clear(Target *target)
{
	g_ptr_array_unref(target->names);
}
