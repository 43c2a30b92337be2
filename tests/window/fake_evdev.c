// Preloaded, this makes the files that $TOUCHPAD, $SENSOR and $STICK name answer as input devices.
#define _GNU_SOURCE
#include <linux/input.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    END = -1,
    RANGE = 1000
};

typedef struct Device {
    const char *name;
    int events[3], keys[5], axes[7], properties[3];
} Device;

static const Device DEVICES[] = {
    {"TOUCHPAD",
     {EV_KEY, EV_ABS, END},
     {BTN_LEFT, BTN_TOUCH, BTN_TOOL_FINGER, END},
     {ABS_X, ABS_Y, ABS_PRESSURE, END},
     {INPUT_PROP_POINTER, INPUT_PROP_BUTTONPAD, END}},
    {"SENSOR",
     {EV_ABS, END},
     {END},
     {ABS_X, ABS_Y, ABS_Z, ABS_RX, ABS_RY, ABS_RZ, END},
     {INPUT_PROP_ACCELEROMETER, END}},
    {"STICK", {EV_KEY, EV_ABS, END}, {BTN_TRIGGER, BTN_THUMB, END}, {ABS_X, ABS_Y, END}, {END}},
};

static const Device *device_of(int file) {
    char link[64], path[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    bool is_open = readlink(link, path, sizeof path - 1) > 0;
    for (size_t i = 0; is_open && i < sizeof DEVICES / sizeof *DEVICES; i++) {
        if (!strcmp(path, getenv(DEVICES[i].name))) {
            return &DEVICES[i];
        }
    }
    return NULL;
}

static void set_bits(unsigned char *bits, const int *numbers) {
    for (; *numbers != END; numbers++) {
        bits[*numbers / 8] |= 1 << *numbers % 8;
    }
}

int ioctl(int file, unsigned long request, ...) {
    va_list arguments;
    va_start(arguments, request);
    void *result = va_arg(arguments, void *);
    va_end(arguments);
    const Device *device = _IOC_TYPE(request) == 'E' ? device_of(file) : NULL;
    if (!device) {
        return syscall(SYS_ioctl, file, request, result);
    }
    size_t size = _IOC_SIZE(request);
    memset(result, 0, size);
    if (request == EVIOCGNAME(size)) {
        strcpy(result, device->name);
    } else if (request == EVIOCGPROP(size)) {
        set_bits(result, device->properties);
    } else if (request == EVIOCGBIT(0, size)) {
        set_bits(result, device->events);
    } else if (request == EVIOCGBIT(EV_KEY, size)) {
        set_bits(result, device->keys);
    } else if (request == EVIOCGBIT(EV_ABS, size)) {
        set_bits(result, device->axes);
    } else if (request == EVIOCGKEY(size)) {
        set_bits(result, (int[]){BTN_THUMB, END}); // held
    } else if (request == EVIOCGABS(ABS_X) || request == EVIOCGABS(ABS_Y)) {
        int tilt = request == EVIOCGABS(ABS_X) ? RANGE : -RANGE / 2;
        *(struct input_absinfo *)result =
            (struct input_absinfo){.value = tilt, .minimum = -RANGE, .maximum = RANGE};
    }
    return 0;
}
