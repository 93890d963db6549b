CONFIG_ON=y
obj-$(CONFIG_MODULE) += b.o \
	a.o
ifdef CONFIG_OFF
obj-y := a.o
else
ifeq ($(CONFIG_ON),y)
b-objs = a.o
endif
endif
